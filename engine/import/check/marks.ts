import { REST_OF } from '../../../contract/trade/fields.ts';
import { textLiteral } from '../../duckdb/index.ts';
import { BY_FLOW, namesAnAmount } from '../detect/rules.ts';
import { usedColumns, type Plan } from '../detect/plan.ts';
import type { Role } from '../layouts/roles.ts';
import type { Column } from '../detect/table.ts';
import { shareOf } from '../detect/value-kinds.ts';
import { MAIN_KEYS, rowsOf, type Statistics } from './statistics.ts';

const MAX_MARKS = 12;
const MAX_CODES = 300;
/** These say how a row's figures are measured, so rows that differ in them alone may be the same trade. */
const MEASURING: Role[] = ['currency', 'valueBasis', 'multiplier'];
const OF_MAIN_KEYS: Role[] = [
  'date',
  'year',
  'month',
  'day',
  'flow',
  'hs',
  'classification',
  'unit',
  'secondUnit',
  'weightUnit',
];
/** Two spellings of a country tell rows apart, but their totals are found by the main keys. */
const OF_COUNTRIES: Role[] = [
  ...Object.values(BY_FLOW.partner),
  ...Object.values(BY_FLOW.reporter),
  ['partnerCode', 'reporterCode'] as const,
].flat();
const TEXT_COLUMNS: Partial<Record<Role, string>> = {
  product: 'product',
  port: 'port',
  tradeMode: 'trade_mode',
  originPlace: 'origin_place',
};

/** The columns that tell apart rows of the same period, flow, countries and goods. */
export interface Marks {
  /** Has `line`, and each column's cells under its `key`. */
  table: string;
  /** `alike` are the keys of the columns that go with this one, as a name with its code or its group. */
  columns: { column: Column; key: string; isMapped: boolean; isCountry: boolean; alike: string[] }[];
  restOf: (column: Column) => Record<string, string>;
}

/** A row number, and no name or code of anything. */
export function isSerial({ sample, words }: Column): boolean {
  const numbers = sample.filter((cell) => /^\d+\.?$/.test(cell)).map(Number);
  return (
    numbers.length >= sample.length * 0.8 &&
    numbers.length > 1 &&
    numbers.every((own, at) => own > (numbers[at - 1] ?? -1)) &&
    !namesAnAmount(words) &&
    (numbers[0] ?? 0) <= 1
  );
}

function candidatesOf(plan: Plan): { column: Column; role?: Role }[] {
  const used = usedColumns(plan);
  const mapped = (Object.entries(plan.sources) as [Role, { column?: Column }][]).flatMap(([role, { column }]) =>
    column && !OF_MAIN_KEYS.includes(role) ? [{ column, role }] : [],
  );
  const isFigures = (column: Column): boolean => {
    const { tags } = column.words;
    const isCodes =
      column.values.every((cell) => /^\d+$/.test(cell)) &&
      (tags.has('code') ||
        (column.values.length <= MAX_CODES && column.values.length < column.sample.length && !tags.has('other')));
    return shareOf(column, 'number') >= 0.5 && (namesAnAmount(column.words) || !isCodes);
  };
  const others = plan.table.columns.filter(
    (column) =>
      !used.has(column.index) &&
      column !== plan.measure?.column &&
      !column.isEmpty &&
      !isFigures(column) &&
      !isSerial(column),
  );
  return [...mapped, ...others.map((column) => ({ column }))];
}

/** Nothing if no two rows share their main keys, as in most tables. */
export async function marksOf(statistics: Statistics): Promise<Marks | undefined> {
  const { scratch, plan } = statistics;
  const shared = scratch.newName('shared');
  const lines = await scratch
    .run(
      `CREATE TABLE ${shared} AS SELECT line, hash(${MAIN_KEYS.join(', ')}, flow_level) AS cell FROM ${rowsOf(statistics)} QUALIFY count(*) OVER (PARTITION BY cell) > 1`,
    )
    .then(() => scratch.count(shared));
  if (lines === 0) return undefined;
  const candidates = candidatesOf(plan);
  const grid = plan.table.grid.table;
  const cellOf = ({ column }: { column: Column }): string => `coalesce(c${column.index}, '')`;
  const { differing } = await scratch.row<{ differing: number[] }>(
    `SELECT [${[...candidates.map((_, at) => `count(*) FILTER (d${at})`), 0].join(', ')}]::DOUBLE[] AS differing FROM (
       SELECT ${[...candidates.map((each, at) => `min(${cellOf(each)}) <> max(${cellOf(each)}) AS d${at}`), 0].join(', ')} FROM ${shared} JOIN ${grid} USING (line) GROUP BY cell)`,
  );
  const telling = candidates
    .map((each, at) => ({ ...each, key: `mark${at}`, cells: differing[at] ?? 0 }))
    .filter(({ cells }) => cells > 0)
    .sort((a, b) => b.cells - a.cells || shareOf(b.column, 'text') - shareOf(a.column, 'text'))
    .slice(0, MAX_MARKS);
  const table = scratch.newName('marks');
  await scratch.run(
    `CREATE TABLE ${table} AS SELECT ${['line', ...telling.map((each) => `${cellOf(each)} AS ${each.key}`)].join(', ')} FROM ${grid} WHERE ${plan.table.isData}`,
  );
  const counts = telling.flatMap((a) => telling.map((b) => `count(DISTINCT (${a.key}, ${b.key}))`));
  const { pairs } = await scratch.row<{ pairs: number[] }>(
    `SELECT [${[...counts, 0].join(', ')}]::DOUBLE[] AS pairs FROM (FROM ${table} LIMIT 100000)`,
  );
  const distinct = (a: number, b: number): number => pairs[a * telling.length + b] ?? 0;
  return {
    table,
    columns: telling.map(({ column, key, role }, at) => ({
      column,
      key,
      isMapped: role !== undefined && !MEASURING.includes(role),
      isCountry: role !== undefined && OF_COUNTRIES.includes(role),
      alike: telling
        .filter((_, other) => other !== at && distinct(at, other) === distinct(at, at))
        .map((other) => other.key),
    })),
    restOf(column) {
      const { role, key = '' } = telling.find((each) => each.column === column) ?? {};
      return { [(role && TEXT_COLUMNS[role]) ?? 'description']: `${textLiteral(REST_OF)} || total.${key}` };
    },
  };
}

export const markedRowsOf = (statistics: Statistics, { table }: Marks): string =>
  `(FROM ${rowsOf(statistics)} JOIN ${table} USING (line))`;
