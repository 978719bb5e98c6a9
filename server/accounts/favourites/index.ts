import { AppError } from '../../../contract/catalogue.ts';
import { idSchema, type PageQuery } from '../../../contract/core/paging.ts';
import {
  FAVOURITE_TYPES,
  type Favourite,
  type favouriteCallsWith,
  type TargetId,
} from '../../../contract/accounts/favourites/index.ts';
import { both } from '../../../contract/platform/kit/index.ts';
import { countOf, readPage, type Tables } from '../../db/index.ts';
import type { Caller, Feature } from '../../http/index.ts';
import { normalizeName } from '../../../engine/store/index.ts';
import type { Workspace } from '../../workspace.ts';

const MAX_OF_A_KIND = 1000;

/** One user's favourites of one kind. */
export interface Shelf {
  add(target: TargetId): Promise<void>;
  remove(targets: TargetId[]): Promise<void>;
  has(target: TargetId): Promise<boolean>;
  list(page: PageQuery): Promise<{ total: number; rows: Favourite[] }>;
}

export function idOf(target: TargetId): number {
  const id = idSchema.safeParse(target).data;
  if (!id) throw new AppError('notFound');
  return id;
}

export function storedShelf(
  { db, clock }: Workspace,
  own: { user_id: number; kind: Tables['favourites']['kind'] },
  keyOf: (target: TargetId) => string,
) {
  const rows = db.selectFrom('favourites').where((row) => row.and(own));
  return {
    rows: rows.orderBy('favourites.id', 'desc'),
    async keep(target: TargetId, name: string): Promise<void> {
      if ((await countOf(db, rows.select('id'))) >= MAX_OF_A_KIND)
        throw new AppError('tooManyFavourites', { limit: MAX_OF_A_KIND });
      await db
        .insertInto('favourites')
        .values({ ...own, target: keyOf(target), name, created_at: clock.now() })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    },
    remove: async (targets: TargetId[]): Promise<void> => {
      await db
        .deleteFrom('favourites')
        .where((row) => row.and(own))
        .where('target', 'in', targets.map(keyOf))
        .execute();
    },
    has: async (target: TargetId): Promise<boolean> =>
      (await rows.select('id').where('target', '=', keyOf(target)).executeTakeFirst()) !== undefined,
  };
}

/** Only the name that the user gave is kept and shown, so this says nothing about any record. */
function companyShelf(workspace: Workspace, { userId }: Caller): Shelf {
  const shelf = storedShelf(workspace, { user_id: userId, kind: 'company' }, (name) => normalizeName(String(name)));
  return {
    ...shelf,
    add: (name) => shelf.keep(name, String(name)),
    async list(page) {
      const { total, rows } = await readPage(workspace.db, shelf.rows.select('name'), page);
      return {
        total,
        rows: rows.map(({ name }) => ({
          targetId: name,
          title: both(name, name),
          summary: both('', ''),
          picture: '',
          link: `/my-database/trader/enterprise-details?${new URLSearchParams({ name }).toString()}`,
        })),
      };
    },
  };
}

export function favouritesFeature(
  workspace: Workspace,
): Feature<ReturnType<typeof favouriteCallsWith<Record<string, never>>>> {
  const shelfOf = (type: number, caller: Caller): Shelf => {
    if (type === FAVOURITE_TYPES.company) return companyShelf(workspace, caller);
    return type === FAVOURITE_TYPES.product
      ? workspace.needs.productShelf(workspace, caller)
      : workspace.needs.newsShelf(workspace, caller);
  };
  const changed = async ({ userId }: Caller, change: Promise<void>): Promise<null> => {
    await change;
    await workspace.events.publish('content', { userId });
    return null;
  };
  return {
    handlers: {
      saveFavorite: ({ type, targetId }, { caller }) => changed(caller, shelfOf(type, caller).add(targetId)),
      cancelFavorites: ({ type, targetIds }, { caller }) => changed(caller, shelfOf(type, caller).remove(targetIds)),
      myFavorites: ({ type, ...page }, { caller }) => shelfOf(type, caller).list(page),
      isFavorite: ({ type, targetId }, { caller }) => shelfOf(type, caller).has(targetId),
    },
  };
}

declare module '../../workspace.ts' {
  interface Needs {
    productShelf(workspace: Workspace, caller: Caller): Shelf;
    newsShelf(workspace: Workspace, caller: Caller): Shelf;
  }
}
