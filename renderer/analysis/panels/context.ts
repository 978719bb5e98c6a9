import { createContext, use, useMemo } from 'react';
import type { QueryInput } from '../../../contract/trade/query.ts';
import type { Units } from '../../../contract/trade/units.ts';
import type { Answer, GroupKeys, Params, ViewScope } from '../../../presentation/panels/index.ts';
import { useCall, type Asked } from '../../client/api/index.ts';
import { narrowToGroup, useFilter, useFilterEdit, useViewAddress } from '../../client/filter/index.ts';
import { goodsOf } from '../../../contract/analysis/markets/index.ts';
import { useAppNavigate } from '../../client/navigation.tsx';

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

/** The same, for a part of a view that is no panel. `null` asks nothing. */
export function useQuery(query: QueryInput | null): Asked<Answer> {
  const { filter, priceBasis, currency } = useScope();
  const call = useCall('query', query && { filter, priceBasis, currency, ...query }, { quiet: true });
  const answer = call.data && call.dataInput && { result: call.data, query: call.dataInput };
  return { answer, busy: call.isStale, failure: call.failure, refetch: call.refetch };
}

/** Narrows the filter to a bar, country or row that was clicked. */
export function usePick(): (group: GroupKeys) => void {
  const editFilter = useFilterEdit();
  const [navigate, addressOf, shared] = [useAppNavigate(), useViewAddress(), useFilter()];
  return ({ by, keys, opens }) => {
    if (opens) navigate(addressOf(opens, { filter: narrowToGroup(goodsOf(shared), by, keys) }));
    else editFilter((filter) => narrowToGroup(filter, by, keys));
  };
}
