import { panelOptionsSchema, type pinningCalls } from '../../../contract/analysis/boards/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import { filterSchema } from '../../../contract/trade/query.ts';
import { fromJson, type Db } from '../../db/index.ts';
import type { Caller, Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { changeOwn, refuseForeign, refuseOneMore, removeOwn } from './owned.ts';

const MAX_TILES = 16;

const tilesOf = (db: Db, { userId }: Caller) =>
  db
    .selectFrom('board_tiles')
    .selectAll()
    .where('board_id', 'in', db.selectFrom('boards').select('id').where('user_id', '=', userId))
    .orderBy('position');

const findTile = (db: Db, caller: Caller, tileId: number) =>
  tilesOf(db, caller)
    .where('id', '=', tileId)
    .executeTakeFirstOrThrow(() => new AppError('notFound'));

export function boardHandlers(workspace: Workspace): Feature<typeof pinningCalls>['handlers'] {
  async function addBoard(db: Db, caller: Caller, name: string): Promise<number> {
    await refuseOneMore(db, 'boards', caller);
    const board = { name, filter: '{}', user_id: caller.userId, created_at: workspace.clock.now() };
    return (await db.insertInto('boards').values(board).returning('id').executeTakeFirstOrThrow()).id;
  }

  return {
    async boards(_input, { caller }) {
      const { db } = workspace;
      const boards = db.selectFrom('boards').selectAll().where('user_id', '=', caller.userId).orderBy('id', 'desc');
      const tiles = await tilesOf(db, caller).execute();
      return (await boards.execute()).map(({ id, name, filter }) => ({
        boardId: id,
        name,
        filter: fromJson(filterSchema, filter),
        tiles: tiles
          .filter(({ board_id }) => board_id === id)
          .map((tile) => ({
            ...tile,
            tileId: tile.id,
            options: fromJson(panelOptionsSchema, tile.options),
            wide: tile.wide === 1,
          })),
      }));
    },
    pinToBoard: ({ board, wide, ...pin }, { caller }) =>
      changeOwn(workspace, caller, async (db) => {
        const boardId = typeof board === 'string' ? await addBoard(db, caller, board) : board;
        await refuseForeign(db, 'boards', caller, boardId);
        const tiles = await tilesOf(db, caller).where('board_id', '=', boardId).execute();
        const options = JSON.stringify(pin.options);
        if (tiles.some((tile) => tile.path === pin.path && tile.panel === pin.panel && tile.options === options))
          return { boardId };
        if (tiles.length >= MAX_TILES) throw new AppError('boardFull', { limit: MAX_TILES });
        const position = (tiles.at(-1)?.position ?? -1) + 1;
        await db
          .insertInto('board_tiles')
          .values({ ...pin, options, board_id: boardId, wide: Number(wide), position })
          .execute();
        return { boardId };
      }),
    editBoard: ({ boardId, name, filter }, { caller }) =>
      changeOwn(workspace, caller, async (db) => {
        await refuseForeign(db, 'boards', caller, boardId);
        const board = db.updateTable('boards').where('id', '=', boardId);
        if (name ?? filter) await board.set({ name, filter: filter && JSON.stringify(filter) }).execute();
        return null;
      }),
    removeBoard: ({ boardId }, { caller }) => removeOwn(workspace, 'boards', caller, boardId),
    editTile: ({ tileId, position, wide }, { caller }) =>
      changeOwn(workspace, caller, async (db) => {
        const { board_id } = await findTile(db, caller, tileId);
        const update = (id: number) => db.updateTable('board_tiles').where('id', '=', id);
        if (wide !== undefined) await update(tileId).set('wide', Number(wide)).execute();
        if (position === undefined) return null;
        const others = await tilesOf(db, caller).where('board_id', '=', board_id).where('id', '!=', tileId).execute();
        const ordered = others.map(({ id }) => id).toSpliced(position, 0, tileId);
        for (const [index, id] of ordered.entries()) await update(id).set('position', index).execute();
        return null;
      }),
    removeTile: ({ tileId }, { caller }) =>
      changeOwn(workspace, caller, async (db) => {
        await findTile(db, caller, tileId);
        await db.deleteFrom('board_tiles').where('id', '=', tileId).execute();
        return null;
      }),
  };
}
