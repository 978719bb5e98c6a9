import {
  MAX_TILES,
  panelOptionsSchema,
  type Board,
  type Pin,
  type pinningCalls,
} from '../../../contract/analysis/boards/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import { filterSchema, type Filter } from '../../../contract/trade/query.ts';
import { fromJson, type Db } from '../../db/index.ts';
import type { Caller, Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { changeOwn, refuseForeign, refuseOneMore, removeOwn } from './owned.ts';

const widthOf = (isWide: boolean): number => (isWide ? 12 : 6);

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

/** A pin as its row. */
export function tileRow(
  { wide = false, width, height, options = {}, ...pin }: Pin,
  board_id: number,
  position: number,
) {
  const size = { width: width ?? widthOf(wide), height: height ?? (wide ? 13 : 10) };
  return { ...pin, ...size, options: JSON.stringify(options), board_id, position };
}

export async function boardsOf(db: Db, caller: Caller): Promise<Board[]> {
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
        wide: tile.width === widthOf(true),
      })),
  }));
}

export function boardHandlers(workspace: Workspace): Feature<typeof pinningCalls>['handlers'] {
  async function addBoard(db: Db, caller: Caller, name: string, filter: Filter = {}): Promise<number> {
    await refuseOneMore(db, 'boards', caller);
    const board = { name, filter: JSON.stringify(filter), user_id: caller.userId, created_at: workspace.clock.now() };
    return (await db.insertInto('boards').values(board).returning('id').executeTakeFirstOrThrow()).id;
  }

  return {
    boards: (_input, { caller }) => boardsOf(workspace.db, caller),
    pinToBoard: ({ board, ...pin }, { caller }) =>
      changeOwn(workspace, caller, async (db) => {
        const boardId = typeof board === 'string' ? await addBoard(db, caller, board) : board;
        await refuseForeign(db, 'boards', caller, boardId);
        const tiles = await tilesOf(db, caller).where('board_id', '=', boardId).execute();
        const row = tileRow(pin, boardId, (tiles.at(-1)?.position ?? -1) + 1);
        const isSame = ({ path, panel, options, text }: (typeof tiles)[number]): boolean =>
          path === row.path && panel === row.panel && options === row.options && text === (row.text ?? null);
        if (tiles.some(isSame)) return { boardId };
        if (tiles.length >= MAX_TILES) throw new AppError('boardFull', { limit: MAX_TILES });
        await db.insertInto('board_tiles').values(row).execute();
        return { boardId };
      }),
    addBoard: ({ name, filter, tiles }, { caller }) =>
      changeOwn(workspace, caller, async (db) => {
        const boardId = await addBoard(db, caller, name, filter);
        const rows = tiles.map((pin, position) => tileRow(pin, boardId, position));
        if (rows.length > 0) await db.insertInto('board_tiles').values(rows).execute();
        return { boardId };
      }),
    arrangeBoard: ({ boardId, tiles }, { caller }) =>
      changeOwn(workspace, caller, async (db) => {
        await refuseForeign(db, 'boards', caller, boardId);
        // Another window may have added or removed a tile meanwhile.
        const stored = await tilesOf(db, caller).where('board_id', '=', boardId).execute();
        const byId = new Map(stored.map((tile) => [tile.id, tile]));
        const ids = new Set([...tiles.map(({ tileId }) => tileId).filter((id) => byId.has(id)), ...byId.keys()]);
        for (const [position, id] of [...ids].entries()) {
          const { width, height } = tiles.find(({ tileId }) => tileId === id) ?? {};
          await db.updateTable('board_tiles').set({ position, width, height }).where('id', '=', id).execute();
        }
        return null;
      }),
    editBoard: ({ boardId, name, filter }, { caller }) =>
      changeOwn(workspace, caller, async (db) => {
        await refuseForeign(db, 'boards', caller, boardId);
        const board = db.updateTable('boards').where('id', '=', boardId);
        if (name ?? filter) await board.set({ name, filter: filter && JSON.stringify(filter) }).execute();
        return null;
      }),
    removeBoard: ({ boardId }, { caller }) => removeOwn(workspace, 'boards', caller, boardId),
    editTile: ({ tileId, position, wide, options, ...words }, { caller }) =>
      changeOwn(workspace, caller, async (db) => {
        const { board_id } = await findTile(db, caller, tileId);
        const update = (id: number) => db.updateTable('board_tiles').where('id', '=', id);
        const changes = {
          ...words,
          width: wide === undefined ? wide : widthOf(wide),
          options: options && JSON.stringify(options),
        };
        if (Object.values(changes).some((value) => value !== undefined)) await update(tileId).set(changes).execute();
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
