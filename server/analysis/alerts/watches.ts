import {
  watchedSchema,
  watchRulesSchema,
  type alertCalls,
  type Watched,
  type WatchRules,
} from '../../../contract/analysis/alerts/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import { MAX_GROUPS } from '../../../contract/trade/query.ts';
import { fromJson, readPage } from '../../db/index.ts';
import type { CallContext, Feature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { readAccount } from '../../accounts/auth/index.ts';
import { noticeOf } from '../../platform/messages/index.ts';
import { readerFor } from '../../data/entitlements/index.ts';
import { claimWatch, type WatchChecker } from './checking.ts';
import { findingsOf } from './findings.ts';
import { emptyMemory, readMemory, storedMemory, type Memory } from './memory.ts';
import { baseline } from './changes.ts';
import { changeOwn, refuseForeign, refuseOneMore, removeOwn } from '../boards/index.ts';

export function watchHandlers(
  workspace: Workspace,
  providers: Providers,
  checker: WatchChecker,
): Feature<typeof alertCalls>['handlers'] {
  const { db, clock } = workspace;

  async function starting(context: CallContext, watched: Watched, rules: WatchRules, before: Memory) {
    const reader = await readerFor(workspace, context);
    const findings = await findingsOf(reader, watched, rules, { maxCompanies: MAX_GROUPS }).catch((error: unknown) => {
      const isTooWide = error instanceof AppError && error.code === 'tooManyGroups';
      throw isTooWide ? new AppError('watchTooWide', { limit: MAX_GROUPS }) : error;
    });
    return {
      columns: { rules: JSON.stringify(rules), checked_version: reader.snapshot.version },
      memory: storedMemory(baseline(before, findings, rules.threshold)),
    };
  }

  const messagesOf = (userId: number) => db.selectFrom('messages').where('user_id', '=', userId);

  return {
    async watches(_input, { caller: { userId } }) {
      const rows = await db
        .selectFrom('watches')
        .selectAll()
        .where('user_id', '=', userId)
        .orderBy('id', 'desc')
        .execute();
      return {
        canMail: providers.mail !== undefined && (await readAccount(db, userId)).email !== null,
        rows: rows.map(({ id, name, path, watched, rules }) => ({
          watchId: id,
          name,
          path,
          ...fromJson(watchedSchema, watched),
          ...fromJson(watchRulesSchema, rules),
        })),
      };
    },
    async addWatch({ name, path, filter, priceBasis, currency, ...rules }, context) {
      const { caller } = context;
      const watched = { filter, priceBasis, currency };
      const { columns, memory } = await starting(context, watched, rules, emptyMemory());
      return changeOwn(workspace, caller, async (transaction) => {
        await refuseOneMore(transaction, 'watches', caller);
        const own = { user_id: caller.userId, created_at: clock.now(), revision: 0 };
        const { id } = await transaction
          .insertInto('watches')
          .values({ ...own, ...columns, name, path, watched: JSON.stringify(watched) })
          .returning('id')
          .executeTakeFirstOrThrow();
        await transaction
          .insertInto('watch_memories')
          .values({ watch_id: id, ...memory })
          .execute();
        return { watchId: id };
      });
    },
    async editWatch({ watchId, name, ...rules }, context) {
      await refuseForeign(db, 'watches', context.caller, watchId);
      // An import that has not been looked at yet would otherwise vanish into the new baseline.
      await checker.check(watchId, context.signal);
      const watch = await db
        .selectFrom('watches')
        .innerJoin('watch_memories', 'watch_id', 'id')
        .selectAll()
        .where('id', '=', watchId)
        .executeTakeFirstOrThrow(() => new AppError('notFound'));
      const watched = fromJson(watchedSchema, watch.watched);
      const { columns, memory } = await starting(context, watched, rules, readMemory(watch));
      return changeOwn(workspace, context.caller, async (transaction) => {
        if (!(await claimWatch(transaction, watch, { ...columns, name }))) throw new AppError('changedMeanwhile');
        await transaction.updateTable('watch_memories').set(memory).where('watch_id', '=', watchId).execute();
        return null;
      });
    },
    removeWatch: ({ watchId }, { caller }) => removeOwn(workspace, 'watches', caller, watchId),
    async alerts(page, { caller }) {
      const alerts = messagesOf(caller.userId).innerJoin('alerts', 'message_id', 'id').selectAll('messages');
      const { total, rows } = await readPage(db, alerts.orderBy('id', 'desc'), page);
      return { total, rows: rows.map(noticeOf) };
    },
    async announceAlerts(_input, { caller }) {
      const unread = messagesOf(caller.userId).where('read', '=', 0);
      const claimed = await db
        .updateTable('alerts')
        .set({ announced: 1 })
        .where('announced', '=', 0)
        .where('message_id', 'in', unread.select('id'))
        .returning('message_id')
        .execute();
      const ids = claimed.map(({ message_id }) => message_id);
      return ids.length === 0 ? [] : (await unread.selectAll().where('id', 'in', ids).execute()).map(noticeOf);
    },
  };
}
