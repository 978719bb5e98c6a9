import type { PageQuery } from '../../../contract/core/paging.ts';
import type { Tables } from '../../db/index.ts';
import type { Caller } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { articleOf, pageOfCards, released } from './reading.ts';

/** Users' likes of articles, or their favourites. */
export function articleMarks(workspace: Workspace, mark: Tables['article_marks']['mark']) {
  const { db, clock } = workspace;
  const marksOf = (userId: number) =>
    db.selectFrom('article_marks').where('user_id', '=', userId).where('mark', '=', mark);
  return {
    async add(userId: number, newsId: number): Promise<void> {
      const { id } = await articleOf(workspace, newsId);
      await db
        .insertInto('article_marks')
        .values({ article_id: id, user_id: userId, mark, created_at: clock.now() })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    },
    async remove(userId: number, newsIds: number[]): Promise<void> {
      await db
        .deleteFrom('article_marks')
        .where('user_id', '=', userId)
        .where('mark', '=', mark)
        .where('article_id', 'in', newsIds)
        .execute();
    },
    has: async (userId: number, newsId: number): Promise<boolean> =>
      (await marksOf(userId).select('mark').where('article_id', '=', newsId).executeTakeFirst()) !== undefined,
    /** The last marked first. */
    list(caller: Caller, page: PageQuery) {
      const own = marksOf(caller.userId);
      const articles = released(workspace)
        .where('id', 'in', own.select('article_id'))
        .orderBy((row) => own.select('created_at').where('article_id', '=', row.ref('articles.id')), 'desc')
        .orderBy('id', 'desc');
      return pageOfCards(workspace, articles, page, caller);
    },
  };
}
