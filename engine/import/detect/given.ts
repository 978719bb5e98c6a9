import { AppError } from '../../../contract/catalogue.ts';
import {
  IMPORT_FIELDS,
  type FieldOrigin,
  type FileOptions,
  type ImportField,
} from '../../../contract/data/imports/index.ts';
import { DATE_PRECISIONS, FLOWS, isOneOf, VALUE_BASES } from '../../../contract/trade/fields.ts';
import { matches } from '../layouts/index.ts';
import { knownCurrency } from '../values/currencies.ts';
import { parseDate, parseMonth } from '../values/dates.ts';
import { squeeze } from '../values/text.ts';
import { knownTransport, parseFlow } from '../values/vocabulary.ts';
import { amountFrom, mayMeasure } from './amounts.ts';
import { readHeader } from './header-words.ts';
import { AMOUNT_ROLES, type Plan, type Slot } from './plan.ts';
import type { Role } from '../layouts/roles.ts';
import type { Column, Table } from './table.ts';
import { holdsMostlyCountries, mayBe } from './value-kinds.ts';

/** A constant in the form that is stored, or nothing if the field cannot take it; and what the field does take. */
const CONSTANTS: Partial<Record<ImportField, [read: (text: string) => string | null | undefined, example: string]>> = {
  flow: [(text) => parseFlow(text)?.flow, 'import, export'],
  date: [
    (text) => (parseDate(text, 'dmy')?.date === parseDate(text, 'mdy')?.date && parseDate(text, 'dmy') ? text : null),
    '2024-03-31, 2024-03, 2024',
  ],
  year: [(text) => /^(19|20)\d\d$/.exec(text)?.[0], '2024'],
  month: [(text) => ((parseMonth(text) ?? parseDate(text, 'dmy')) ? text : null), '1 … 12'],
  datePrecision: [(text) => DATE_PRECISIONS.find((known) => known === text), DATE_PRECISIONS.join(', ')],
  currency: [(text) => knownCurrency(text) ?? /^[A-Z]{3}$/.exec(text)?.[0], 'USD, CNY, EUR …'],
  transport: [knownTransport, 'sea, air, road, rail, pipeline, post, other'],
  valueBasis: [(text) => VALUE_BASES.find((basis) => basis === text.toUpperCase()), VALUE_BASES.join(', ')],
};

export function checkedConstant(field: ImportField, value: string): string {
  if (isOneOf(AMOUNT_ROLES, field)) throw new AppError('amountIsNoConstant', { field });
  const [read, expected = ''] = CONSTANTS[field] ?? [];
  const constant = read ? read(value) : value;
  if (!constant) throw new AppError('badConstant', { field, value, expected });
  return constant;
}

export function findColumn({ columns }: Table, name: string): Column | undefined {
  const key = squeeze(name);
  const alike = key
    ? columns.filter((column) => [column.name, column.plainLabel].some((own) => squeeze(own) === key))
    : [];
  return columns.find((column) => column.name === name) ?? alike.find(({ isEmpty }) => !isEmpty) ?? alike[0];
}

/** Gives roles to columns and constants. Whatever is given first stands. */
export class Assigner {
  readonly fixed: Slot = { amounts: {} };
  readonly #plan: Plan;
  readonly #taken = new Set<number>();

  constructor(plan: Plan) {
    this.#plan = plan;
  }

  get free(): Column[] {
    return this.#plan.table.columns.filter(({ index }) => !this.#taken.has(index));
  }

  #isOpen(role: Role): boolean {
    const { sources, unread } = this.#plan;
    const isDatePart = ['date', 'year', 'month', 'day'].includes(role);
    const chosenDate = [sources.date, sources.year, sources.month].some((source) => source?.origin === 'option');
    return !(
      role in sources ||
      role in this.fixed.amounts ||
      unread.has(role) ||
      (isDatePart && role === 'date' && chosenDate)
    );
  }

  #assign(role: Role, column: Column, origin: FieldOrigin): void {
    const measured = this.#plan.measure && readHeader(this.#plan.measure.label);
    if (!isOneOf(AMOUNT_ROLES, role)) this.#plan.sources[role] = { column, origin };
    // Where the rows say what the column measures, it is the named field only in those rows that may be.
    else if (measured && !mayMeasure(measured, role)) return;
    else
      this.fixed.amounts[role] = amountFrom(
        measured && !column.words.currency ? { ...column, words: measured } : column,
        role,
        origin,
      );
    this.#taken.add(column.index);
  }

  options({ map = {}, set = {} }: FileOptions, origin: 'option' | 'remembered'): void {
    const { table, sources, unread } = this.#plan;
    for (const field of IMPORT_FIELDS) {
      const [value, name] = [set[field], map[field]];
      if (!this.#isOpen(field)) continue;
      if (value !== undefined) sources[field] = { constant: checkedConstant(field, value), origin };
      else if (name === null) unread.add(field);
      else if (name !== undefined) {
        const column = findColumn(table, name);
        if (column && (origin === 'option' || !this.#taken.has(column.index))) this.#assign(field, column, origin);
        else if (origin === 'option') {
          const columns = table.columns
            .slice(0, 60)
            .map((known) => known.name)
            .join(', ');
          throw new AppError('columnNotFound', { file: table.file.name, field, column: name, columns });
        }
      }
    }
  }

  layoutColumns(): void {
    const { layout, sources } = this.#plan;
    const free = this.free;
    for (const [role, headers] of Object.entries(layout?.columns ?? {}) as [Role, string[]][]) {
      const present = headers.flatMap((header) =>
        free.filter(({ plainLabel }) => squeeze(plainLabel) === squeeze(header)),
      );
      const column = present.find(({ isEmpty }) => !isEmpty);
      if (column && this.#isOpen(role)) this.#assign(role, column, 'layout');
      for (const { index } of present) this.#taken.add(index);
    }
    // A code can only stand in for the name that the layout chose.
    if (sources.partner?.origin !== 'layout') delete sources.partnerCode;
    if (sources.reporter?.origin !== 'layout') delete sources.reporterCode;
  }

  /** A header that is a field's name maps to that field. Of several such, detection chooses. */
  fieldNames(): void {
    for (const field of IMPORT_FIELDS) {
      const [column, ...others] = this.free.filter(
        ({ label, isEmpty }) => !isEmpty && squeeze(label) === squeeze(field),
      );
      // Detection tells whether "Month" and "Date" hold whole dates or parts, and what a measure's "Value" is.
      const needsLook =
        ['month', 'day'].includes(field) ||
        (['importer', 'exporter'].includes(field) && column && holdsMostlyCountries(column)) ||
        (field === 'value' && this.#plan.measure) ||
        (field === 'date' && column && mayBe(column, 'day'));
      if (column && others.length === 0 && !needsLook && this.#isOpen(field)) this.#assign(field, column, 'name');
    }
  }

  layoutConstants(): void {
    const { layout, sources, table } = this.#plan;
    const { plainLabels, titles } = table.header;
    const implied = Object.entries(layout?.implies ?? {})
      .filter(([pattern]) => [...plainLabels, ...titles].some((text) => matches(pattern, text)))
      .flatMap(([, constants]) => Object.entries(constants));
    for (const [field, constant] of [...implied, ...Object.entries(layout?.constants ?? {})] as [
      ImportField,
      string,
    ][]) {
      if (field === 'flow' && isOneOf(FLOWS, constant)) this.#plan.statedFlows.push(constant);
      if (this.#isOpen(field)) sources[field] = { constant, origin: 'layout' };
    }
  }
}
