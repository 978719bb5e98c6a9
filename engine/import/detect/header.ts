import { untyped } from '../read/spool.ts';
import { looksLikeDate } from '../values/dates.ts';
import { looksLikeNumber } from '../values/numbers.ts';
import { squeeze } from '../values/text.ts';
import { namesAnAmount } from './rules.ts';
import { readHeader, saysSomething } from './header-words.ts';
import { layouts } from '../layouts/index.ts';
import { readPeriodHeader } from '../values/period-headers.ts';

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

const MAX_HEADER_ROWS = 3;
const LONGEST_LABEL = 120;
const filled = ({ cells }: Row): string[] => cells.filter(Boolean);
const isDatum = (cell: string): boolean => looksLikeNumber(cell) || looksLikeDate(cell);
const tidy = (cell = ''): string => untyped(cell).replace(/\s+/g, ' ').trim();

function isLabel(cell: string): boolean {
  if (cell.length > LONGEST_LABEL) return false;
  const words = readHeader(cell);
  return saysSomething(words) && words.unknown <= 1;
}

/** Figures may pass for a spreadsheet's dates or for `YYYYMM`, but do not follow each other as periods do. */
function arePeriods(cells: string[]): boolean {
  if (!cells.every((cell) => readPeriodHeader(cell))) return false;
  const bare = cells.filter(
    (cell) =>
      /^[\d.,' ]{5,}$/.test(untyped(cell)) &&
      !/^(19|20)\d\d(\.\d\d?)?$|^\d\d?\.(\d\d?\.)?\d{4}$|^\d{4}\.\d\d?\.\d/.test(untyped(cell)),
  );
  return (
    bare.length !== 1 &&
    bare.every(
      (cell, at) =>
        Math.abs(Number(cell) - Number(bare[at - 1] ?? cell)) <= (cell.length > 6 ? 10_000 : 366) && /^\d+$/.test(cell),
    )
  );
}

const TEXT_SCORE = 1 / 4;

/** How much a row reads like a header, rather than like a title or data. Reading words is slow, so it stops at a row that cannot pass `toBeat`. */
function headerScore(row: Row, wanted: Set<string>, toBeat = -Infinity): number {
  const cells = [...new Set(filled(row))];
  if (cells.length < 2 || cells.length * (1 + TEXT_SCORE) <= toBeat) return -Infinity;
  const { data = [], texts = [] } = Object.groupBy(cells, (cell) => (isDatum(cell) ? 'data' : 'texts'));
  const periods = arePeriods(data) ? data : [];
  const periodScore =
    periods.length !== data.length ? -2 * data.length : periods.length > 1 ? periods.length : -0.1 * data.length;
  if (texts.length + texts.length * TEXT_SCORE + periodScore <= toBeat) return -Infinity;
  const keys = new Set(texts.map(squeeze));
  const isKnown = layouts().some(({ signatures }) =>
    signatures.some((all) => all.length > 2 && all.every((name) => keys.has(squeeze(name)))),
  );
  const labels = texts.filter((cell) => wanted.has(squeeze(cell)) || isLabel(cell) || readPeriodHeader(cell)).length;
  return (isKnown ? texts.length : labels) + texts.length * TEXT_SCORE + periodScore;
}

/** Units or measures under the names, as in a header of merged cells. */
function isSubHeader(row: Row | undefined, above: Row, below: Row[]): row is Row {
  if (!row || below.length === 0) return false;
  const isPeriod = (cell: string): boolean => readPeriodHeader(cell) !== undefined;
  const overNumbers = row.cells.filter(
    (cell, index) => cell && below.some(({ cells }) => looksLikeNumber(cells[index] ?? '')),
  );
  const isScaledUnit = (cell: string): boolean => /^(1[ ,.]?|')?000\s*[^\d\s.,]/.test(cell);
  // Years under "Imports" and "Exports".
  if (!row.cells[0] && filled(row).length > 1 && arePeriods(filled(row)) && !filled(above).some(isPeriod)) return true;
  if (filled(row).some((cell) => isDatum(cell) && !isScaledUnit(cell))) return false;
  // One cell alone at the start, or under several periods, is the label of a block.
  if (filled(row).length === 1 && (row.cells[0] || above.cells.filter(isPeriod).length > 1)) return false;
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

/** Each column's parts, top to bottom. A merged cell has its text in its first column only. */
function partsOf(rows: Row[]): string[][] {
  const carried = rows.map(() => '');
  return (rows[0]?.cells ?? []).map((_, index) => {
    const cells = rows.map((row) => tidy(row.cells[index]));
    const { tags } = readHeader(cells.at(-1) ?? '');
    // A column of codes or countries after the last period is not under it.
    const own = tags.has('code') || tags.has('country') ? 0 : cells.findIndex(Boolean);
    for (const [level, cell] of cells.entries()) if (own < 0 || level >= own) carried[level] = cell;
    return [...new Set(carried)].filter(Boolean);
  });
}

/** A year and its month belong together, whatever row stands between them. */
function labelOf(parts: string[]): string {
  const [first = '', middle = '', last = ''] = parts;
  return (parts.length === 3 && readPeriodHeader(first) && readPeriodHeader(last) ? [middle, first, last] : parts).join(
    ' ',
  );
}

const joined = (rows: Row[]): Row => ({ line: rows[0]?.line ?? 0, cells: partsOf(rows).map(labelOf) });

/** Two columns under one period, where the second has no header or has the `1970.1` that pandas gives a repeated one. */
function withPairs(labels: string[], below: Row[]): string[] {
  const isCopy = (index: number): boolean => {
    const [label = '', before = ''] = [labels[index], labels[index - 1]];
    const hasFigures = below.some(({ cells }) => looksLikeNumber(cells[index] ?? ''));
    return readPeriodHeader(before) !== undefined && (label === `${before}.1` || (!label && hasFigures));
  };
  const copies = labels.flatMap((_, index) => (isCopy(index) ? [index] : []));
  const isRegular = copies.length > 1 && copies.every((index, at) => index === (copies[0] ?? 0) + 2 * at);
  return labels.map((label, index) => (isRegular && copies.includes(index) ? (labels[index - 1] ?? '') : label));
}

/** Whether a row among the data heads another table. */
export function isHeaderOfItsOwn(row: Row, { rows }: Header): boolean {
  const cells = filled(row);
  if (new Set(cells).size < 2 || !arePeriods(cells.filter(isDatum))) return false;
  const periods = cells.filter((cell) => readPeriodHeader(cell));
  // Figures that happen to look like years do not count up.
  const years = periods.filter((cell) => /^\d+$/.test(cell)).map(Number);
  const countsUp = years.every((year, at) => Math.abs(year - (years[at - 1] ?? year)) <= 1);
  const hasCorner = rows.some((own) => filled(own)[0] === cells[0] && !isDatum(cells[0] ?? ''));
  if (years.length > 0) return hasCorner || (countsUp && years.length > 2 && years.length >= cells.length - 2);
  return hasCorner
    ? cells.slice(1).some((cell) => isLabel(cell) || periods.includes(cell))
    : cells.every((cell) => isLabel(cell) || periods.includes(cell)) &&
        cells.filter(isLabel).length > 1 &&
        periods.length !== 1 &&
        cells.some((cell) => namesAnAmount(readHeader(cell)));
}

/** The best row, unless rows of figures stand above it under a header of their own. */
function firstHeader(rows: Row[], wanted: Set<string>): { at: number; score: number } {
  let [at, best] = [0, -Infinity];
  for (const [index, row] of rows.entries()) {
    const score = headerScore(row, wanted, best);
    if (score > best) [at, best] = [index, score];
  }
  if (at === 0) return { at, score: best };
  const scores = rows.slice(0, at + 2).map((row) => headerScore(row, wanted));
  const isData = (row: Row): boolean =>
    filled(row).length > 1 &&
    filled(row).some((cell) => looksLikeNumber(cell)) &&
    !arePeriods(filled(row).filter(isDatum));
  const earlier = scores.findIndex(
    (score, index) =>
      index < at &&
      score >= Math.max(2, best / 3) &&
      !isData(rows[index] ?? { line: 0, cells: [] }) &&
      rows
        .slice(index + 1, Math.min(at, index + 5))
        .some((row) => isData(row) && filled(row).length >= filled(rows[index] ?? row).length),
  );
  if (earlier < 0) return { at, score: best };
  const score = Math.max(...scores.slice(earlier, earlier + 3));
  return { at: scores.indexOf(score, earlier), score };
}

/** Finds the header among a table's first rows. `mapped` are column names that the user gave. */
export function findHeader(rows: Row[], mapped: string[]): Header {
  const { at, score } = firstHeader(rows, new Set(mapped.map(squeeze)));
  const main = rows[at];
  if (!main || score === -Infinity || (filled(main).some(isDatum) && score < 1)) {
    const labels = rows[0]?.cells.map(() => '') ?? [];
    return { line: 0, lastLine: 0, labels, plainLabels: labels, rows: [], titles: [] };
  }

  let [top, end] = [at, at + 1];
  const own = (): Row[] => rows.slice(top, end);
  // Above two rows of header, a third is more often a title, unless the columns cannot do without it.
  const repeats = (from: number): number => {
    const labels = filled(joined(rows.slice(from, end)));
    return labels.length - new Set(labels).size;
  };
  const tellsApart = (): boolean =>
    filled(rows[top - 1] ?? main).every(
      (cell) =>
        cell.length <= 24 && (isLabel(cell) || Boolean(readPeriodHeader(cell)) || repeats(top - 1) < repeats(top)),
    );
  while (end - top < MAX_HEADER_ROWS && isSubHeader(rows[end], joined(own()), rows.slice(end + 1, end + 11))) end++;
  while (end - top < MAX_HEADER_ROWS && isGroupRow(rows[top - 1], joined(own())) && (end - top === 1 || tellsApart()))
    top--;
  const labels = withPairs(joined(own()).cells, rows.slice(end, end + 10));
  return {
    line: main.line,
    lastLine: rows[end - 1]?.line ?? main.line,
    labels,
    plainLabels: main.cells.map((cell, index) => tidy(cell) || (labels[index] ?? '')),
    rows: own(),
    titles: rows.slice(0, top).map((row) => [...new Set(filled(row).map((cell) => tidy(cell)))].join(' ')),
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
