import { sql } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { both } from '../../../contract/platform/kit/index.ts';
import { webinarResource } from '../../../contract/content/webinars/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import type { Db } from '../../db/index.ts';
import type { AnyFeature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { serveResource, tableLookup, tableSource } from '../../platform/kit/index.ts';
import { notifyAndMail } from '../../platform/messages/index.ts';
import { passesOf, wasOrdered } from '../../shop/purchases/index.ts';
import { webinarsIn, type Webinar } from './states.ts';

const HOLDERS = sql`(select count(distinct user_id) from passes where kind = 'webinar' and target_id = webinars.id)`;

async function tellOfNewTime(workspace: Workspace, providers: Providers, webinar: Webinar): Promise<void> {
  const time = `${new Date(webinar.meeting_time).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
  for (const { user_id } of await passesOf(workspace.db, 'webinar', webinar.id).execute()) {
    await notifyAndMail(workspace, providers, user_id, {
      title: fill(TEXTS.webinars.notices.newTime.title, { name: both(webinar.name_en, webinar.name_zh) }),
      content: fill(TEXTS.webinars.notices.newTime.content, { time }),
      link: `/webinar/webinar-detail/${webinar.id}`,
    });
  }
}

export function webinarOffice(workspace: Workspace, providers: Providers): AnyFeature['handlers'] {
  const webinars = tableSource(webinarResource, 'webinars', { except: ['holders'] });
  const read = (db: Db, id: number) => webinarsIn(db).where('id', '=', id).executeTakeFirstOrThrow();
  return serveResource(workspace, webinarResource, {
    ...webinars,
    rows: (db) => webinars.rows(db).select(HOLDERS.as('holders')),
    lookups: { industryId: tableLookup('industries') },
    async edit(id, values, change) {
      const { db, now } = change;
      const before = await read(db, id);
      await webinars.edit(id, values, change);
      const after = await read(db, id);
      if (after.meeting_time !== before.meeting_time && after.meeting_time > now)
        await tellOfNewTime({ ...workspace, db }, providers, after);
    },
    async remove(id, change) {
      const isHeld = await passesOf(change.db, 'webinar', id).executeTakeFirst();
      if (isHeld ?? (await wasOrdered(change.db, 'webinar', id))) throw new AppError('stillInUse');
      await webinars.remove(id, change);
    },
    actions: {
      putOnSale: (id, _values, change) => webinars.edit(id, { status: 'onSale' }, change),
      delist: (id, _values, change) => webinars.edit(id, { status: 'delisted' }, change),
    },
  });
}
