import { deepStrictEqual } from 'node:assert';
import type { Dimension } from '../../contract/trade/fields.ts';
import { pivotLayoutSchema } from '../../contract/trade/pivot.ts';
import type { Filter, Measure } from '../../contract/trade/query.ts';
import type { FieldRef } from '../../contract/trade/field-refs.ts';

export type Table = (string | number | null | undefined)[][];

export interface Grouping {
  by?: (Dimension | FieldRef)[];
  top?: number;
  compare?: 'previousYear';
  measures?: Measure[];
  /** Ranks by this alone, where weight would otherwise break ties. */
  largest?: 'valueUsd';
  /** They stand for `description`. A record counts under each that it has. */
  keywords?: string[];
}

export interface Page {
  by: 'date' | 'valueUsd' | 'importer';
  direction: 'asc' | 'desc';
  offset: number;
}

/**
 * The questions that views ask. Portolan and a baseline each answer them, with tables that must be equal. `months` are
 * those that the caller holds of the selection: a baseline is told them, and Portolan has to find them out.
 */
export interface Asker {
  selection(filter: Filter): Promise<Table>;
  /** Each row starts with its keys. Largest first, or in order of time. */
  groups(filter: Filter, grouping: Grouping): Promise<Table>;
  products(filter: Filter): Promise<Table>;
  page(filter: Filter, page: Page): Promise<Table>;
  companies(filter: Filter, typed: string): Promise<Table>;
  /** Their figures, and then those that an HS revision began or ended. */
  subheadings(filter: Filter, months: string[]): Promise<Table>;
  /** Figures by the first suggested words, of the records that have none, and of all. Then the suggestions. */
  keywords(filter: Filter): Promise<[words: Table, others: Table, total: Table, suggested: Table]>;
  /** Value by partner and year, with a row for each cell. */
  pivot(filter: Filter): Promise<Table>;
  /** Exports against imports: the total, and then each group. */
  balance(filter: Filter, by: Dimension): Promise<Table>;
  /** The best sellers to buy from, by the default weights. */
  candidates(filter: Filter, months: string[]): Promise<Table>;
  /** The effects behind the last year's change. Then the yearly growth and the extreme seasons, as printed. */
  trendPanels(filter: Filter, months: string[]): Promise<Table>;
  /** The buyers' number and concentration. Then how many came, returned, left and stayed, and the largest of each. */
  buyerPanels(filter: Filter): Promise<Table>;
  /** The facts, and then each section's table. Figures that stand only in its sentences follow a table, as printed. */
  report(filter: Filter, months: string[]): Promise<Table[]>;
}

export const UNITS = ['pcs', 'kg', 'm', 'l'];
export const PAGE_ROWS = 200;
export const SUGGESTIONS = 8;
export const BALANCE_ROWS = 1500;
export const CANDIDATES = 50;
export const TURNOVER_ROWS = 100;
export const PIVOT = pivotLayoutSchema.parse({ down: ['partner'], across: ['year'] });
/** The fields of which both sides count the records that state them. */
export const STATED = [
  ...['reporter', 'partner', 'hs', 'product', 'description', 'importer', 'exporter', 'manufacturer', 'port'],
  ...['foreignPort', 'originPlace', 'transport', 'tradeMode', 'incoterm', 'unit', 'valueBasis', 'reference'],
] as Dimension[];

export const isOverTime = ({ by = [] }: Grouping): boolean =>
  by.some((field) => field === 'month' || field === 'quarter');

/** As a chart chooses it. Five years of quarters fit every chart. */
export const grainOf = (months: string[], maxSteps: number): 'month' | 'quarter' =>
  months.length > maxSteps ? 'quarter' : 'month';

/** Sums are equal to the cent. Quartiles are not exact, and are compared to 12 digits. */
export function checkEqual(ours: Table[], baseline: Table[]): void {
  const rounded = (cell: Table[number][number]) =>
    typeof cell === 'number' && Math.abs(cell) < 1e6 ? Number(cell.toPrecision(12)) : (cell ?? null);
  const [a, b] = [ours, baseline].map((tables) => tables.map((table) => table.map((row) => row.map(rounded))));
  if (!a?.[0]?.length) throw new Error('A question of the benchmark has no answer');
  deepStrictEqual(a, b);
}
