import type { Holdings } from '../../../contract/statistics/index.ts';
import { DIMENSIONS } from '../../../contract/trade/fields.ts';
import type { Filter, Selection } from '../../../contract/trade/query.ts';
import { notesOnGrowth } from './compare.ts';
import { coverageOf } from './coverage.ts';
import { countStated, notesOn } from './notes.ts';
import type { Reader } from './reader.ts';
import { runQuery } from './run-query.ts';
import { allowsPeriod } from './time-filter.ts';

export async function describeSelection(reader: Reader, filter: Filter): Promise<Selection> {
  const [{ total, rows }, stated, coverage] = await Promise.all([
    runQuery(reader, { filter, by: ['currency', 'dataset'] }),
    countStated(reader, filter, DIMENSIONS),
    coverageOf(reader, filter),
  ]);
  const covered = coverage.periods.filter((period) => allowsPeriod(filter, period));
  const keysAt = (place: number): string[] => [...new Set(rows.flatMap(({ keys }) => keys[place] ?? []))];
  return {
    total,
    stated,
    covered,
    partial: covered.filter((period) => coverage.stopsEarly.has(period) || coverage.incomplete.has(period)),
    currencies: keysAt(0).filter((currency) => currency !== 'USD'),
    notes: [...(await notesOn(reader, filter, total, coverage)), ...notesOnGrowth(coverage, filter, keysAt(1))],
  };
}

export async function describeHoldings(reader: Reader): Promise<Holdings> {
  const { rows, total } = await runQuery(reader, { by: ['dataset'] });
  const lastImport = new Map<string, number>();
  for (const { importId, coverage } of reader.snapshot.imported) {
    for (const { dataset } of coverage) lastImport.set(dataset, importId);
  }
  const datasets = rows
    .map(({ keys: [name], figures }) => ({ name: name ?? '', records: figures.records }))
    .sort((a, b) => (lastImport.get(b.name) ?? 0) - (lastImport.get(a.name) ?? 0));
  return { records: total.records, firstSeen: total.firstSeen, lastSeen: total.lastSeen, datasets };
}
