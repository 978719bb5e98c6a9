import type { Message } from '../../../../contract/core/messages.ts';
import type { FieldOrigin, FileOptions, FileQuestion, ImportField } from '../../../../contract/imports/index.ts';
import type { Flow } from '../../../../contract/trade/fields.ts';
import type { Layout } from './layouts.ts';
import type { Role } from './rules.ts';
import type { Column, Table } from './table.ts';

export const AMOUNT_ROLES = [
  'valueUsd',
  'exportValueUsd',
  'value',
  'exportValue',
  'weightKg',
  'grossWeight',
  'quantity',
  'secondQuantity',
] as const satisfies Role[];
export type AmountRole = (typeof AMOUNT_ROLES)[number];

/** A column, or one value for every row. */
export interface Source {
  column?: Column;
  constant?: string;
  origin: FieldOrigin;
}

export interface Amount {
  column: Column;
  origin: FieldOrigin;
  scale: number;
  /** What its header says. */
  currency?: string;
  basis?: 'CIF' | 'FOB';
  unit?: string;
}

/** The amounts that make one record of a row. A table with periods or flows across its columns has several. */
export interface Slot {
  period?: string;
  flow?: Flow;
  amounts: Partial<Record<AmountRole, Amount>>;
}

/** How one table is read. */
export interface Plan {
  table: Table;
  options: FileOptions;
  /** What the user chose for the last file of this layout. */
  remembered: FileOptions;
  layout: Layout | undefined;
  /** What its rows measure, where a column says so. */
  measure?: { label: string; isData: string };
  sources: Partial<Record<Role, Source>>;
  slots: Slot[];
  /** The slots' periods are months of the year that `sources.year` gives. */
  monthsAcross: boolean;
  /** Roles that the user asked to leave unread. */
  unread: Set<Role>;
  doubtful: { column: Column; field: ImportField }[];
  questions: FileQuestion[];
  warnings: Message[];
}

export const isSpread = ({ slots }: Plan): boolean => slots.length > 1 || slots[0]?.period !== undefined;

export const amountOf = ({ slots }: Plan, role: AmountRole): Amount | undefined =>
  slots.find(({ amounts }) => amounts[role])?.amounts[role];

export const hasRole = (plan: Plan, role: Role): boolean =>
  role in plan.sources || plan.slots.some(({ amounts }) => role in amounts);

export function usedColumns({ sources, slots }: Plan): Set<number> {
  const all = [...Object.values(sources), ...slots.flatMap(({ amounts }) => Object.values(amounts))];
  return new Set(all.flatMap(({ column }) => (column ? [column.index] : [])));
}

export const isChosen = ({ origin }: { origin: FieldOrigin }): boolean =>
  origin === 'option' || origin === 'remembered';
