import type { Message } from '../../../contract/core/messages.ts';
import type {
  FieldOrigin,
  FileOptions,
  FileQuestion,
  ImportField,
  Reconciliation,
} from '../../../contract/data/imports/index.ts';
import type { Flow } from '../../../contract/trade/fields.ts';
import type { Layout } from '../layouts/index.ts';
import { parseDate } from '../values/dates.ts';
import type { Role } from '../layouts/roles.ts';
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
  /** The user chose its scale, now or for the last file of this layout. */
  isScaleGiven?: boolean;
}

/** The amounts that make one record of a row. A table with periods or flows across its columns has several. */
export interface Slot {
  period?: string;
  flow?: Flow;
  amounts: Partial<Record<AmountRole, Amount>>;
}

/** What some of a table's rows measure, where a column says so. */
export interface Measure {
  column: Column;
  cell: string;
  /** The cell with its unit. */
  name: string;
  /** The name as a header. */
  label: string;
  rows: number;
  isData: string;
}

/** How one table is read. */
export interface Plan {
  table: Table;
  options: FileOptions;
  /** What the user chose for the last file of this layout. */
  remembered: FileOptions;
  layout: Layout | undefined;
  measure?: Measure;
  sources: Partial<Record<Role, Source>>;
  slots: Slot[];
  /** The slots' periods are months of the year that `sources.year` gives. */
  monthsAcross: boolean;
  /** Roles that the user asked to leave unread. */
  unread: Set<Role>;
  doubtful: { column: Column; field: ImportField }[];
  questions: FileQuestion[];
  warnings: Message[];
  /** The flows that the file itself gives, whatever the user set. */
  statedFlows: Flow[];
  /** The entries of `means` that were used. */
  meanings: Map<string, string>;
  /** The remembered answers that were used, other than columns, constants and meanings. */
  recalled: FileOptions;
  /** The decimal mark, where the amounts or the user showed it. */
  decimal?: FileOptions['decimal'];
  /** The columns whose cells are stored with each record. Known once the table is staged. */
  kept: Column[];
  /** The file's own totals beside ours. */
  totals: Reconciliation['totals'];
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

/** Whether its rows name companies, or days other than firsts of months. */
export function namesShipments({ sources }: Plan): boolean {
  const companies = ['importer', 'exporter', 'manufacturer', 'trader', 'counterparty'] as const;
  const isDay = (cell: string): boolean =>
    (['dmy', 'mdy'] as const)
      .map((order) => parseDate(cell, order))
      .some((period, _, both) => period?.precision === 'day' && both.every((each) => !each?.date.endsWith('-01')));
  return (
    companies.some((role) => sources[role]?.column) ||
    'day' in sources ||
    (sources.date?.column?.values.some(isDay) ?? false)
  );
}

export interface Placed {
  role: AmountRole;
  amount: Amount;
  amounts: Plan['slots'][number]['amounts'];
}

export const placed = ({ slots }: Plan, roles: AmountRole[]): Placed[] =>
  slots.flatMap(({ amounts }) =>
    roles.flatMap((role) => (amounts[role] ? [{ role, amount: amounts[role], amounts }] : [])),
  );
