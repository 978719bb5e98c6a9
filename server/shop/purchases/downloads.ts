import { hash } from 'node:crypto';
import { filtersOfExport, type Charged } from '../../../contract/analysis/exports/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { countEach, countFirstMatches, countRecords, openReader, type Reader } from '../../../engine/query/index.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import { readCaller } from '../../accounts/auth/index.ts';
import { membershipsOf } from '../../accounts/enterprises/index.ts';
import { forRequest } from '../../data/entitlements/index.ts';
import { inForce, inTransaction, type Db, type Tables } from '../../db/index.ts';
import type { Workspace } from '../../workspace.ts';
import { runningLines, type HeldLine } from './held.ts';

interface Pool {
  source: Tables['downloads']['source'];
  id: number;
  downloads_left: number;
}

/** What serves once a line's own downloads are spent: memberships, which end, before bought ones, which do not. */
export async function sparePools(db: Db, userId: number, now: number): Promise<Pool[]> {
  const memberships = (await membershipsOf(db, userId, now)).filter(({ valid_from }) => valid_from <= now);
  const credits = await db
    .selectFrom('download_credits')
    .selectAll()
    .where('user_id', '=', userId)
    .where(inForce('download_credits'))
    .orderBy('id')
    .execute();
  return [
    ...memberships.map((row) => ({ ...row, source: 'memberships' as const })),
    ...credits.map((row) => ({ ...row, source: 'download_credits' as const })),
  ];
}

async function takeOne(transaction: Db, pools: Pool[]): Promise<Pool> {
  for (const pool of pools) {
    const taken = await transaction
      .updateTable(pool.source)
      .set((row) => ({ downloads_left: row('downloads_left', '-', 1) }))
      .where('id', '=', pool.id)
      .where('downloads_left', '>', 0)
      .executeTakeFirst();
    if (taken.numUpdatedRows > 0n) return pool;
  }
  throw new AppError('downloadsInsufficient');
}

type ReaderOf = (lines: HeldLine[]) => Promise<Reader>;

async function readersOf(workspace: Workspace, userId: number, filter: Filter): Promise<ReaderOf> {
  const [snapshot, caller] = [await workspace.store.snapshot(), await readCaller(workspace.db, userId)];
  if (!caller) throw new AppError('forbidden');
  return async (lines) => {
    const reader = await openReader(workspace.engine, snapshot, { all: false, held: lines.map((line) => line.filter) });
    return forRequest(workspace, caller, reader, { filter });
  };
}

/**
 * The bought lines that hold any of the selected records: those with the most first, and then by `rank`. An export that a
 * trial adds to is refused, not cut short.
 */
async function touchedLines(
  readerOf: ReaderOf,
  lines: HeldLine[],
  filter: Filter,
  rank: (line: HeldLine) => number,
): Promise<HeldLine[]> {
  const bought = lines.filter(({ trial }) => !trial);
  if (
    bought.length < lines.length &&
    (await countRecords(await readerOf(lines), filter)) > (await countRecords(await readerOf(bought), filter))
  ) {
    throw new AppError('trialHasNoDownloads');
  }
  const counts = await countEach(
    await readerOf(bought),
    filter,
    bought.map((line) => line.filter),
  );
  const touched = bought
    .map((line, index) => ({ line, records: counts[index] ?? 0 }))
    .filter(({ records }) => records > 0);
  return touched.sort((a, b) => b.records - a.records || rank(b.line) - rank(a.line)).map(({ line }) => line);
}

/** Of the touched lines, those that add a record to the ones before them. Lines that overlap so cost one download. */
async function neededLines(readerOf: ReaderOf, touched: HeldLine[], filter: Filter): Promise<HeldLine[]> {
  if (touched.length < 2) return touched;
  const held = touched.map((line) => line.filter);
  const counts = await countFirstMatches(await readerOf(touched), filter, held);
  return touched.filter((_line, index) => counts[index]);
}

/**
 * Takes one download from each line that an export needs, all or none, and gives the lines that it may read. The same
 * export is free for a day after it was finished.
 */
export async function chargeDownload(
  workspace: Workspace,
  userId: number,
  jobId: string,
  request: Charged,
  transact = (work: (transaction: Db) => Promise<void>): Promise<void> => inTransaction(workspace.db, work),
): Promise<Filter[]> {
  const { db, clock } = workspace;
  const now = clock.now();
  const lines = await runningLines(db, userId, now);
  const asked = { user_id: userId, request_hash: hash('sha256', JSON.stringify(request)) };
  const paid = await db
    .selectFrom('downloads')
    .select('entitlement_id')
    .where((row) => row.and({ ...asked, done: 1 }))
    .where('created_at', '>', now - DAY)
    .execute();
  const isPaid = ({ id }: HeldLine): boolean => paid.some(({ entitlement_id }) => entitlement_id === id);
  const [touched, needed] = [new Set<HeldLine>(), new Set<HeldLine>()];
  const rank = (line: HeldLine): number => (isPaid(line) || needed.has(line) ? 2 : Math.sign(line.downloads_left));
  for (const selected of filtersOfExport(request)) {
    const readerOf = await readersOf(workspace, userId, selected);
    const own = await touchedLines(readerOf, lines, selected, rank);
    for (const line of own) touched.add(line);
    for (const line of await neededLines(readerOf, own, selected)) needed.add(line);
  }
  await transact(async (transaction) => {
    const spare = await sparePools(transaction, userId, now);
    for (const line of [...needed].filter((one) => !isPaid(one))) {
      const { source, id } = await takeOne(transaction, [{ ...line, source: 'entitlements' }, ...spare]);
      await transaction
        .insertInto('downloads')
        .values({ ...asked, job_id: jobId, entitlement_id: line.id, source, source_id: id, created_at: now })
        .execute();
    }
  });
  // A comparison with the year before also reads bought lines outside its filter, and so does judging a price.
  const isSelfContained = request.kind === 'records' && !request.filter.outliers;
  return (isSelfContained ? [...touched] : lines.filter(({ trial }) => !trial)).map(({ filter }) => filter);
}

/** In the transaction that marks the job done. */
export async function confirmDownload(transaction: Db, jobId: string): Promise<void> {
  await transaction.updateTable('downloads').set({ done: 1 }).where('job_id', '=', jobId).execute();
}

/** Gives back what a job took and did not finish. Safe to call twice. */
export function refundDownload(db: Db, jobId: string): Promise<void> {
  return inTransaction(db, async (transaction) => {
    const taken = await transaction
      .deleteFrom('downloads')
      .where('job_id', '=', jobId)
      .where('done', '=', 0)
      .returningAll()
      .execute();
    for (const { source, source_id } of taken) {
      await transaction
        .updateTable(source)
        .set((row) => ({ downloads_left: row('downloads_left', '+', 1) }))
        .where('id', '=', source_id)
        .execute();
    }
  });
}

/** For jobs that ended with their process. */
export async function refundAbandoned(db: Db): Promise<void> {
  const alive = db.selectFrom('jobs').select('id').where('status', 'in', ['queued', 'running']);
  const abandoned = await db
    .selectFrom('downloads')
    .select('job_id')
    .distinct()
    .where('done', '=', 0)
    .where('job_id', 'not in', alive)
    .execute();
  for (const { job_id } of abandoned) await refundDownload(db, job_id);
}
