import { AppError } from '../../../contract/catalogue.ts';
import { countedIn } from '../../../contract/trade/sides.ts';
import type { ParsedInputOf, OutputOf } from '../../../contract/core/call.ts';
import type { viewCalls, Suggestion } from '../../../contract/analysis/views/index.ts';
import { COMPANY_FIELDS, isOneOf, type Dimension } from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import type { CallContext } from '../../http/index.ts';
import {
  countListable,
  countLoneRecords,
  countRecords,
  listableAmong,
  openReader,
  readListable,
  Reader,
  readRecords,
  sampleIds,
  suggest,
  type Listable,
} from '../../../engine/query/index.ts';
import type { Workspace } from '../../workspace.ts';
import { readerFor } from '../../data/entitlements/index.ts';
import { isFieldRef, type Grouping } from '../../../contract/trade/field-refs.ts';

type RecordsCall = typeof viewCalls.records;

/** No chart groups by more. Beyond that, it depends on the data whether rows are records: in monthly statistics they soon are. */
const FIELDS_OF_A_VIEW = 2;

const isRecordField = (field: string): boolean => field === 'reference' || field === 'description';

/** Rows that are grouped this finely are records in all but name. */
function singlesOutRecords(by: Dimension[]): boolean {
  if (by.some(isRecordField)) return true;
  const namesCompany = by.some((field) => isOneOf(COMPANY_FIELDS, field));
  return by.includes('date') ? namesCompany || by.length > 2 : namesCompany && by.length > 3;
}

/** A trial's figures count all of its records, and it lists only a sample of them. Bought lines are listed whole. */
export class TrialAllowance {
  readonly #workspace: Workspace;
  readonly #context: CallContext;
  readonly #reader: Reader;

  constructor(workspace: Workspace, context: CallContext, reader: Reader) {
    this.#workspace = workspace;
    this.#context = context;
    this.#reader = reader;
  }

  async records(page: ParsedInputOf<RecordsCall>): Promise<OutputOf<RecordsCall>> {
    const listable = await this.#listable();
    if (!listable) return readRecords(this.#reader, page);
    const total = await countListable(this.#reader, listable, page.filter);
    const withheld = (await countRecords(this.#reader, page.filter)) - total;
    return { total, withheld, rows: await readListable(this.#reader, listable, page) };
  }

  /** Those of the rows, which each tell of one record, that may be listed. */
  async shown<Row extends { id: number }>(rows: Row[]): Promise<Row[]> {
    const listable = rows.length > 0 ? await this.#listable() : undefined;
    if (!listable) return rows;
    const shown = await listableAmong(
      this.#reader,
      listable,
      rows.map(({ id }) => id),
    );
    return rows.filter(({ id }) => shown.has(id));
  }

  /** The values that name single records come from bought lines only. */
  async suggest(request: ParsedInputOf<typeof viewCalls.suggest>): Promise<Suggestion[]> {
    const listable = request.fields.some(isRecordField) ? await this.#listable() : undefined;
    if (!listable) return suggest(this.#reader, request);
    const { engine, snapshot, signal } = this.#reader;
    const bought = await openReader(engine, snapshot, { all: false, held: listable.whole }, signal);
    const byField = [...new Set(request.fields)].map((field) =>
      suggest(isRecordField(field) ? bought : this.#reader, { ...request, fields: [field] }),
    );
    return (await Promise.all(byField)).flat();
  }

  /** Refuses figures that would be those of the records which are withheld. */
  async permitFigures(filter: Filter, groupings: Grouping[]): Promise<void> {
    const by = groupings.flatMap((field) => (isFieldRef(field) ? [] : field));
    const named = (field: Dimension): string[] =>
      [filter.include, filter.exclude].flatMap((values) => values?.[field] ?? []).filter((value) => value !== null);
    const reference = named('reference');
    // Asking day after day is grouping by day.
    const fields = [...new Set(named('date').length > 0 ? [...by, 'date' as const] : by)];
    const isFine = singlesOutRecords(fields);
    const mayBeFine = fields.length > FIELDS_OF_A_VIEW;
    const listable = isFine || mayBeFine || reference.length > 0 ? await this.#listable() : undefined;
    if (!listable) return;
    const withholds = async (selection: Filter): Promise<boolean> =>
      (await countListable(this.#reader, listable, selection)) < (await countRecords(this.#reader, selection));
    if (reference.length > 0 && (await withholds({ include: { reference } })))
      throw new AppError('trialRecordWithheld');
    const isTooFine = isFine
      ? await withholds(filter)
      : mayBeFine && (await countLoneRecords(this.#reader, fields, filter, listable)) > listable.ids.length;
    if (isTooFine) throw new AppError('trialGroupsTooFine');
  }

  /** Undefined where all that the reader has may be listed: without a trial, or with fields, which leave its records out. */
  async #listable(): Promise<Listable | undefined> {
    const { db, clock, needs } = this.#workspace;
    const { engine, snapshot, entitlement, signal, fields } = this.#reader;
    if (entitlement.all || fields.size > 0) return undefined;
    const lines = await needs.runningLines(db, this.#context.caller.userId, clock.now());
    const whole = lines.filter(({ trial }) => !trial).map(({ filter }) => filter);
    // A trial that ended since the reader was made is still in the reader.
    if (whole.length === lines.length && whole.length === entitlement.held.length) return undefined;
    const sampleSize = await needs.trialRecords(db);
    const ids: number[] = [];
    for (const { filter } of lines.filter(({ trial }) => trial))
      ids.push(...(await sampleIds(new Reader(engine, snapshot, { all: false, held: [filter] }, signal), sampleSize)));
    return { whole, ids };
  }
}

/** The caller's reader, for figures of this selection by these fields. */
export async function readerForFigures(
  workspace: Workspace,
  context: CallContext,
  filter: Filter,
  by: Grouping[] = [],
  counted = countedIn(context.input),
): Promise<Reader> {
  const reader = await readerFor(workspace, context, { counted });
  await new TrialAllowance(workspace, context, reader).permitFigures(filter, by);
  return reader;
}
