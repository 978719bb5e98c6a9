import { sql } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { permits } from '../../../contract/core/call.ts';
import { toHttpRequest } from '../../../contract/core/request.ts';
import { both, permissionOf, type StoredFile } from '../../../contract/platform/kit/index.ts';
import {
  FEEDBACK_STATUSES,
  feedbackResource,
  MAX_FEEDBACK_BYTES,
  serviceCalls,
} from '../../../contract/content/service/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { DAY, HOUR } from '../../../engine/runtime/clock.ts';
import { inTransaction, readPage, type Db } from '../../db/index.ts';
import type { AnyFeature, Feature } from '../../http/index.ts';
import { spend, type Limit } from '../../limits.ts';
import type { Workspace } from '../../workspace.ts';
import { attachmentBody, saveUpload } from '../../platform/attachments/index.ts';
import { serveResource, tableSource, userLookup } from '../../platform/kit/index.ts';
import { notify, notifyStaff } from '../../platform/messages/index.ts';
import { openingOf } from './opening.ts';

const SENT: Limit = { name: 'feedback', count: 20, windowMs: HOUR };
const UPLOADED: Limit = { name: 'feedback-files', count: 30, windowMs: DAY };

const numberOf = (id: number): string => `FB${String(id).padStart(5, '0')}`;
/** The same number, for staff to search and sort by. */
const NUMBER_IN_SQL = sql`'FB' || substr('0000', length(cast(id as text))) || cast(id as text)`;
const filesIn = (db: Db) => db.selectFrom('feedback_files').innerJoin('attachments', 'attachments.id', 'attachment_id');

async function filesOf(db: Db, feedbackId: number): Promise<StoredFile[]> {
  const rows = await filesIn(db)
    .select(['id', 'name', 'bytes'])
    .where('feedback_id', '=', feedbackId)
    .orderBy('created_at')
    .execute();
  return rows.map(({ id, name, bytes }) => ({
    name,
    bytes,
    url: toHttpRequest(serviceCalls.feedbackFile, { id }).url,
  }));
}

function staffHandlers(workspace: Workspace): AnyFeature['handlers'] {
  const table = tableSource(feedbackResource, 'feedback', { except: ['requirementNo'] });
  return serveResource(workspace, feedbackResource, {
    ...table,
    rows: (db) => table.rows(db).select(NUMBER_IN_SQL.as('requirementNo')),
    async complete(db, rows) {
      for (const row of rows) row.attachments = await filesOf(db, Number(row.id));
    },
    lookups: { userId: userLookup },
    async edit(id, values, change) {
      const before = await change.db.selectFrom('feedback').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
      const { status = before.status, remarks = before.remarks } = values;
      if (status === before.status && remarks === before.remarks) return;
      await table.edit(id, values, change);
      const { en, zh } = FEEDBACK_STATUSES[status];
      await notify({ ...workspace, db: change.db }, before.user_id, {
        title: fill(TEXTS.service.notices.feedbackChanged, {
          number: numberOf(id),
          status: both(en.toLowerCase(), zh),
        }),
        content: both(remarks ?? '', remarks ?? ''),
        link: '/feedback',
      });
    },
  });
}

export function feedbackFeature(workspace: Workspace): AnyFeature {
  const { db, clock, events } = workspace;
  const own: Omit<Feature<typeof serviceCalls>['handlers'], 'sendLeaveMsg'> = {
    async uploadFeedbackFile(_input, context) {
      await spend(workspace, UPLOADED, String(context.caller.userId));
      const { id } = await saveUpload(workspace, context, { maxBytes: MAX_FEEDBACK_BYTES });
      await db.insertInto('feedback_files').values({ attachment_id: id }).execute();
      return { id };
    },
    async feedbackFile({ id }, context) {
      const file = await filesIn(db).select(['user_id', 'feedback_id']).where('id', '=', id).executeTakeFirst();
      const { userId, permissions } = context.caller;
      const isForStaff = Boolean(file?.feedback_id) && permits(permissions, permissionOf(feedbackResource, 'list'));
      if (file?.user_id !== userId && !isForStaff) throw new AppError('notFound');
      return attachmentBody(workspace, context, id);
    },
    async addFeedback({ type, description, attachments }, { caller: { userId } }) {
      await spend(workspace, SENT, String(userId));
      return inTransaction(db, async (transaction) => {
        const feedback = { user_id: userId, type, description, status: 'untreated' as const, created_at: clock.now() };
        const { id } = await transaction
          .insertInto('feedback')
          .values(feedback)
          .returning('id')
          .executeTakeFirstOrThrow();
        for (const file of new Set(attachments)) {
          const claim = await transaction
            .updateTable('feedback_files')
            .set({ feedback_id: id })
            .where('feedback_id', 'is', null)
            .where(
              'attachment_id',
              'in',
              transaction.selectFrom('attachments').select('id').where('id', '=', file).where('user_id', '=', userId),
            )
            .executeTakeFirst();
          if (claim.numUpdatedRows === 0n) throw new AppError('notFound');
        }
        await notifyStaff({ ...workspace, db: transaction }, permissionOf(feedbackResource, 'edit'), {
          title: fill(TEXTS.service.notices.newFeedback, { number: numberOf(id) }),
          content: openingOf(description),
          link: '/admin/feedback?status=untreated',
        });
        await events.publish('office', { db: transaction });
        return { id, requirementNo: numberOf(id) };
      });
    },
    async myFeedback(page, { caller }) {
      const query = db.selectFrom('feedback').selectAll().where('user_id', '=', caller.userId).orderBy('id', 'desc');
      const { total, rows } = await readPage(db, query, page);
      const filled = rows.map(async (row) => ({
        ...row,
        requirementNo: numberOf(row.id),
        attachments: await filesOf(db, row.id),
        createTime: row.created_at,
      }));
      return { total, rows: await Promise.all(filled) };
    },
  };
  return {
    handlers: { ...own, ...staffHandlers(workspace) },
    async tidy() {
      const unsent = db.selectFrom('feedback_files').select('attachment_id').where('feedback_id', 'is', null);
      await db
        .deleteFrom('attachments')
        .where('id', 'in', unsent)
        .where('created_at', '<', clock.now() - DAY)
        .execute();
    },
  };
}
