import { message } from '../../../contract/catalogue.ts';
import type { FetchSelection } from '../../../contract/data/sources/index.ts';
import type { Db } from '../../db/index.ts';
import { SERVICES } from '../../providers/sources/index.ts';
import { writeRates } from '../rates/index.ts';
import { ecbRates } from './connectors/index.ts';
import { NOTHING, reasonFor, type Fetched } from './fetch-trade.ts';
import { gapsOf, withoutTail } from './gaps.ts';
import { openLine, type Run } from './line.ts';
import { periodsOf } from './sizing.ts';

/** The stored rates by currency and month, each with the file of the load that last set it. */
async function storedRates(db: Db): Promise<Map<string, { rate: number; file: string | null | undefined }>> {
  const changes = await db
    .selectFrom('replaced_rates')
    .innerJoin('rate_loads', 'rate_loads.id', 'load_id')
    .select(['currency', 'month', 'file'])
    .orderBy('load_id')
    .execute();
  const files = new Map(changes.map(({ currency, month, file }) => [currency + month, file]));
  const rates = await db.selectFrom('trade_rates').selectAll().execute();
  return new Map(
    rates.map(({ currency, month, units_per_usd: rate }) => [
      currency + month,
      { rate, file: files.get(currency + month) },
    ]),
  );
}

/** Adds the ECB's rates, and revises those that came from it. A rate that the user gave stays. */
export async function fetchRates(
  { workspace, sources, signal, report }: Run,
  selection: FetchSelection,
): Promise<Fetched> {
  const { store, clock } = workspace;
  const months = periodsOf(selection, clock.now());
  const line = await openLine(sources, 'ecb', { signal });
  report?.(0, 'downloading');
  let rates;
  try {
    rates = await ecbRates(line, months[0] ?? selection.from, selection.to);
  } catch (error) {
    return {
      ...NOTHING,
      ...line.sent,
      gaps: [{ kind: 'failed', periods: months, reporters: [], reason: reasonFor(error) }],
    };
  }
  const file = SERVICES.ecb.name + (sources.isFictional ? ' (fictional)' : '');
  const stored = await storedRates(workspace.db);
  const { changed = [], kept = [] } = Object.groupBy(rates, ({ currency, month, unitsPerUsd }) => {
    const own = stored.get(currency + month);
    return own?.rate === unitsPerUsd ? 'same' : !own || own.file === file ? 'changed' : 'kept';
  });
  if (changed.length > 0) await store.amend((db) => writeRates(db, clock.now(), file, changed));

  const published = new Set(rates.map(({ month }) => month));
  const latest = [...published].sort().at(-1) ?? null;
  const reason = message('gapUnpublished', { source: line.name });
  const missing = months.flatMap((period) => (published.has(period) ? [] : { reporter: null, period, reason }));
  return {
    ...NOTHING,
    ...line.sent,
    rates: changed.length,
    latest,
    gaps: gapsOf(selection.to ? missing : withoutTail(missing, latest)),
    notes: kept.length > 0 ? [message('fetchKeptOwnRates', { count: kept.length })] : [],
  };
}
