import type { TFunction } from 'i18next';
import type { CallName, Calls } from '../../contract/calls.ts';
import type { InputOf, OutputOf } from '../../contract/core/call.ts';
import type { Locale } from '../../contract/core/messages.ts';
import type { Grouping } from '../../contract/trade/field-refs.ts';
import { isOneOf, type Dimension } from '../../contract/trade/fields.ts';
import type { Filter, PriceBasis, QueryInput, QueryResult, Selection } from '../../contract/trade/query.ts';
import type { Goods } from '../filter/chips.ts';
import type { Key } from '../filter/edit.ts';
import type { FieldList } from '../words/field-list.ts';
import { END_FIELDS } from '../../contract/trade/sides.ts';
import type { ViewName } from '../filter/views.ts';

/** The parameters of a view's address, by name. */
export type Params = Record<string, string | undefined>;

/** What is known of a view before its records are. */
export interface Address {
  t: TFunction;
  locale: Locale;
  params: Params;
}

/** What every part of a view draws from. */
export interface ViewScope extends Address {
  /** Selects exactly the records behind the view's figures. */
  filter: Filter;
  priceBasis: PriceBasis;
  /** A declared currency shown instead of US dollars. */
  currency?: string;
  /** The last known. It may still describe the filter before this one. */
  selection: Selection;
  /** Those beyond the built-in ones. Unless the address names one, the list may still be loading. */
  fields: FieldList;
  /** The selection in a few words. */
  caption: string;
  /** What a reader of its figures must know. */
  caveats: string[];
  /** What its HS codes are called, if they have one name. */
  goods?: Goods;
  /** What the view narrows the shared filter to, and the parameters by which a tile does the same. */
  only?: { field: Dimension; key: string; pinned: Record<string, string> };
}

export interface Answer {
  result: QueryResult;
  /** The query that `result` answers, which names its units and keys even while the next one loads. */
  query: QueryInput;
}

export type Asking = ViewScope & { read: Read };

/** Asks within the view's scope. */
export async function askQuery({ filter, priceBasis, currency, read }: Asking, own: QueryInput): Promise<Answer> {
  const query = { filter, priceBasis, currency, ...own };
  return { query, result: await read('query', query) };
}

/** A view that is grouped by origin or destination counts each trade once, and so must its headline and notes. */
export function selectionAsked(filter: Filter, { by, down, across }: Params): InputOf<Calls['selection']> {
  const named = [by, down, across].flatMap((list) => list?.split(',') ?? []);
  return named.some((name) => isOneOf(END_FIELDS, name)) ? { filter, by: ['origin'] } : { filter };
}

export interface GroupKeys {
  by: readonly Grouping[];
  keys: readonly Key[];
  /** The view that shows the group, where the chart's own does not. */
  opens?: ViewName;
}

export type Output<Name extends CallName> = OutputOf<Calls[Name]>;

/** Makes one reading call. */
export type Read = <Name extends CallName>(name: Name, input: InputOf<Calls[Name]>) => Promise<Output<Name>>;
