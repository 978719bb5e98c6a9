import { DIMENSIONS, FIELDS } from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { sql } from '../../sql/index.ts';
import type { Reader } from '../gate/reader.ts';
import { heldRecords } from '../sources/held-records.ts';
import { rollsUp } from '../sources/roll-up-choice.ts';
import { isPlain, liesTogether, segmentsFor } from '../sources/segments.ts';
import { summedRows } from '../sources/summed-rows.ts';
import { aggregate } from '../totals/aggregate.ts';
import { cellOf, OF_SUMMED, ofRecords, textOf } from '../totals/cells.ts';
import { figuresOf, type Cell } from '../totals/tally.ts';
import { keysOf, ORIGIN_COLUMNS, warmRecords } from '../warm/index.ts';
import { filledColumns } from './filled-columns.ts';
import {
  canBeEmptied,
  countStated,
  STATED_COUNTS,
  statedIn,
  statedSql,
  STATING_COLUMNS,
  type Stated,
} from './stated.ts';

const SPLIT = ['dataset', 'flow', 'reporter', 'valueBasis', 'currency'] as const;

/** The sums by `SPLIT`. */
interface Parts {
  parts: { keys: (string | null)[]; cells: Cell[] }[];
  stated: Stated;
}

/** What most views go on to ask for. */
const AHEAD = [keysOf('trader'), ...ORIGIN_COLUMNS];

async function warmParts(reader: Reader, filter: Filter): Promise<Parts | undefined> {
  const warm = await warmRecords(reader, [filter], [...STATING_COLUMNS, ...SPLIT.map((field) => keysOf(field))], AHEAD);
  if (!warm) return undefined;
  const { groups } = await aggregate(reader, { filters: [filter], by: [...SPLIT], priceBasis: 'kg' });
  return { parts: groups, stated: statedIn(warm) };
}

async function storedParts(reader: Reader, filter: Filter): Promise<Parts> {
  const isRolledUp = rollsUp(reader, [STATED_COUNTS], filter);
  const apart = DIMENSIONS.filter((field) => isRolledUp && canBeEmptied(reader, field));
  const counted = DIMENSIONS.filter((field) => !apart.includes(field));
  const filled =
    isRolledUp || liesTogether(reader, filter) ? [] : await filledColumns(reader, segmentsFor(reader, [filter]));
  const counts = counted.map(
    (field) => sql`${statedSql(field, isRolledUp, canBeEmptied(reader, field) ? [] : filled)} AS "stating_${field}"`,
  );
  const names = SPLIT.map((field) => FIELDS[field].column ?? field);
  const keys = names.map(sql.id);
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
  return {
    parts: rows.map((row) => ({ keys: names.map((name) => textOf(row[name])), cells: [cellOf(row)] })),
    stated: { ...Object.fromEntries(stated), ...statedApart },
  };
}

/** All that a view must know of the selected records themselves, in one pass. */
export async function survey(reader: Reader, filter: Filter) {
  const { parts, stated } = (await warmParts(reader, filter)) ?? (await storedParts(reader, filter));
  const totalOf = (some: Parts['parts']) =>
    figuresOf(
      some.flatMap(({ cells }) => cells),
      'kg',
    );
  const byCurrency = [...Map.groupBy(parts, ({ keys }) => keys.at(-1))]
    .map(([currency, own]) => ({ currency, ...totalOf(own) }))
    .sort(
      (a, b) =>
        (b.valueUsd ?? -Infinity) - (a.valueUsd ?? -Infinity) ||
        b.records - a.records ||
        (a.currency ?? '').localeCompare(b.currency ?? ''),
    );
  return {
    total: totalOf(parts),
    stated,
    currencies: byCurrency.flatMap(({ currency }) => (currency && currency !== 'USD' ? currency : [])),
    markets: parts.map(({ keys: [dataset = null, flow = null, reporter = null, value_basis = null] }) => ({
      dataset,
      flow,
      reporter,
      value_basis,
    })),
  };
}
