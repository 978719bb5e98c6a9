import type { Holdings } from '../../../contract/analysis/views/index.ts';
import type { Filter, Selection } from '../../../contract/trade/query.ts';
import { creditsOf } from '../../store/index.ts';
import { coverageOf } from '../coverage/coverage.ts';
import { sourcesBehind } from '../coverage/sources.ts';
import { allowsPeriod } from '../fields/time-filter.ts';
import type { Reader } from '../gate/reader.ts';
import { notesOnGrowth } from '../totals/compare.ts';
import { runQuery } from '../totals/run-query.ts';
import { notesOn } from './notes.ts';
import { survey } from './survey.ts';

export async function describeSelection(
  reader: Reader,
  filter: Filter,
  { showFiles = false } = {},
): Promise<Selection> {
  const { markets, ...found } = await survey(reader, filter);
  const coverage = await coverageOf(reader, filter, { hasRecords: found.total.records > 0 });
  const covered = coverage.periods.filter((period) => allowsPeriod(filter, period));
  const datasets = [...new Set(markets.flatMap(({ dataset }) => dataset ?? []))];
  return {
    ...found,
    reporters: [...new Set(markets.map(({ reporter }) => reporter))].sort(),
    flows: [...new Set(markets.flatMap(({ flow }) => flow ?? []))].sort(),
    covered,
    dates: { from: filter.from, to: filter.to },
    credits: creditsOf(reader.snapshot, datasets),
    uncredited: datasets.filter((dataset) => creditsOf(reader.snapshot, [dataset]).length === 0).sort(),
    partial: covered.filter((period) => coverage.stopsEarly.has(period) || coverage.incomplete.has(period)),
    notes: [
      ...(await notesOn(reader, filter, found.total, { coverage, markets, showFiles })),
      ...notesOnGrowth(coverage, filter, datasets),
    ],
  };
}

export async function describeHoldings(reader: Reader): Promise<Holdings> {
  const { rows, total } = await runQuery(reader, { by: ['dataset'] });
  const sources = [...(await sourcesBehind(reader)).values()];
  const lastImport = new Map(sources.map(({ dataset, file }) => [dataset, file.importId]));
  const datasets = rows
    .map(({ keys: [name], figures }) => ({ name: name ?? '', records: figures.records }))
    .sort((a, b) => (lastImport.get(b.name) ?? 0) - (lastImport.get(a.name) ?? 0));
  return { records: total.records, firstSeen: total.firstSeen, lastSeen: total.lastSeen, datasets };
}
