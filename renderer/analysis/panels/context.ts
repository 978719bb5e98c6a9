import { createContext, use, useMemo } from 'react';
import type { Dimension } from '../../../contract/trade/fields.ts';
import type { Filter, PriceBasis, QueryInput, QueryResult, Selection } from '../../../contract/trade/query.ts';
import type { Units } from '../../../contract/trade/units.ts';
import { useCall, type Failure } from '../../client/api/index.ts';
import { narrowToGroup, useFilterEdit, type Key } from '../../client/filter/index.ts';

/** What every part of a view draws from. */
export interface ViewScope {
  /** Selects exactly the records behind the view's figures. */
  filter: Filter;
  priceBasis: PriceBasis;
  /** A declared currency shown instead of US dollars. */
  currency?: string;
  /** The last known. It may still describe the filter before this one. */
  selection: Selection;
  /** The selection in a few words. */
  caption: string;
}

export const ViewContext = createContext<ViewScope | null>(null);

export function useScope(): ViewScope {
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

export interface Asked<Answered = Answer> {
  answer: Answered | undefined;
  busy: boolean;
  failure: Failure | undefined;
  refetch: () => void;
}

/** Asks within the view's scope. `null` asks nothing. */
export function useQuery(query: QueryInput | null): Asked {
  const { filter, priceBasis, currency } = useScope();
  const call = useCall('query', query && { filter, priceBasis, currency, ...query }, { quiet: true });
  const answer = call.data && call.dataInput && { result: call.data, query: call.dataInput };
  return { answer, busy: call.isStale, failure: call.failure, refetch: call.refetch };
}

export interface GroupKeys {
  by: readonly Dimension[];
  keys: readonly Key[];
}

/** Narrows the filter to a bar, country or row that was clicked. */
export function usePick(): (group: GroupKeys) => void {
  const editFilter = useFilterEdit();
  return ({ by, keys }) => editFilter((filter) => narrowToGroup(filter, by, keys));
}
