import { hash } from 'node:crypto';
import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import {
  fetchSelectionSchema,
  gapSchema,
  type FetchedSelection,
  type FetchSelection,
  type Gap,
  type Schedule,
} from '../../../contract/data/sources/index.ts';
import { DAY, HOUR, MINUTE } from '../../../engine/runtime/clock.ts';
import { fromJson, type Db } from '../../db/index.ts';
import type { Workspace } from '../../workspace.ts';
import type { Fetched } from './fetch-trade.ts';

const INTERVALS: Record<Schedule, number | undefined> = {
  never: undefined,
  daily: DAY,
  weekly: 7 * DAY,
  monthly: 30 * DAY,
};
const RETRY_MS = 6 * HOUR;

/** A spent quota is waited out whatever the schedule, since the user has asked for the rest. */
function dueAfter(checkedAt: number, schedule: Schedule, gaps: Gap[]): number | null {
  const quota = gaps.find(({ reason }) => reason.code === 'sourceQuotaSpent');
  if (quota) return checkedAt + Number(quota.reason.params.minutes) * MINUTE;
  const interval = INTERVALS[schedule];
  return interval ? checkedAt + (gaps.some(({ kind }) => kind === 'failed') ? RETRY_MS : interval) : null;
}

async function forgetUndone(db: Db): Promise<void> {
  const undone = db.selectFrom('trade_imports').select('id').where('undone_at', 'is not', null);
  await db.deleteFrom('fetched_selections').where('first_import', 'in', undone).execute();
}

/** Newest first. */
export async function listSelections({ db, store }: Workspace): Promise<FetchedSelection[]> {
  await forgetUndone(db);
  const { fetched } = await store.snapshot();
  const rows = await db.selectFrom('fetched_selections').selectAll().orderBy('id', 'desc').execute();
  return rows.map((row) => {
    const selection = fromJson(fetchSelectionSchema, row.selection);
    return {
      id: row.id,
      selection,
      dataset: fetched.find(({ credit }) => credit.source === selection.source)?.dataset ?? null,
      schedule: row.schedule,
      latest: row.latest,
      gaps: fromJson(z.array(gapSchema), row.gaps),
      checkedAt: row.checked_at,
      dueAt: row.due_at,
    };
  });
}

export async function selectionOf(workspace: Workspace, id: number): Promise<FetchedSelection> {
  const found = (await listSelections(workspace)).find((own) => own.id === id);
  if (!found) throw new AppError('notFound');
  return found;
}

/** The same selection is remembered once. Gives its id. */
export async function rememberSelection(
  { db, events }: Workspace,
  selection: FetchSelection,
  schedule?: Schedule,
): Promise<number> {
  await forgetUndone(db);
  const [text, fingerprint] = [
    JSON.stringify(selection),
    hash('sha256', JSON.stringify({ ...selection, withRates: false })),
  ];
  const { id } = await db
    .insertInto('fetched_selections')
    .values({ selection: text, fingerprint, schedule: schedule ?? 'never', gaps: '[]' })
    .onConflict((conflict) => conflict.column('fingerprint').doUpdateSet({ selection: text, schedule }))
    .returning('id')
    .executeTakeFirstOrThrow();
  await events.publish('sources');
  return id;
}

export async function recordRun(
  { db, clock, events }: Workspace,
  id: number,
  { gaps, latest, importId }: Fetched,
): Promise<void> {
  const row = await db.selectFrom('fetched_selections').selectAll().where('id', '=', id).executeTakeFirst();
  if (!row) return;
  await db
    .updateTable('fetched_selections')
    .set({
      gaps: JSON.stringify(gaps),
      latest: latest ?? row.latest,
      // One whose records were here before it came has no import of its own.
      first_import: row.latest === null ? (row.first_import ?? importId) : row.first_import,
      checked_at: clock.now(),
      due_at: dueAfter(clock.now(), row.schedule, gaps),
    })
    .where('id', '=', id)
    .execute();
  await events.publish('sources');
}

export async function setSchedule(workspace: Workspace, id: number, schedule: Schedule): Promise<void> {
  const { checkedAt, gaps } = await selectionOf(workspace, id);
  const due_at = dueAfter(checkedAt ?? workspace.clock.now(), schedule, gaps);
  await workspace.db.updateTable('fetched_selections').set({ schedule, due_at }).where('id', '=', id).execute();
  await workspace.events.publish('sources');
}

export async function forgetSelection({ db, events }: Workspace, id: number): Promise<void> {
  const { numDeletedRows } = await db.deleteFrom('fetched_selections').where('id', '=', id).executeTakeFirst();
  if (numDeletedRows === 0n) throw new AppError('notFound');
  await events.publish('sources');
}

/** Of several nodes, one gets each. If its run never ends, the selection comes due again. */
export async function claimDue({ db, clock }: Workspace): Promise<number[]> {
  const due = db.selectFrom('fetched_selections').select('id').where('due_at', '<=', clock.now());
  if (!(await due.executeTakeFirst())) return [];
  await forgetUndone(db);
  const claimed = await db
    .updateTable('fetched_selections')
    .set({ due_at: clock.now() + RETRY_MS })
    .where('due_at', '<=', clock.now())
    .returning('id')
    .execute();
  return claimed.map(({ id }) => id);
}
