import type { Selectable } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { noticeResource, type messageCalls, type Notice } from '../../../contract/platform/messages/index.ts';
import { countOf, inBatches, inTransaction, readPage, type Tables } from '../../db/index.ts';
import type { AnyFeature, CallContext, Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { openUserLookup, serveResource, tableSource } from '../kit/index.ts';

export {
  alertUser,
  inBothLanguages,
  mailNotification,
  notify,
  notifyAndMail,
  notifyStaff,
  staffWith,
  type Notification,
} from './notify.ts';
export { reportOutage } from './outage.ts';

export const noticeOf = (row: Selectable<Tables['messages']>): Notice => ({
  msgId: row.id,
  title: { en: row.title_en, zh: row.title_zh },
  content: { en: row.content_en, zh: row.content_zh },
  link: row.link,
  read: row.read === 1,
  createTime: row.created_at,
});

function noticeHandlers(workspace: Workspace): AnyFeature['handlers'] {
  const { rows, remove } = tableSource(noticeResource, 'messages');
  return serveResource(workspace, noticeResource, {
    rows: (db) => rows(db).where('from_staff', '=', 1),
    lookups: { userId: openUserLookup },
    remove,
    actions: {
      async send(_id, { userId, everyone, titleEn, titleZh, contentEn, contentZh }, { db, now }) {
        if (Boolean(userId) === Boolean(everyone)) throw new AppError('oneRecipientOrAll', { field: 'userId' });
        const notice = {
          title_en: titleEn,
          title_zh: titleZh,
          content_en: contentEn,
          content_zh: contentZh,
          from_staff: 1,
          created_at: now,
        };
        await inTransaction(db, async (transaction) => {
          const users = transaction.selectFrom('users').select('id as user_id').where('closed_at', 'is', null);
          for (const batch of inBatches(await (userId ? users.where('id', '=', userId) : users).execute())) {
            await transaction
              .insertInto('messages')
              .values(batch.map((user) => ({ ...user, ...notice })))
              .execute();
          }
        });
      },
    },
  });
}

export function messagesFeature(workspace: Workspace): AnyFeature {
  const { db, events } = workspace;
  const inbox = ({ caller }: CallContext) => db.selectFrom('messages').selectAll().where('user_id', '=', caller.userId);

  /** Without an id, it changes all of the caller's. */
  const changing =
    (how: 'read' | 'delete') =>
    async ({ msgId }: { msgId?: number }, { caller: { userId } }: CallContext): Promise<null> => {
      const own = msgId === undefined ? { user_id: userId } : { user_id: userId, id: msgId };
      await (how === 'read'
        ? db
            .updateTable('messages')
            .set({ read: 1 })
            .where((row) => row.and(own))
            .execute()
        : db
            .deleteFrom('messages')
            .where((row) => row.and(own))
            .execute());
      await events.publish('messages', { userId });
      return null;
    };

  const own: Feature<typeof messageCalls>['handlers'] = {
    async getMsgNotification({ only, ...page }, context) {
      const query = only ? inbox(context).where('read', '=', 0) : inbox(context);
      const { total, rows } = await readPage(db, query.orderBy('id', 'desc'), page);
      return { total, rows: rows.map(noticeOf) };
    },
    unreadMsgCount: (_input, context) => countOf(db, inbox(context).where('read', '=', 0)),
    changeStateByMsgId: changing('read'),
    updateStateByUserId: changing('read'),
    deleteMsgById: changing('delete'),
    deleteAllMsgByUserId: changing('delete'),
  };
  return { handlers: { ...own, ...noticeHandlers(workspace) } };
}
