import { isDeepStrictEqual } from 'node:util';
import type { documentCalls, ExportResult } from '../../../contract/analysis/exports/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { boardSlides, boardWorkbook, writeBytes } from '../../../engine/export/index.ts';
import { EVERYTHING } from '../../../engine/query/index.ts';
import type { TileAddress } from '../../../presentation/boards/addresses.ts';
import type { Declared } from '../../../presentation/boards/missing-rates.ts';
import type { Caller, Feature } from '../../http/index.ts';
import { isSample, type Needs, type Workspace } from '../../workspace.ts';
import { boardsOf, refuseForeign } from '../boards/index.ts';
import { refuseDownload, withDownloads } from '../exports/index.ts';
import { readingAs } from './reading.ts';

type BoardRun = Parameters<Needs['writeBoard']>[2];

/** A board's pages, of one snapshot and of bought records alone, once they are paid for. */
async function paidPages(workspace: Workspace, caller: Caller, { request, signal, charge }: Omit<BoardRun, 'path'>) {
  const { db, clock, needs, store } = workspace;
  const board = (await boardsOf(db, caller)).find((one) => one.boardId === request.boardId);
  if (!board) throw new AppError('notFound');
  const { all } = await refuseDownload(workspace, caller);
  const lines = all ? [] : await needs.runningLines(db, caller.userId, clock.now());
  const held = lines.flatMap(({ trial, filter }) => (trial ? [] : [filter]));
  // The panels are loaded only by a server that is asked for a board.
  const { composeBoard } = await import('../../../presentation/boards/compose.ts');
  const filter = request.filter ?? board.filter;
  const { document, filters } = await store.withHeldSnapshot(async (snapshot) => {
    const grounds = { snapshot, entitlement: all ? EVERYTHING : { all, held } };
    const { read, readNames, filters: noted } = readingAs(workspace, caller, grounds, signal);
    const composing = { locale: request.language, read, readNames, now: clock.now(), isSample: await isSample(db) };
    return { document: await composeBoard({ ...board, filter }, composing), filters: noted() };
  });
  if (all) return document;
  const { format, language, boardId } = request;
  const paid = await charge?.({
    kind: 'board',
    format,
    language,
    boardId,
    filter,
    tiles: board.tiles.map(({ path, panel, options }) => [path, panel, options]),
    filters,
  });
  // A purchase may have ended while the tiles were asking.
  if (!held.every((line) => paid?.some((one) => isDeepStrictEqual(one, line))))
    throw new AppError('exportNoLongerHeld');
  return document;
}

export async function writeBoard(workspace: Workspace, caller: Caller, run: BoardRun): Promise<ExportResult> {
  const { format, language } = run.request;
  let records = 0;
  const written = await writeBytes(run.path, async () => {
    const document = await paidPages(workspace, caller, run);
    records = Math.max(...document.contents.map((page) => page.records));
    run.onProgress?.(0.8);
    const { slidesOf } = await import('../../../presentation/boards/slides.ts');
    const bytes = await (format === 'xlsx'
      ? boardWorkbook(document)
      : boardSlides({ ...document, contents: document.contents.flatMap((page) => slidesOf(page, language)) }));
    run.signal?.throwIfAborted();
    return bytes;
  });
  return { format, records, ...written };
}

/** The selection, units and order of a saved view's records, as its user would now see them. */
export async function recordsOfView(
  workspace: Workspace,
  caller: Caller,
  view: { name: string; path: string },
  signal?: AbortSignal,
) {
  const grounds = { entitlement: await refuseDownload(workspace, caller), snapshot: await workspace.store.snapshot() };
  const { recordsAt } = await import('../../../presentation/boards/view-records.ts');
  return recordsAt(view, readingAs(workspace, caller, grounds, signal).readNames);
}

/** The first exchange rate of `declared` that the tiles lack. It costs no download, since it tells no figure. */
export async function rateMissingFrom(
  workspace: Workspace,
  caller: Caller,
  board: { tiles: TileAddress[]; filter: Filter },
  declared: Declared[],
) {
  const grounds = { entitlement: await refuseDownload(workspace, caller), snapshot: await workspace.store.snapshot() };
  const { missingRate } = await import('../../../presentation/boards/missing-rates.ts');
  return missingRate(board, declared, readingAs(workspace, caller, grounds).readNames);
}

export const documentsFeature = (workspace: Workspace): Feature<typeof documentCalls> => ({
  handlers: {
    // The window prints the PDF itself, so no job stands behind this download. It counts as the board's slides.
    async printBoard(board, { caller, signal }) {
      await refuseForeign(workspace.db, 'boards', caller, board.boardId);
      if ((await refuseDownload(workspace, caller)).all) return null;
      const request = { ...board, kind: 'board', format: 'pptx' } as const;
      await withDownloads(workspace, caller.userId, (charge) =>
        paidPages(workspace, caller, { request, signal, charge }),
      );
      return null;
    },
  },
});
