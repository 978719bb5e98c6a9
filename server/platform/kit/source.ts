import type { Expression, Kysely, SelectQueryBuilder } from 'kysely';
import type { Topic } from '../../../contract/core/events.ts';
import type { Action, ActionResult, Fields, Option, Row, ValuesOf } from '../../../contract/platform/kit/index.ts';
import type { Db } from '../../db/index.ts';
import type { CallContext } from '../../http/index.ts';

/** The kit names tables and columns at run time, from a resource's fields. */
export type LooseTables = Record<string, Record<string, unknown>>;
export type LooseSelect = SelectQueryBuilder<LooseTables, string, Record<string, unknown>>;
export const loosely = (db: Db): Kysely<LooseTables> => db as unknown as Kysely<LooseTables>;

/** Any select, ready to be given a name. */
export type Rows = Pick<LooseSelect, 'as'>;

/** The choices that match a keyword, or those with the given values. */
export interface Lookup {
  (db: Db, wanted: { keyword: string } | { values: (string | number)[] }): Promise<Option[]>;
  /** Selects, as text, every value whose name matches, so that a list's search finds the names that it shows. */
  matching?: (db: Db, keyword: string) => Expression<unknown>;
}

/** One change by staff. */
export interface Change {
  /** For add, edit and remove, their transaction: use nothing else. An action starts its own. */
  db: Db;
  now: number;
  context: CallContext;
  /** The row as it was checked, for an action whose own write must find it unchanged. */
  shown?: Row;
  publish(topic: Topic, userId?: number): Promise<void>;
}

/** Where a resource's rows live, and the rules of changing them. */
export interface Source<
  Form extends Fields,
  Actions extends Record<string, Action>,
  Key extends string | number = number,
> {
  /** Has the id and every column that is not computed, under their names. */
  rows(db: Db): Rows;
  /** Fills in the computed columns. */
  complete?(db: Db, rows: Row[]): Promise<void> | void;
  /** One for each field that refers to something. */
  lookups?: Record<string, Lookup>;
  /** Selects the ids of the rows that a search should find besides, such as by a computed column. */
  matching?: (db: Db, keyword: string) => Expression<unknown>;
  /** One for each action with a `draftBy`. `typed` holds those fields, as far as they were filled in. */
  drafts?: { [Name in keyof Actions]?: (id: Key, typed: Record<string, unknown>) => Promise<Row> };
  add?(values: ValuesOf<Form>, change: Change): Promise<Key>;
  edit?(id: Key, values: Partial<ValuesOf<Form>>, change: Change): Promise<void>;
  remove?(id: Key, change: Change): Promise<void>;
  actions: {
    [Name in keyof Actions]: (
      id: Key,
      values: ValuesOf<Actions[Name]['fields']>,
      change: Change,
    ) => Promise<ActionResult> | Promise<void>;
  };
}
