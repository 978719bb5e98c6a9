import type { savedViewCalls } from '../../../contract/analysis/boards/index.ts';
import type { Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { changeOwn, refuseForeign, refuseOneMore, removeOwn } from './owned.ts';

export function savedViewHandlers(workspace: Workspace): Feature<typeof savedViewCalls>['handlers'] {
  return {
    savedViews: (_input, { caller }) =>
      workspace.db
        .selectFrom('saved_views')
        .select(['id as viewId', 'name', 'path', 'created_at as createTime'])
        .where('user_id', '=', caller.userId)
        .orderBy('id', 'desc')
        .execute(),
    saveView: (view, { caller }) =>
      changeOwn(workspace, caller, async (db) => {
        await refuseOneMore(db, 'saved_views', caller);
        return db
          .insertInto('saved_views')
          .values({ ...view, user_id: caller.userId, created_at: workspace.clock.now() })
          .returning('id as viewId')
          .executeTakeFirstOrThrow();
      }),
    renameView: ({ viewId, name }, { caller }) =>
      changeOwn(workspace, caller, async (db) => {
        await refuseForeign(db, 'saved_views', caller, viewId);
        await db.updateTable('saved_views').set({ name }).where('id', '=', viewId).execute();
        return null;
      }),
    removeView: ({ viewId }, { caller }) => removeOwn(workspace, 'saved_views', caller, viewId),
  };
}
