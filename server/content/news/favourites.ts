import { articlePath } from '../../../contract/content/news/index.ts';
import { idOf, type Shelf } from '../../accounts/favourites/index.ts';
import type { Caller } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { articleMarks } from './marks.ts';

export function newsShelf(workspace: Workspace, caller: Caller): Shelf {
  const marks = articleMarks(workspace, 'favourite');
  return {
    add: (target) => marks.add(caller.userId, idOf(target)),
    remove: (targets) => marks.remove(caller.userId, targets.map(idOf)),
    has: (target) => marks.has(caller.userId, idOf(target)),
    async list(page) {
      const { total, rows } = await marks.list(caller, page);
      return { total, rows: rows.map((card) => ({ ...card, targetId: card.newsId, link: articlePath(card) })) };
    },
  };
}
