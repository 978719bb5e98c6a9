import { z } from 'zod';
import type { Locale } from '../../core/messages.ts';
import { MIN_COVERAGE } from '../../trade/figures.ts';
import { filterSchema } from '../../trade/query.ts';
import { roleSchema } from './questions.ts';

/** `gain` is money with a sign, `growth` a share with one, `points` and `move` other numbers with one, and `index` a ratio near 1. */
const kindSchema = z.enum([
  'text',
  'count',
  'money',
  'gain',
  'amount',
  'price',
  'share',
  'growth',
  'points',
  'move',
  'index',
]);
export type Kind = z.infer<typeof kindSchema>;

const valueSchema = z.union([z.string(), z.number(), z.null()]);
export type Value = z.infer<typeof valueSchema>;

/** A table in words, the same on screen, on paper, in a file and in a terminal. */
export const tableSchema = z.object({
  columns: z.array(z.object({ name: z.string(), header: z.string(), kind: kindSchema })),
  rows: z.array(
    z.object({
      cells: z.array(valueSchema),
      /** By column: the records behind its cell. */
      records: z.record(z.string(), filterSchema),
      /** The company that the first cell names. */
      company: z.object({ name: z.string(), as: roleSchema }).optional(),
    }),
  ),
});
export type Table = z.infer<typeof tableSchema>;
export type TableRow = Table['rows'][number];

export const factSchema = z.object({ label: z.string(), kind: kindSchema, value: valueSchema });
export type Fact = z.infer<typeof factSchema>;

export type ColumnOf<Row> = [name: string, header: string, kind: Kind, read: (row: Row) => Value];

export function tableOf<Row>(
  rows: readonly Row[],
  columns: ColumnOf<Row>[],
  linksOf: (row: Row) => Omit<TableRow, 'cells'> = () => ({ records: {} }),
): Table {
  return {
    columns: columns.map(([name, header, kind]) => ({ name, header, kind })),
    rows: rows.map((row) => ({ cells: columns.map(([, , , read]) => read(row)), ...linksOf(row) })),
  };
}

const decimals = (count: number) => ({ minimumFractionDigits: count, maximumFractionDigits: count });

function optionsFor(kind: Kind, size: number): Intl.NumberFormatOptions {
  if (kind === 'share' || kind === 'growth') return { style: 'percent', ...decimals(size >= 10 ? 0 : 1) };
  if (kind === 'price')
    return size > 0 && size < 0.001 ? { maximumSignificantDigits: 2 } : decimals(size > 0 && size < 1 ? 4 : 2);
  if (kind === 'amount')
    return size < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: size < 100 ? 2 : 0 };
  return decimals(kind === 'count' || kind === 'move' ? 0 : kind === 'points' ? 1 : 2);
}

const formats = new Map<string, Intl.NumberFormat>();

/** `compact` shortens large amounts as the language does: 1.23M, 123万. What is not known is a dash. */
export function formatValue(value: Value | undefined, kind: Kind, compact?: Locale): string {
  if (typeof value === 'string') return value;
  if (value === null || value === undefined || !Number.isFinite(value)) return '–';
  const isShortened = compact && ['money', 'gain', 'amount'].includes(kind) && Math.abs(value) >= 10_000;
  const options: Intl.NumberFormatOptions = {
    signDisplay: ['gain', 'growth', 'points', 'move'].includes(kind) ? 'exceptZero' : 'negative',
    ...(isShortened ? { notation: 'compact', maximumSignificantDigits: 4 } : optionsFor(kind, Math.abs(value))),
  };
  const key = JSON.stringify([compact, options]);
  const format = formats.get(key) ?? new Intl.NumberFormat(compact ?? 'en', options);
  formats.set(key, format);
  return format.format(value);
}

/** From this size on, money is shown without its cents. */
export const CENTS_BELOW = 1_000_000;

/** As a screen shows it. `largest` is the largest of its column, so that the column's digits line up. */
export function formatBrief(value: Value | undefined, kind: Kind, largest = 0): string {
  const isMoney = typeof value === 'number' && (kind === 'money' || kind === 'gain');
  if (!isMoney || Math.max(Math.abs(value), largest) < CENTS_BELOW) return formatValue(value, kind);
  return (kind === 'gain' && value > 0 ? '+' : '') + formatValue(value, 'amount');
}

/** The size of the largest figure in each column. */
export const largestOf = ({ columns, rows }: Table): number[] =>
  columns.map((_, place) => rows.reduce((most, { cells }) => Math.max(most, Math.abs(Number(cells[place])) || 0), 0));

/** A sliver does not read as none, nor a share just under the least as enough. */
export function formatCoverage(share: number | null): string {
  return share && share < 0.001
    ? '< 0.1%'
    : formatValue(share && share < MIN_COVERAGE ? Math.min(share, MIN_COVERAGE - 0.001) : share, 'share');
}
