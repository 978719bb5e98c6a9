import { AppError } from '../../../contract/catalogue.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import type { PageQuery } from '../../../contract/core/paging.ts';
import {
  callName,
  MAX_EXPORTED_ROWS,
  type Action,
  type Field,
  type Fields,
  type Id,
  type ListQuery,
  type Resource,
  type Row,
} from '../../../contract/platform/kit/index.ts';
import { inTransaction, isForeignKeyViolation, isUniqueViolation, type Db } from '../../db/index.ts';
import { attachment, described, type AnyFeature, type CallContext } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { deedOf } from './deeds.ts';
import { idsIn, ResourceReader } from './listing.ts';
import type { Change, Source } from './source.ts';
import { workbookOf } from './workbook.ts';

type Input = Record<string, unknown>;
type Handlers = Record<string, (input: never, context: CallContext) => unknown>;

const XLSX = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

function explainConflict(error: unknown): never {
  if (isForeignKeyViolation(error)) throw new AppError('stillInUse');
  throw isUniqueViolation(error) ? new AppError('changedMeanwhile') : error;
}

/** The handlers of every call that a resource declares. */
export function serveResource<Form extends Fields, Actions extends Record<string, Action>, Key extends Id = number>(
  workspace: Workspace,
  resource: Resource<Form, Actions>,
  typed: NoInfer<Source<Form, Actions, Key>>,
): AnyFeature['handlers'] {
  // The contract has parsed each input by the same fields that type the source.
  const source = typed as unknown as Source<Fields, Record<string, Action>, Id>;
  const { db, events, clock } = workspace;
  const reader = new ResourceReader(resource, source);

  async function existing(on: Db, id: Id): Promise<Row> {
    const row = await reader.one(on, id);
    if (!row) throw new AppError('notFound');
    return row;
  }

  /** The row that a change is for, which must be the version that the caller saw. */
  async function shownRow(on: Db, { [resource.id]: id, version }: Input): Promise<Row> {
    const row = await existing(on, id as Id);
    if (version !== undefined && version !== row.version) throw new AppError('changedMeanwhile');
    return row;
  }

  /** A value that the row holds already may stay, even if it is no longer offered. */
  async function refuseUnknown(on: Db, input: Input, row: Row = {}): Promise<void> {
    for (const [field, lookup] of Object.entries(source.lookups ?? {})) {
      const values = [...new Set(idsIn(input[field]))].filter((value) => !idsIn(row[field]).includes(value));
      if ((await lookup(on, { values })).length < values.length) throw new AppError('choiceUnknown', { field });
    }
  }

  /** Looks at the row as it was just written, so that a change of either field is checked against the other. */
  async function refuseExcess(on: Db, id: Id | undefined): Promise<void> {
    for (const [field, { atMost }] of Object.entries<Field>(resource.form)) {
      if (!atMost || id === undefined) continue;
      const row = await existing(on, id);
      if (Number(row[field]) > Number(row[atMost])) throw new AppError('aboveListPrice', { field });
    }
  }

  async function change<Result>(
    on: Db,
    context: CallContext,
    work: (change: Change) => Promise<Result>,
  ): Promise<Result> {
    const publish: Change['publish'] = (topic, userId) => events.publish(topic, { userId, db: on });
    const result = await work({ db: on, now: clock.now(), context, publish });
    for (const topic of ['office', ...(resource.changes ?? [])] as const) await publish(topic);
    return result;
  }

  const atomically = <Result>(context: CallContext, work: (change: Change) => Promise<Result>): Promise<Result> =>
    inTransaction(db, (transaction) => change(transaction, context, work)).catch(explainConflict);

  const split = ({ [resource.id]: id, version, ...values }: Input): [Id, Input] => [id as Id, values];

  const changing: Handlers = {
    add: (values: Input, context) =>
      atomically(context, async (made) => {
        await refuseUnknown(made.db, values);
        const id = await source.add?.(values, made);
        await refuseExcess(made.db, id);
        return { [resource.id]: id };
      }),
    edit: (input: Input, context) =>
      atomically(context, async (made) => {
        const [id, values] = split(input);
        await refuseUnknown(made.db, values, await shownRow(made.db, input));
        await source.edit?.(id, values, made);
        await refuseExcess(made.db, id);
        return null;
      }),
    remove: (input: Input, context) =>
      atomically(context, async (made) => {
        const [id] = split(input);
        await shownRow(made.db, input);
        await source.remove?.(id, made);
        return null;
      }),
  };
  const handlers: Handlers = {
    list: (query: ListQuery & PageQuery) => reader.list(db, query, query),
    get: (input: Input) => existing(db, split(input)[0]),
    options({ field, keyword }: { field: string; keyword: string }) {
      const lookup = Object.entries(source.lookups ?? {}).find(([name]) => name === field)?.[1];
      if (!lookup) throw new AppError('notFound');
      return lookup(db, { keyword });
    },
    async export(query: ListQuery & { locale: Locale }, { reply }) {
      const listing = await reader.list(db, query, { pageNum: 1, pageSize: MAX_EXPORTED_ROWS });
      if (listing.total > MAX_EXPORTED_ROWS) throw new AppError('tooManyToExport', { limit: MAX_EXPORTED_ROWS });
      const workbook = await workbookOf(workspace, resource, listing, query.locale);
      void reply.type(XLSX).header('content-disposition', attachment(`${resource.title[query.locale]}.xlsx`));
      return workbook;
    },
  };
  for (const [ability, handler] of Object.entries(changing)) {
    const declared = resource.can.find((one) => one === ability);
    if (declared && !(declared in source)) throw new Error(`The source of ${resource.name} cannot ${ability}`);
    if (declared) handlers[ability] = handler;
  }
  for (const [name, { whole, when }] of Object.entries<Action>(resource.actions)) {
    handlers[name] = (input: Input, context) =>
      change(db, context, async (made) => {
        const [id, values] = split(input);
        const row = whole ? undefined : await shownRow(db, input);
        if (row && when && !when(row)) throw new AppError('changedMeanwhile');
        await refuseUnknown(db, values, row);
        return (await source.actions[name]?.(id, values, { ...made, shown: row })) ?? null;
      }).catch(explainConflict);
  }
  for (const [name, draft] of Object.entries(source.drafts ?? {})) {
    handlers[`${name}Draft`] = async (input: Input) => {
      const [id, values] = split(input);
      await existing(db, id);
      return draft?.(id, values);
    };
  }
  return Object.fromEntries(
    Object.entries(handlers).map(([operation, handler]) => [
      callName(resource, operation),
      described(handler, (input) => deedOf(db, resource, reader, operation, input)),
    ]),
  );
}
