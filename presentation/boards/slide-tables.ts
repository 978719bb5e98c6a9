import { BOLD, emsOf, SLIDE, type Page, type SetTable } from '../../contract/analysis/boards/index.ts';
import { formatValue, type Table } from '../../contract/analysis/indicators/table.ts';
import type { Locale } from '../../contract/core/messages.ts';
import { shortened } from '../chart/index.ts';
import { formatNumber } from '../words/format.ts';
import { I18N } from '../words/i18n.ts';

export const BODY_WIDTH = SLIDE.width - 2 * SLIDE.margin;
const [PADDING, WIDEST_TEXT, LINE, ROW_PADDING] = [14, 290, 13.5, 8];
const [MOST_DOWN, MOST_ACROSS] = [3, 3];

type Row = SetTable['rows'][number];

/** How many lines a text takes. A line loses some room where it breaks. */
export const linesOf = (text: string, points: number, width: number): number => {
  const lines = (emsOf(text) * points) / width;
  return lines <= 1 ? 1 : Math.ceil(lines * 1.1);
};

/** Text stands off from the figures before it. */
const indentOf = ({ columns }: Table, index: number): number =>
  columns[index]?.kind === 'text' && (columns[index - 1]?.kind ?? 'text') !== 'text' ? 12 : 0;

/** No cents on thousands. */
function textsOf({ columns, rows }: Table): string[][] {
  const kinds = columns.map(({ kind }, index) => {
    const isLarge = rows.some(({ cells }) => Math.abs(Number(cells[index])) >= 10_000);
    return isLarge && (kind === 'money' || kind === 'gain') ? ('whole' as const) : kind;
  });
  return rows.map(({ cells }) =>
    kinds.map((kind, index) => {
      const cell = cells[index];
      if (kind !== 'whole') return shortened(formatValue(cell, kind), 400);
      const sign = columns[index]?.kind === 'gain' && Number(cell) > 0 ? '+' : '';
      return sign + formatValue(cell, 'count');
    }),
  );
}

/** The columns of each slide across. The leading names are repeated. */
function columnGroups({ columns }: Table, widths: number[]): number[][] {
  const names = [...columns.keys()].slice(
    0,
    Math.min(
      3,
      Math.max(
        0,
        columns.findIndex(({ kind }) => kind !== 'text'),
      ),
    ),
  );
  while (names.reduce((sum, index) => sum + (widths[index] ?? 0), 0) > BODY_WIDTH * 0.7) names.pop();
  const groups = [[...names]];
  for (const index of [...columns.keys()].slice(names.length)) {
    const group = groups.at(-1) ?? [];
    if ([...group, index].reduce((sum, one) => sum + (widths[one] ?? 0), 0) <= BODY_WIDTH) group.push(index);
    else groups.push([...names, index]);
  }
  return groups;
}

function setTable(
  table: Table,
  texts: string[][],
  sums: number,
  group: number[],
  natural: number[],
  points: number,
): SetTable {
  const spare = BODY_WIDTH - group.reduce((sum, index) => sum + (natural[index] ?? 0), 0);
  const columns = group.map((index) => ({
    width: (natural[index] ?? 0) + spare / group.length,
    isNumber: table.columns[index]?.kind !== 'text',
    indent: indentOf(table, index),
  }));
  const rowOf = (all: string[], role: Row['role']): Row => {
    const cells = group.map((index) => all[index] ?? '');
    const lines = cells.map((cell, place) =>
      linesOf(
        cell,
        points * (role === 'row' ? 1 : BOLD),
        (columns[place]?.width ?? 0) - (columns[place]?.indent ?? 0) - PADDING + 1,
      ),
    );
    return { cells, role, height: Math.max(...lines) * LINE + ROW_PADDING };
  };
  const rows = texts.map((cells, index) => rowOf(cells, index < texts.length - sums ? 'row' : 'sum'));
  return {
    points,
    columns,
    rows: [
      rowOf(
        table.columns.map(({ header }) => header),
        'header',
      ),
      ...rows,
    ],
  };
}

const heightOf = (rows: Row[]): number => rows.reduce((sum, { height }) => sum + height, 0);

/** A table that fits a few slides goes on over them. A longer one shows its first rows and its total. */
function paged({ rows: [header, ...rows], ...look }: SetTable, room: number): { parts: SetTable[]; shown?: number } {
  const head = header ? [header] : [];
  const split = (all: Row[], height: number): Row[][] => {
    const parts: Row[][] = [[]];
    for (const row of all) {
      const part = parts.at(-1) ?? [];
      if (part.length === 0 || heightOf([...head, ...part, row]) <= height) part.push(row);
      else parts.push([row]);
    }
    return parts;
  };
  const whole = split(rows, room);
  if (whole.length <= MOST_DOWN) {
    // Evenly, so that no slide is left with a row or two.
    const even = split(rows, Math.min(room, heightOf(rows) / whole.length + heightOf(head) + LINE + ROW_PADDING));
    return {
      parts: (even.length === whole.length ? even : whole).map((part) => ({ ...look, rows: [...head, ...part] })),
    };
  }
  const total = rows.slice(-1).filter(({ role }) => role === 'sum');
  const [first = []] = split(rows, room - heightOf(total));
  return { parts: [{ ...look, rows: [...head, ...first, ...total] }], shown: first.length };
}

/** A page's table as that of one slide or several, each with a note of what it leaves out. */
export function tablesOf(
  table: Table,
  { sums, rowCount = 0 }: Page,
  room: number,
  locale: Locale,
): { table: SetTable; notes: string[] }[] {
  const { t } = I18N[locale];
  const texts = textsOf(table);
  const widthsAt = (size: number): number[] =>
    table.columns.map(({ header, kind }, index) => {
      const longestWord = Math.max(...header.split(' ').map((word) => Math.min(emsOf(word), 8)));
      const cells = texts.map((row, place) => emsOf(row[index] ?? '') * (place < texts.length - sums ? 1 : BOLD));
      const ems = cells.reduce((most, own) => Math.max(most, own), Math.max(longestWord, emsOf(header) / 2.4) * BOLD);
      return Math.min(ems * size + PADDING + indentOf(table, index), kind === 'text' ? WIDEST_TEXT : BODY_WIDTH / 4);
    });
  const points = [11, 10, 9].find((size) => columnGroups(table, widthsAt(size)).length === 1) ?? 10;
  const widths = widthsAt(points);
  const groups = columnGroups(table, widths);
  const shownColumns = new Set(groups.slice(0, MOST_ACROSS).flat()).size;
  const rows = Math.max(rowCount, table.rows.length - sums);
  return groups.slice(0, MOST_ACROSS).flatMap((group) => {
    const { parts, shown = table.rows.length - sums } = paged(
      setTable(table, texts, sums, group, widths, points),
      room,
    );
    const notes = [
      ...(shown < rows ? [t('documents.firstRows', { shown, rows: formatNumber(rows) })] : []),
      ...(groups.length > MOST_ACROSS
        ? [t('documents.firstColumns', { shown: shownColumns, columns: widths.length })]
        : []),
    ];
    return parts.map((part) => ({ table: part, notes }));
  });
}
