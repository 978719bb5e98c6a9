import { permits } from '../../../contract/core/call.ts';
import type { Caller } from '../../http/index.ts';
import {
  countingOnce,
  EVERYTHING,
  mayOverlap,
  openReader,
  withDates,
  type Entitlement,
  type Reader,
} from '../../../engine/query/index.ts';
import type { Workspace } from '../../workspace.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import type { Db } from '../../db/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import { fieldUsesIn, nameIn } from '../../../contract/trade/field-refs.ts';
import type { Snapshot } from '../../../engine/store/index.ts';
import { catalogueOf, loadRows } from './catalogue.ts';
import { GROUP_FIELDS } from '../../../contract/trade/fields.ts';
import { usesEnds, type Counted } from '../../../contract/trade/sides.ts';
import { countryGroupsOf } from '../countries/index.ts';

export { catalogueOf, columnsFor, loadRows, ownFieldsOf, sharedHeaders, type StoredField } from './catalogue.ts';

/** What the caller may see at this moment. */
export async function entitlementOf({ db, clock, needs }: Workspace, caller: Caller): Promise<Entitlement> {
  if (permits(caller.permissions, 'trade:records:all')) return EVERYTHING;
  return { all: false, held: (await needs.runningLines(db, caller.userId, clock.now())).map(({ filter }) => filter) };
}

/** The reader without the records of trials, and the trials that it had. */
export async function boughtOnly(
  { db, clock, needs }: Workspace,
  { userId }: Caller,
  reader: Reader,
): Promise<{ reader: Reader; tried: Filter[] }> {
  const { engine, snapshot, entitlement, signal } = reader;
  if (entitlement.all) return { reader, tried: [] };
  const lines = await needs.runningLines(db, userId, clock.now());
  const bought = new Set(lines.flatMap((line) => (line.trial ? [] : JSON.stringify(line.filter))));
  const { held = [], tried = [] } = Object.groupBy(entitlement.held, (own) =>
    bought.has(JSON.stringify(own)) ? 'held' : 'tried',
  );
  return {
    reader: tried.length > 0 ? await openReader(engine, snapshot, { all: false, held }, signal) : reader,
    tried,
  };
}

/** A formula could single out any record, so fields are not worked out over a selection that takes in a trial. */
export async function withoutTrials(
  workspace: Workspace,
  caller: Caller,
  whole: Reader,
  filter: Filter,
): Promise<Reader> {
  const { reader, tried } = await boughtOnly(workspace, caller, whole);
  if (tried.some((own) => mayOverlap(filter, own, ['dataset', 'flow', 'reporter'])))
    throw new AppError('trialHasNoFields');
  return reader;
}

/** A request's filter, at any depth. */
function filterIn(request: unknown): Filter | undefined {
  if (typeof request !== 'object' || request === null) return undefined;
  return 'filter' in request ? (request.filter as Filter) : Object.values(request).map(filterIn).find(Boolean);
}

function replacing<Whole>(whole: Whole, part: object, next: object): Whole {
  if (whole === part) return next as Whole;
  if (typeof whole !== 'object' || whole === null || Array.isArray(whole)) return whole;
  return Object.fromEntries(
    Object.entries(whole).map(([key, own]) => [key, replacing(own as unknown, part, next)]),
  ) as Whole;
}

/** The reader with the caller's fields that a request names by reference. */
async function withFields(workspace: Workspace, caller: Caller, reader: Reader, request: unknown): Promise<Reader> {
  const uses = fieldUsesIn(request);
  if (uses.length === 0) return reader;
  const filter = filterIn(request) ?? {};
  const catalogue = await catalogueOf(workspace, caller, await withoutTrials(workspace, caller, reader, filter));
  await loadRows(workspace.db, catalogue.entries.ownBehind(uses.map(([ref]) => nameIn(ref))));
  return catalogue.readerWith(uses);
}

/** The reader as a request needs it: with the caller's own fields and groups of countries, and counting each trade once. */
export async function forRequest(
  workspace: Workspace,
  caller: Caller,
  reader: Reader,
  request: unknown,
  counted?: Counted,
): Promise<Reader> {
  const named = await withFields(workspace, caller, reader, request);
  const filter = filterIn(request);
  if (!filter) return named;
  const hasGroups = GROUP_FIELDS.some((field) => JSON.stringify(request).includes(field));
  const groups = hasGroups ? await countryGroupsOf(workspace.db, caller.userId) : undefined;
  return countingOnce(named.with({ groups }), filter, usesEnds(request), counted);
}

/** The request with the months that its relative period now means to the caller. */
export async function datedRequest<Request>(
  workspace: Workspace,
  caller: Caller,
  request: Request,
  grounds?: Grounds,
): Promise<Request> {
  const filter = filterIn(request);
  if (!filter?.period) return request;
  const { period, ...undated } = filter;
  const reader = await readerFor(workspace, { caller, grounds, input: replacing(request, filter, undated) });
  return replacing(request, filter, await withDates(reader, filter));
}

/** What several calls all read, in place of what the caller holds at the moment of each. */
export interface Grounds {
  snapshot: Snapshot;
  entitlement: Entitlement;
}

interface Asking {
  caller: Caller;
  signal?: AbortSignal;
  input?: unknown;
  grounds?: Grounds;
}

/** What the caller holds, as `input` needs it. */
export async function readerFor(
  workspace: Workspace,
  { caller, signal, input, grounds }: Asking,
  { snapshot = grounds?.snapshot, counted }: { snapshot?: Snapshot; counted?: Counted } = {},
): Promise<Reader> {
  const stored = snapshot ?? (await workspace.store.snapshot());
  const entitlement = grounds?.entitlement ?? (await entitlementOf(workspace, caller));
  const reader = await openReader(workspace.viewEngine, stored, entitlement, signal);
  return forRequest(workspace, caller, reader, input, counted);
}

declare module '../../workspace.ts' {
  interface Needs {
    /** What a user has bought, or has on trial, at this time. */
    runningLines(db: Db, userId: number, now: number): Promise<{ filter: Filter; trial: number }[]>;
    /** How many records a trial may list. */
    trialRecords(db: Db): Promise<number>;
  }
}
