import { AppError } from '../../../contract/catalogue.ts';
import { both, permissionOf } from '../../../contract/platform/kit/index.ts';
import { dataRequestResource, type dataRequestCalls } from '../../../contract/content/leads/index.ts';
import { TEXTS } from '../../../contract/texts/index.ts';
import { inTransaction } from '../../db/index.ts';
import type { AnyFeature, Handler } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { serveResource, tableSource } from '../../platform/kit/index.ts';
import { notifyStaff } from '../../platform/messages/index.ts';
import { senderColumns, spendForm, tellSender } from './senders.ts';

const ASKED = TEXTS.leads.notices.dataRequested;
const ANSWERED = TEXTS.leads.notices.requestAnswered;

export function dataRequestHandlers(workspace: Workspace, providers: Providers): AnyFeature['handlers'] {
  const requestData: Handler<typeof dataRequestCalls.requestData> = async (
    { product, countries, ieType, period, description, ...contact },
    context,
  ) => {
    await spendForm(workspace, context, contact.email);
    const wanted = { product, countries, ie_type: ieType, period, description };
    await inTransaction(workspace.db, async (db) => {
      await db
        .insertInto('data_requests')
        .values({ ...senderColumns(workspace, contact, context), ...wanted, status: 'untreated' })
        .execute();
      const summary = `${product} · ${countries}`;
      await notifyStaff({ ...workspace, db }, permissionOf(dataRequestResource, 'edit'), {
        title: ASKED,
        content: both(summary, summary),
        link: '/admin/dataRequest?status=untreated',
      });
      await workspace.events.publish('office', { db });
    });
    return null;
  };

  const handlers = serveResource(workspace, dataRequestResource, {
    ...tableSource(dataRequestResource, 'data_requests'),
    actions: {
      answer: (id, { status, reply }, change) =>
        inTransaction(change.db, async (db) => {
          const asked = await db.selectFrom('data_requests').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
          await db.updateTable('data_requests').set({ status, reply }).where('id', '=', id).execute();
          if (!reply || reply === asked.reply) return;
          if (!asked.user_id && !providers.mail) throw new AppError('replyUndeliverable', { field: 'reply' });
          await tellSender({ ...workspace, db }, providers, asked, { title: ANSWERED, content: both(reply, reply) });
        }),
    },
  });
  return { ...handlers, requestData };
}
