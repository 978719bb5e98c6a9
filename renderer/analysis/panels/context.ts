import type { TFunction } from 'i18next';
import { createContext, use, useMemo } from 'react';
import type { Locale } from '../../../contract/core/messages.ts';
import type { Grouping } from '../../../contract/trade/field-refs.ts';
import type { Dimension } from '../../../contract/trade/fields.ts';
import type { Filter, PriceBasis, QueryInput, QueryResult, Selection } from '../../../contract/trade/query.ts';
import type { Units } from '../../../contract/trade/units.ts';
import { useCall, type Asked, type Read } from '../../client/api/index.ts';
import type { FieldList } from '../../../presentation/words/field-list.ts';
import { narrowToGroup, useFilterEdit, type Key } from '../../client/filter/index.ts';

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
  /** What the view narrows the shared filter to, and the parameters by which a tile does the same. */
  only?: { field: Dimension; key: string; pinned: Record<string, string> };
}

/** `hold` sets parameters that last while the view is open, and stay out of its address. */
type OpenScope = ViewScope & { hold: (params: Params) => void };

export const ViewContext = createContext<OpenScope | undefined>(undefined);

export function useScope(): OpenScope {
  const scope = use(ViewContext);
  if (!scope) throw new Error('This component belongs inside a <View>');
  return scope;
}

export function useScopeUnits(): Units {
  const { priceBasis, currency } = useScope();
  return useMemo(() => ({ priceBasis, currency }), [priceBasis, currency]);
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

/** The same, for a part of a view that is no panel. `null` asks nothing. */
export function useQuery(query: QueryInput | null): Asked<Answer> {
  const { filter, priceBasis, currency } = useScope();
  const call = useCall('query', query && { filter, priceBasis, currency, ...query }, { quiet: true });
  const answer = call.data && call.dataInput && { result: call.data, query: call.dataInput };
  return { answer, busy: call.isStale, failure: call.failure, refetch: call.refetch };
}

export interface GroupKeys {
  by: readonly Grouping[];
  keys: readonly Key[];
}

/** Narrows the filter to a bar, country or row that was clicked. */
export function usePick(): (group: GroupKeys) => void {
  const editFilter = useFilterEdit();
  return ({ by, keys }) => editFilter((filter) => narrowToGroup(filter, by, keys));
}
