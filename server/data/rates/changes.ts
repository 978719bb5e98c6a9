import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import {
  currencyChangeSchema,
  type CurrencyChange,
  type MonthlyRate,
  type RateLoad,
} from '../../../contract/data/rates/index.ts';
import { fromJson, inBatches, type Db } from '../../db/index.ts';
import type { Workspace } from '../../workspace.ts';

const LISTED_LOADS = 50;

/** `null` is no rate. */
export interface RateChange {
  currency: string;
  month: string;
  before: number | null;
  after: number | null;
}

const keyOf = ({ currency, month }: Pick<RateChange, 'currency' | 'month'>): string => currency + month;

export function changesOf(stored: MonthlyRate[], rates: MonthlyRate[]): RateChange[] {
  const known = new Map(stored.map((rate) => [keyOf(rate), rate.unitsPerUsd]));
  return rates
    .map(({ unitsPerUsd, ...rate }) => ({ ...rate, before: known.get(keyOf(rate)) ?? null, after: unitsPerUsd }))
    .filter(({ before, after }) => before !== after);
}

export function summaryOf(changes: RateChange[]): CurrencyChange[] {
  const size = ({ before, after }: RateChange): number => (before && after ? Math.abs(Math.log(after / before)) : 0);
  const inOrder = changes.toSorted((a, b) => keyOf(a).localeCompare(keyOf(b)));
  return [...Map.groupBy(inOrder, ({ currency }) => currency)].map(([currency, own]) => {
    const { month, before, after } = own.reduce((most, change) => (size(change) >= size(most) ? change : most));
    return {
      currency,
      from: own[0]?.month ?? month,
      to: own.at(-1)?.month ?? month,
      added: own.filter((one) => !one.before).length,
      deleted: own.filter((one) => !one.after).length,
      replaced: own.filter((one) => one.before && one.after).length,
      largest: { month, before, after },
    };
  });
}

const storedRates = (db: Db) =>
  db.selectFrom('trade_rates').select(['currency', 'month', 'units_per_usd as unitsPerUsd']);

async function setRates(db: Db, changes: Omit<RateChange, 'before'>[]): Promise<void> {
  for (const [currency, own] of Map.groupBy(changes, (change) => change.currency)) {
    for (const batch of inBatches(own)) {
      const months = batch.map(({ month }) => month);
      await db.deleteFrom('trade_rates').where('currency', '=', currency).where('month', 'in', months).execute();
      const rows = batch.flatMap(({ month, after }) => (after ? { currency, month, units_per_usd: after } : []));
      if (rows.length > 0) await db.insertInto('trade_rates').values(rows).execute();
    }
  }
}

/** Within a change of the manifest. Gives the id to undo it by. */
async function applyChanges(db: Db, now: number, file: string | null, changes: RateChange[]): Promise<number | null> {
  if (changes.length === 0) return null;
  await setRates(db, changes);
  const { id } = await db
    .insertInto('rate_loads')
    .values({ file, summary: JSON.stringify(summaryOf(changes)), created_at: now })
    .returning('id')
    .executeTakeFirstOrThrow();
  const rows = changes.map(({ currency, month, before }) => ({ load_id: id, currency, month, previous: before }));
  for (const batch of inBatches(rows)) await db.insertInto('replaced_rates').values(batch).execute();
  return id;
}

/** Call it within a change of the manifest, with one rate for a month at most. `file` is null for typed ones. */
export async function writeRates(
  db: Db,
  now: number,
  file: string | null,
  rates: MonthlyRate[],
): Promise<number | null> {
  return rates.length > 0 ? applyChanges(db, now, file, changesOf(await storedRates(db).execute(), rates)) : null;
}

export function saveRates(
  { store, clock }: Workspace,
  file: string | null,
  rates: MonthlyRate[],
): Promise<number | null> {
  return store.amend((db) => writeRates(db, clock.now(), file, rates));
}

export async function deleteRates({ store, clock }: Workspace, currency: string, month?: string): Promise<void> {
  await store.amend(async (db) => {
    const doomed = await storedRates(db)
      .where((row) => row.and({ currency, ...(month && { month }) }))
      .execute();
    const changes = doomed.map(({ unitsPerUsd, ...rate }) => ({ ...rate, before: unitsPerUsd, after: null }));
    await applyChanges(db, clock.now(), null, changes);
  });
}

/** In any order. A month that was changed again since keeps its rate, and the next change inherits what this one replaced. */
export function undoRates({ store, clock }: Workspace, id: number): Promise<void> {
  return store.amend(async (db) => {
    const { numUpdatedRows } = await db
      .updateTable('rate_loads')
      .set({ undone_at: clock.now() })
      .where((row) => row.and({ id, undone_at: null }))
      .executeTakeFirst();
    if (numUpdatedRows === 0n) throw new AppError('rateLoadGone');
    const own = await db.deleteFrom('replaced_rates').where('load_id', '=', id).returningAll().execute();
    const later = await db
      .selectFrom('replaced_rates')
      .select((row) => ['currency', 'month', row.fn.min('load_id').as('load_id')])
      .where('load_id', '>', id)
      .groupBy(['currency', 'month'])
      .execute();
    const next = new Map(later.map((row) => [keyOf(row), row.load_id]));
    const inherited = own.flatMap((row) => {
      const load_id = next.get(keyOf(row));
      return load_id ? { ...row, load_id } : [];
    });
    for (const batch of inBatches(inherited)) {
      await db
        .insertInto('replaced_rates')
        .values(batch)
        .onConflict((conflict) =>
          conflict
            .columns(['load_id', 'currency', 'month'])
            .doUpdateSet((row) => ({ previous: row.ref('excluded.previous') })),
        )
        .execute();
    }
    await setRates(
      db,
      own.flatMap((row) => (next.has(keyOf(row)) ? [] : { ...row, after: row.previous })),
    );
  });
}

export async function listRateLoads(db: Db): Promise<RateLoad[]> {
  const rows = await db.selectFrom('rate_loads').selectAll().orderBy('id', 'desc').limit(LISTED_LOADS).execute();
  return rows.map(({ id, file, summary, created_at, undone_at }) => ({
    id,
    file,
    changes: fromJson(z.array(currencyChangeSchema), summary),
    createdAt: created_at,
    undoneAt: undone_at,
  }));
}
