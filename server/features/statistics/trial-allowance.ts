import { AppError } from '../../../contract/catalogue.ts';
import type { ParsedInputOf, OutputOf } from '../../../contract/core/call.ts';
import type { OutlierList, statisticsCalls } from '../../../contract/statistics/index.ts';
import { COMPANY_FIELDS, isOneOf, type Dimension } from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import type { CallContext } from '../../http/index.ts';
import {
  countListable,
  countRecords,
  listableAmong,
  readListable,
  Reader,
  readRecords,
  sampleIds,
  type Listable,
} from '../../trade/query/index.ts';
import type { Workspace } from '../../workspace.ts';
import { shopSettings } from '../products/index.ts';
import { runningLines } from '../purchases/index.ts';

type RecordsCall = typeof statisticsCalls.records;

/** Rows that are grouped this finely are records in all but name. */
function singlesOutRecords(by: Dimension[]): boolean {
  if (by.includes('reference') || by.includes('description')) return true;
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

  async outliers(list: OutlierList): Promise<OutlierList> {
    const listable = list.rows.length > 0 ? await this.#listable() : undefined;
    if (!listable) return list;
    const shown = await listableAmong(
      this.#reader,
      listable,
      list.rows.map(({ id }) => id),
    );
    return { ...list, rows: list.rows.filter(({ id }) => shown.has(id)) };
  }

  /** Refuses a grouping that would list the records which are withheld. */
  async permitGroups(by: Dimension[], filter: Filter): Promise<void> {
    const listable = singlesOutRecords(by) ? await this.#listable() : undefined;
    if (listable && (await countListable(this.#reader, listable, filter)) < (await countRecords(this.#reader, filter)))
      throw new AppError('trialGroupsTooFine');
  }

  /** Undefined for a caller without a trial, who may list all that they hold. */
  async #listable(): Promise<Listable | undefined> {
    const { db, clock } = this.#workspace;
    const { engine, snapshot, entitlement, signal } = this.#reader;
    if (entitlement.all) return undefined;
    const lines = await runningLines(db, this.#context.caller.userId, clock.now());
    const whole = lines.filter(({ trial }) => !trial).map(({ filter }) => filter);
    // A trial that ended since the reader was made is still in the reader.
    if (whole.length === lines.length && whole.length === entitlement.held.length) return undefined;
    const { trial_records } = await shopSettings(db);
    const ids: number[] = [];
    for (const { filter } of lines.filter(({ trial }) => trial))
      ids.push(
        ...(await sampleIds(new Reader(engine, snapshot, { all: false, held: [filter] }, signal), trial_records)),
      );
    return { whole, ids };
  }
}
