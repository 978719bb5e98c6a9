import { textLiteral } from '../../duckdb/index.ts';
import { cellNames } from '../read/spool.ts';
import type { Scratch } from '../scratch.ts';
import { looksLikeDate } from '../values/dates.ts';
import { looksLikeNumber } from '../values/numbers.ts';
import { labelRows, textOf, withBlockColumns } from './blocks.ts';
import { isHeaderOfItsOwn, type Row } from './header.ts';
import { isNote } from './note-signs.ts';
import { notesOf, notesWithin, type Notes } from './notes.ts';
import {
  describeTable,
  profileTable,
  readRows,
  type Column,
  type Finding,
  type Table,
  type TableSource,
} from './table.ts';
import { shareOf } from './value-kinds.ts';

/** Reports that stack blocks are made to be read by people. Larger tables are not searched for them. */
const MAX_STACKED_CELLS = 2_000_000;
const MAX_TABLES = 200;
const NO_FIGURE = /\p{L}{3}|^(19|20)\d\d/u;
const CORNER_WIDTH = 3;

const hasFigure = ({ cells }: Row): boolean =>
  new Set(cells.filter(Boolean)).size > 1 && cells.some((cell) => looksLikeNumber(cell) && !looksLikeDate(cell));

/** A row may head another table only if it has `NO_FIGURE` among the `figures`, or begins as the header does. */
const signsOfHeader = ({ header, columns }: Table): { figures: Column[]; corner: string[] } => ({
  figures: columns.filter((column) => shareOf(column, 'number') >= 0.5).slice(-2),
  corner: header.rows.flatMap(({ cells }) => cells.filter(Boolean).slice(0, 1)),
});

/** The line at which another table begins, with the titles above its header. */
async function nextTableAt(scratch: Scratch, table: Table, labels: Row[]): Promise<number | undefined> {
  const { grid, header, isData } = table;
  const { figures, corner } = signsOfHeader(table);
  if (figures.length === 0 || header.line === 0) return undefined;
  const isNoFigure = figures
    .map(({ index }) => `regexp_matches(c${index}, ${textLiteral(NO_FIGURE.source)})`)
    .join(' OR ');
  const hasCorner = `list_has_any([${cellNames(Math.min(CORNER_WIDTH, grid.width)).join(', ')}], [${corner.map(textLiteral).join(', ')}]::VARCHAR[])`;
  const rows = await readRows(scratch, grid, `${isData} AND (${isNoFigure} OR ${hasCorner})`, 2000);
  const isLabel = new Set(labels.map(({ line }) => line));
  const found = rows.find((row) => row.line > (table.preview[0]?.line ?? 0) && isHeaderOfItsOwn(row, header));
  if (!found) return undefined;
  const before = await readRows(
    scratch,
    grid,
    `${isData} AND line BETWEEN ${found.line - 12} AND ${found.line - 1}`,
    12,
  );
  const lastOfData = before.findLastIndex((row) => !isLabel.has(row.line) && hasFigure(row));
  const start = before[lastOfData + 1]?.line ?? found.line;
  return start > (table.preview[0]?.line ?? 0) && lastOfData >= 0 ? start : undefined;
}

/** Whether `tablesIn` would find none of these rows to be a note, a block's label or a header. */
export function areAllData(table: Table, rows: Row[]): boolean {
  const { header } = table;
  const { figures, corner } = signsOfHeader(table);
  const mayBeLabel = ({ cells }: Row): boolean => new Set(cells.filter(Boolean)).size <= 2;
  const mayRepeat = ({ cells }: Row): boolean =>
    header.rows.some((own) => {
      const second = own.cells.findIndex((cell, index) => cell && index > 0);
      return second < 0 || cells[second] === own.cells[second];
    });
  const mayHead = ({ cells }: Row): boolean =>
    figures.some(({ index }) => NO_FIGURE.test(cells[index] ?? '')) ||
    cells.slice(0, CORNER_WIDTH).some((cell) => corner.includes(cell));
  return (
    !rows.slice(-1).some(isNote) &&
    !rows.some((row) => mayBeLabel(row) || mayRepeat(row) || (mayHead(row) && isHeaderOfItsOwn(row, header)))
  );
}

/** Describes the columns without the notes' cells, of which a few would outweigh those of a short table. */
async function withoutCellsOf(scratch: Scratch, table: Table, notes: Row[]): Promise<Table> {
  if (notes.length === 0) return table;
  const { header, isData, layout, rows } = table;
  const isNoNote = `${isData} AND line NOT IN (${notes.map(({ line }) => line).join(', ')})`;
  return { ...(await describeTable(scratch, table, header, isNoNote, layout)), isData, rows };
}

/** The tables of one sheet, top to bottom. Labels of blocks have become columns. */
export async function tablesIn(scratch: Scratch, source: TableSource, finding: Finding): Promise<Table[]> {
  const tables: Table[] = [];
  let notes: Notes | undefined;
  for (let from: number | undefined = 0; from !== undefined;) {
    let table = await profileTable(scratch, source, { ...finding, from });
    const isReport =
      !['parquet', 'json'].includes(source.book.format) && !table.layout?.verbatim && !table.layout?.closed;
    notes ??= isReport ? await notesOf(scratch, table) : { rows: [], numbered: [], doubtful: [] };
    const maySplit = isReport && table.rows * table.grid.width <= MAX_STACKED_CELLS;
    const firstNote = notes.rows[0]?.line ?? Infinity;
    const labels = maySplit ? (await labelRows(scratch, table)).filter(({ line }) => line < firstNote) : [];
    const next: number | undefined =
      maySplit && tables.length < MAX_TABLES ? await nextTableAt(scratch, table, labels) : undefined;
    if (next !== undefined) table = await profileTable(scratch, source, { ...finding, from, to: next });
    const own = labels.filter(({ line }) => line < (next ?? Infinity));
    const isAlone = from === 0 && next === undefined;
    const ownNotes = [
      isAlone ? notes : await notesOf(scratch, table),
      ...(maySplit ? await notesWithin(scratch, table, own) : []),
    ];
    const [numbered = [], doubtful = []] = (['numbered', 'doubtful'] as const).map((kind) => [
      ...new Map(ownNotes.flatMap((each) => each[kind]).map((row) => [row.line, row])).values(),
    ]);
    const blocks = own.length > 0 ? await withBlockColumns(scratch, table, own) : undefined;
    if (blocks)
      table = await describeTable(scratch, { ...source, grid: blocks.grid }, blocks.header, 'true', table.layout);
    // The sheet's own titles hold for the tables below too.
    const titles = tables[0]?.header.titles.slice(0, -1) ?? [];
    tables.push({
      ...(await withoutCellsOf(scratch, table, numbered)),
      notes: [...new Set([...numbered, ...notes.rows].map(textOf)), ...titles],
      numberedNotes: numbered.map(({ line }) => line),
      doubtfulNotes: doubtful,
    });
    from = next;
  }
  return tables.filter(({ rows }) => rows > 0).map((table) => ({ ...table, isStacked: tables.length > 1 }));
}

/** The text of a sheet that holds no figures, such as "About" or "Notes". */
export async function linesAbout(scratch: Scratch, { grid }: TableSource): Promise<string[]> {
  const rows = await readRows(scratch, grid, 'true', 200);
  return rows.filter(hasFigure).length < rows.length * 0.3
    ? rows.map(({ cells }) => [...new Set(cells.filter(Boolean))].join(': '))
    : [];
}
