import { untyped } from '../read/spool.ts';
import { looksLikeDate } from '../values/dates.ts';
import { looksLikeNumber } from '../values/numbers.ts';
import { squeeze } from '../values/text.ts';
import { readHeader, saysSomething } from './header-words.ts';
import { LAYOUTS } from './layouts.ts';
import { readPeriodHeader } from './period-headers.ts';

export interface Row {
  line: number;
  /** As wide as the grid. An empty cell is the empty text. */
  cells: string[];
}

export interface Header {
  /** 0 where the file has none. */
  line: number;
  /** The data begins below it. */
  lastLine: number;
  /** Each column's header, with its group or unit where those have a row of their own. */
  labels: string[];
  /** The same without group or unit. */
  plainLabels: string[];
  /** The header's own rows, to know them when they come again. */
  rows: Row[];
  titles: string[];
}

const LONGEST_LABEL = 120;
const filled = ({ cells }: Row): string[] => cells.filter(Boolean);
const isDatum = (cell: string): boolean => looksLikeNumber(cell) || looksLikeDate(cell);
const tidy = (cell = ''): string => untyped(cell).replace(/\s+/g, ' ').trim();

function isLabel(cell: string): boolean {
  if (cell.length > LONGEST_LABEL) return false;
  const words = readHeader(cell);
  return saysSomething(words) && words.unknown <= 1;
}

/** How much a row reads like a header, rather than like a title or data. */
function headerScore(row: Row, wanted: Set<string>): number {
  const cells = [...new Set(filled(row))];
  const data = cells.filter(isDatum);
  const periods = data.filter((cell) => readPeriodHeader(cell));
  const texts = cells.filter((cell) => !isDatum(cell));
  const keys = new Set(texts.map(squeeze));
  const isKnown = LAYOUTS.some(({ signatures }) =>
    signatures.some((all) => all.every((name) => keys.has(squeeze(name)))),
  );
  const labels = texts.filter((cell) => wanted.has(squeeze(cell)) || isLabel(cell) || readPeriodHeader(cell)).length;
  const periodScore = periods.length === data.length && periods.length > 1 ? periods.length : -2 * data.length;
  return cells.length < 2 ? -Infinity : (isKnown ? texts.length : labels) + texts.length / 4 + periodScore;
}

/** Units or measures under the names, as in a header of merged cells. */
function isSubHeader(row: Row | undefined, below: Row[]): row is Row {
  if (!row || below.length === 0) return false;
  const isPeriod = (cell: string): boolean => readPeriodHeader(cell) !== undefined;
  const overNumbers = row.cells.filter(
    (cell, index) => cell && below.some(({ cells }) => looksLikeNumber(cells[index] ?? '')),
  );
  const isScaledUnit = (cell: string): boolean => /^1[ ,.]?000\s*[^\d\s.,]/.test(cell);
  if (filled(row).some((cell) => isDatum(cell) && !isScaledUnit(cell))) return false;
  return overNumbers.some((cell) => isLabel(cell) || isPeriod(cell) || /^[([].*[)\]]$/.test(cell));
}

/** Names of groups over a row that is incomplete without them. */
function isGroupRow(upper: Row | undefined, lower: Row): upper is Row {
  if (upper?.line !== lower.line - 1 || filled(upper).length < (upper.cells[0] ? 2 : 1)) return false;
  const names = filled(lower);
  const repeats = new Set(names).size < names.length;
  const onlyMonths = names.filter((cell) => readPeriodHeader(cell)?.isMonthOnly).length > 1;
  const fillsGap = upper.cells.some((cell, index) => cell && !lower.cells[index]) && !upper.cells[0]?.endsWith(':');
  return (fillsGap && filled(upper).length > 1) || repeats || (onlyMonths && filled(upper).some(looksLikeDate));
}

function joined(upper: Row, lower: Row): string[] {
  let group = '';
  return lower.cells.map((cell, index) => {
    // A merged cell has its text in its first column only.
    group = tidy(upper.cells[index]) || (cell ? group : '');
    return [...new Set([group, tidy(cell)])].filter(Boolean).join(' ');
  });
}

/** Finds the header among a table's first rows. `mapped` are column names that the user gave. */
export function findHeader(rows: Row[], mapped: string[]): Header {
  const wanted = new Set(mapped.map(squeeze));
  const scores = rows.map((row) => headerScore(row, wanted));
  const best = Math.max(...scores);
  const at = scores.indexOf(best);
  const main = rows[at];
  const isAmongData = (row: Row): boolean => filled(row).some(isDatum) && best < 1;
  if (!main || best === -Infinity || isAmongData(main)) {
    const labels = rows[0]?.cells.map(() => '') ?? [];
    return { line: 0, lastLine: 0, labels, plainLabels: labels, rows: [], titles: [] };
  }

  const [above, below] = [rows[at - 1], rows[at + 1]];
  const hasSubHeader = isSubHeader(below, rows.slice(at + 2, at + 12));
  const pair = hasSubHeader ? ([main, below] as const) : isGroupRow(above, main) ? ([above, main] as const) : undefined;
  const own = pair ? [...pair] : [main];
  const labels = pair ? joined(...pair) : main.cells.map((cell) => tidy(cell));
  return {
    line: main.line,
    lastLine: own.at(-1)?.line ?? main.line,
    labels,
    plainLabels: main.cells.map((cell, index) => tidy(cell) || (labels[index] ?? '')),
    rows: own,
    titles: rows
      .slice(0, at)
      .filter((row) => !own.includes(row))
      .map((row) =>
        filled(row)
          .map((cell) => tidy(cell))
          .join(' '),
      ),
  };
}

export function uniqueNames(labels: string[]): string[] {
  const taken = new Set<string>();
  return labels.map((label, index) => {
    const base = label || `Column ${index + 1}`;
    let name = base;
    for (let copy = 2; taken.has(name); copy++) name = `${base} (${copy})`;
    taken.add(name);
    return name;
  });
}
