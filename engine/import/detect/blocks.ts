import { cellNames, untyped, type Grid } from '../read/spool.ts';
import type { Scratch } from '../scratch.ts';
import { looksLikeNumber } from '../values/numbers.ts';
import { flowIn } from './amounts.ts';
import { readHeader } from './header-words.ts';
import type { Header, Row } from './header.ts';
import { readPeriodHeader } from '../values/period-headers.ts';
import { readRows, type Table } from './table.ts';
import { measureIn, statementsIn } from './statements.ts';
import { shareOf } from './value-kinds.ts';

/* A line of text among the rows may be the label of a block: "Imports", "2023", "Value in 1000 USD", "Coffee". */

const MAX_LABELS = 5000;
const LONGEST_LABEL = 200;

export const textOf = ({ cells }: Row): string => [...new Set(cells.filter(Boolean))].map(untyped).join(' ');

const isPlain = (text: string, leeway = 0): boolean => {
  const { unknown, tags } = readHeader(text);
  return unknown <= leeway && !tags.has('country');
};

/** What a line says of all the rows that it heads. */
export const SAID = {
  Flow(line: string): string | undefined {
    const words = readHeader(readPeriodHeader(line)?.rest ?? line);
    return words.unknown <= 2 && !words.tags.has('other') ? flowIn(words) : undefined;
  },
  Period(line: string): string | undefined {
    const found = readPeriodHeader(line.replace(/[:：]/g, ' '));
    return found && !found.isMonthOnly && isPlain(found.rest) ? found.period : undefined;
  },
  Measure(line: string): string | undefined {
    const { tags, unknown } = readHeader(line);
    const isNamed = unknown === 0 && (['value', 'weight', 'quantity', 'other'] as const).some((tag) => tags.has(tag));
    return isNamed || measureIn([line]) !== undefined || statementsIn(line).length > 0 ? line : undefined;
  },
};

/** The lines with text and no figure. */
export async function labelRows(scratch: Scratch, { grid, columns, isData }: Table): Promise<Row[]> {
  const figures = columns.filter((column) => shareOf(column, 'number') >= 0.5);
  if (figures.length === 0) return [];
  const cells = `[${cellNames(grid.width).join(', ')}]`;
  const rows = await readRows(scratch, grid, `${isData} AND len(list_distinct(${cells})) <= 2`, MAX_LABELS);
  return rows.filter((row) => {
    const [first = '', ...others] = [...new Set(row.cells.filter(Boolean))];
    const isPeriod =
      others.length === 0 &&
      SAID.Period(first) !== undefined &&
      !figures.some(({ index }) => index > 0 && row.cells[index]);
    return (
      textOf(row).length <= LONGEST_LABEL &&
      (isPeriod || (/\p{L}/u.test(first) && ![first, ...others].some(looksLikeNumber)))
    );
  });
}

/** Whether the same names come again under the next label, so that only the labels tell the rows apart. */
async function repeatsKeys(scratch: Scratch, table: Table, labels: Row[]): Promise<boolean> {
  const keys = table.columns
    .filter((column) => !column.isEmpty && !readPeriodHeader(column.label))
    .filter(
      (column) => shareOf(column, 'number') < 0.5 || shareOf(column, 'date') >= 0.8 || column.words.tags.has('hs'),
    );
  if (keys.length === 0) return false;
  const lines = labels.map(({ line }) => line);
  const { repeated, rows } = await scratch.row<{ repeated: number; rows: number }>(
    `SELECT coalesce(sum(rows) FILTER (blocks > 1), 0)::DOUBLE AS repeated, coalesce(sum(rows), 0)::DOUBLE AS rows FROM (
       SELECT count(*) AS rows, count(DISTINCT coalesce(label, 0)) AS blocks
       FROM (FROM ${table.grid.table} WHERE ${table.isData} AND line NOT IN (${lines.join(', ')}))
       ASOF LEFT JOIN (SELECT unnest([${lines.join(', ')}]) AS label) ON line > label
       GROUP BY ${keys.map(({ index }) => `c${index}`).join(', ')})`,
  );
  return repeated > rows * 0.3;
}

/** Copies the table without its labels' lines, and with a further column for each thing that they say. */
export async function withBlockColumns(
  scratch: Scratch,
  table: Table,
  labels: Row[],
): Promise<{ grid: Grid; header: Header } | undefined> {
  const { grid, header } = table;
  const titles = [...header.titles];
  const said = new Map<string, Map<number, string>>();
  const spent = new Set<Row>();
  const firstLine = table.preview[0]?.line;
  for (const [name, read] of Object.entries(SAID)) {
    const saying = labels.filter((row) => read(textOf(row)) !== undefined);
    if (saying.length === 0) continue;
    const cells = new Map(saying.map((row) => [row.line, read(textOf(row)) ?? '']));
    // The first block's label may stand above the header.
    const title =
      saying[0]?.line === firstLine ? undefined : header.titles.findLast((line) => read(line) !== undefined);
    if (title !== undefined) {
      cells.set(0, read(title) ?? '');
      if (name === 'Measure' && titles.includes(title)) titles.splice(titles.lastIndexOf(title), 1);
    }
    said.set(name, cells);
    for (const row of saying) spent.add(row);
  }
  const others = labels.filter(
    (row) => !spent.has(row) || !isPlain(readPeriodHeader(textOf(row))?.rest ?? textOf(row)),
  );
  if (others.length > 0 && (await repeatsKeys(scratch, table, others))) {
    const first = others[0]?.line === firstLine ? [] : header.titles.slice(-1).map((title) => [0, title] as const);
    said.set('Block', new Map([...first, ...others.map((row) => [row.line, textOf(row)] as const)]));
    for (const row of others) spent.add(row);
  }
  if (said.size === 0) return undefined;

  const width = table.columns.length;
  const [joins, added]: [string[], string[]] = [[], []];
  for (const cells of said.values()) {
    const list = await scratch.tableOf({ start: 'INTEGER', cell: 'VARCHAR' }, cells);
    joins.push(`ASOF LEFT JOIN ${list} ON line > ${list}.start`);
    added.push(`${list}.cell AS c${width + added.length}`);
  }
  const copy = scratch.newName('grid');
  await scratch.run(
    `CREATE TABLE ${copy} AS SELECT line, ${[...cellNames(width), ...added].join(', ')} FROM ${grid.table} ${joins.join(' ')}
     WHERE ${table.isData} AND line NOT IN (${[...spent].map(({ line }) => line).join(', ')}) ORDER BY line`,
  );
  const named = (own: string[]): string[] => [
    ...Array.from({ length: width }, (_, index) => own[index] ?? ''),
    ...said.keys(),
  ];
  return {
    grid: { ...grid, table: copy, width: width + said.size },
    header: { ...header, titles, rows: [], labels: named(header.labels), plainLabels: header.plainLabels },
  };
}
