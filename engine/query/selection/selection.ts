import type { Holdings } from '../../../contract/analysis/views/index.ts';
import { DIMENSIONS } from '../../../contract/trade/fields.ts';
import type { Filter, Selection } from '../../../contract/trade/query.ts';
import { sql } from '../../sql/index.ts';
import { creditsOf } from '../../store/index.ts';
import { coverageOf } from '../coverage/coverage.ts';
import { sourcesBehind } from '../coverage/sources.ts';
import { allowsPeriod } from '../fields/time-filter.ts';
import type { Reader } from '../gate/reader.ts';
import { heldRecords } from '../sources/held-records.ts';
import { rollsUp } from '../sources/roll-up-choice.ts';
import { isPlain, liesTogether, segmentsFor } from '../sources/segments.ts';
import { summedRows } from '../sources/summed-rows.ts';
import { cellOf, OF_SUMMED, ofRecords, textOf } from '../totals/cells.ts';
import { notesOnGrowth } from '../totals/compare.ts';
import { runQuery } from '../totals/run-query.ts';
import { figuresOf } from '../totals/tally.ts';
import { filledColumns } from './filled-columns.ts';
import { notesOn } from './notes.ts';
import { canBeEmptied, countStated, STATED_COUNTS, statedSql } from './stated.ts';

/** All that a view must know of the selected records themselves, in one pass. */
async function survey(reader: Reader, filter: Filter) {
  const isRolledUp = rollsUp(reader, [STATED_COUNTS], filter);
  const apart = DIMENSIONS.filter((field) => isRolledUp && canBeEmptied(reader, field));
  const counted = DIMENSIONS.filter((field) => !apart.includes(field));
  const filled =
    isRolledUp || liesTogether(reader, filter) ? [] : await filledColumns(reader, segmentsFor(reader, [filter]));
  const counts = counted.map(
    (field) => sql`${statedSql(field, isRolledUp, canBeEmptied(reader, field) ? [] : filled)} AS "stating_${field}"`,
  );
  const keys = ['dataset', 'flow', 'reporter', 'value_basis', 'currency'].map(sql.id);
  const [result, statedApart] = await Promise.all([
    reader.read(
      isRolledUp || isPlain(reader)
        ? OF_SUMMED.cells(summedRows(reader, [STATED_COUNTS], filter), [...keys, ...counts])
        : ofRecords(reader.snapshot).cells(heldRecords(reader, filter), [...keys, ...counts]),
    ),
    countStated(reader, filter, apart),
  ]);
  const rows = result.getRowObjects();
  const stated = counted.map(
    (field) => [field, rows.reduce((sum, row) => sum + Number(row[`stating_${field}`]), 0)] as const,
  );
  const byCurrency = [...Map.groupBy(rows, (row) => textOf(row.currency))]
    .map(([currency, own]) => ({ currency, ...figuresOf(own.map(cellOf), 'kg') }))
    .sort(
      (a, b) =>
        (b.valueUsd ?? -Infinity) - (a.valueUsd ?? -Infinity) ||
        b.records - a.records ||
        (a.currency ?? '').localeCompare(b.currency ?? ''),
    );
  return {
    total: figuresOf(rows.map(cellOf), 'kg'),
    stated: { ...Object.fromEntries(stated), ...statedApart },
    currencies: byCurrency.flatMap(({ currency }) => (currency && currency !== 'USD' ? currency : [])),
    markets: rows.map((row) => ({
      dataset: textOf(row.dataset),
      flow: textOf(row.flow),
      reporter: textOf(row.reporter),
      value_basis: textOf(row.value_basis),
    })),
  };
}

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
