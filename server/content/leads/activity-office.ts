import type { Selectable } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { both } from '../../../contract/platform/kit/index.ts';
import { activityResource, entryBlankResource, momentIn } from '../../../contract/content/leads/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import type { Db, Tables } from '../../db/index.ts';
import type { AnyFeature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { queryLookup, serveResource, tableSource } from '../../platform/kit/index.ts';
import type { Notification } from '../../platform/messages/index.ts';
import { counted, taken } from './activities.ts';
import { tellSender } from './senders.ts';

type ActivityRow = Selectable<Tables['activities']>;

const TIME_AND_PLACE = ['start_time', 'end_time', 'place_en', 'place_zh', 'published'] as const;

const read = (db: Db, id: number) => counted(db).where('id', '=', id).executeTakeFirstOrThrow();

/** Run after the write, whose transaction a refusal undoes. */
async function refuseInconsistent(db: Db, id: number): Promise<ActivityRow> {
  const row = await read(db, id);
  if (row.end_time <= row.start_time) throw new AppError('activityEndsEarly', { field: 'endTime' });
  if (row.deadline > row.end_time) throw new AppError('activityDeadlineLate', { field: 'deadline' });
  if (row.taken > (row.capacity ?? Infinity))
    throw new AppError('activityOverbooked', { field: 'capacity', registered: row.taken });
  return row;
}

function newsOf(activity: ActivityRow, timeZone: string): Notification {
  const { id, title_en, title_zh, place_en, place_zh } = activity;
  if (!activity.published)
    return {
      title: fill(TEXTS.leads.notices.activityWithdrawn.title, { title: both(title_en, title_zh) }),
      content: TEXTS.leads.notices.activityWithdrawn.content,
    };
  const [start, end] = [momentIn(activity.start_time, timeZone), momentIn(activity.end_time, timeZone)];
  return {
    title: fill(TEXTS.leads.notices.activityMoved.title, { title: both(title_en, title_zh) }),
    content: fill(TEXTS.leads.notices.activityMoved.content, { start, end, place: both(place_en, place_zh) }),
    link: `/activity-registration/${id}`,
  };
}

export function activityOfficeHandlers(workspace: Workspace, providers: Providers): AnyFeature['handlers'] {
  const activities = tableSource(activityResource, 'activities', { except: ['registered'] });
  const entries = tableSource(entryBlankResource, 'activity_entries');
  const entriesIn = (db: Db) => db.selectFrom('activity_entries').selectAll();
  return {
    ...serveResource(workspace, activityResource, {
      ...activities,
      rows: (db) => activities.rows(db).select(taken.as('registered')),
      add: async (values, change) => (await refuseInconsistent(change.db, await activities.add(values, change))).id,
      async edit(id, values, change) {
        const { db, now } = change;
        const before = await read(db, id);
        await activities.edit(id, values, change);
        const after = await refuseInconsistent(db, id);
        const isToCome = Math.max(before.end_time, after.end_time) > now && (before.published || after.published);
        if (!isToCome || TIME_AND_PLACE.every((column) => before[column] === after[column])) return;
        for (const entry of await entriesIn(db).where('activity_id', '=', id).execute())
          await tellSender({ ...workspace, db }, providers, entry, newsOf(after, entry.time_zone));
      },
    }),
    ...serveResource(workspace, entryBlankResource, {
      ...entries,
      lookups: {
        activityId: queryLookup((db) =>
          db.selectFrom('activities').select(['id as value', 'title_en as en', 'title_zh as zh']),
        ),
      },
      async remove(id, change) {
        const { db, now } = change;
        const entry = await entriesIn(db).where('id', '=', id).executeTakeFirstOrThrow();
        const { title_en, title_zh, start_time, end_time } = await read(db, entry.activity_id);
        await entries.remove(id, change);
        if (end_time <= now) return;
        const time = momentIn(start_time, entry.time_zone);
        await tellSender({ ...workspace, db }, providers, entry, {
          title: fill(TEXTS.leads.notices.registrationCanceled.title, { title: both(title_en, title_zh) }),
          content: fill(TEXTS.leads.notices.registrationCanceled.content, { time }),
        });
      },
    }),
  };
}
