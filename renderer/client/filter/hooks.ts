import { createContext, use, useCallback, useMemo } from 'react';
import { useLocation, useNavigate } from 'react-router';
import type { Filter } from '../../../contract/trade/query.ts';
import type { FilterEdit } from '../../../presentation/filter/edit.ts';
import { parseFilter, withFilter, withParams } from '../../../presentation/filter/url.ts';
import { viewAddress, type ViewName, type ViewTarget } from '../../../presentation/filter/views.ts';

/** Edits the query string as it is at that moment, so that two quick changes both hold. */
export function useSearchEdit(): (edit: (search: string) => string, replace?: boolean) => void {
  const navigate = useNavigate();
  return useCallback(
    (edit, replace) => {
      const search = edit(location.search);
      if (search !== location.search) void navigate(location.pathname + search, { replace });
    },
    [navigate],
  );
}

/** The filter in the address. It is the same object until the filter changes. */
export function useFilter(): Filter {
  const { search } = useLocation();
  const canonical = useMemo(() => withFilter('', parseFilter(search).filter), [search]);
  return useMemo(() => parseFilter(canonical).filter, [canonical]);
}

/** Each edit is a step of the history, unless it replaces the last. */
export function useFilterEdit(): (edit: FilterEdit, options?: { replace: boolean }) => void {
  const editSearch = useSearchEdit();
  return useCallback(
    (edit, options) => editSearch((search) => withFilter(search, edit(parseFilter(search).filter)), options?.replace),
    [editSearch],
  );
}

/** Within a board's tile, the view's own parameters are the tile's, while the filter stays the page's. */
export const OwnParamsContext = createContext<((edit: (search: string) => string) => void) | undefined>(undefined);

function useOwnSearchEdit(): (edit: (search: string) => string) => void {
  const editPage = useSearchEdit();
  return use(OwnParamsContext) ?? editPage;
}

type ParamValue = string | undefined;
/** The address changes before the page is drawn again, so a value that builds on the last must be a function of it. */
type ParamChange = ParamValue | ((current: ParamValue) => ParamValue);

const paramIn = (search: string, name: string): ParamValue => new URLSearchParams(search).get(name) ?? undefined;

export function useParam(name: string): [ParamValue, (change: ParamChange) => void] {
  const editSearch = useOwnSearchEdit();
  const set = useCallback(
    (change: ParamChange) =>
      editSearch((search) =>
        withParams(search, { [name]: typeof change === 'function' ? change(paramIn(search, name)) : change }),
      ),
    [editSearch, name],
  );
  return [paramIn(useLocation().search, name), set];
}

/** Sets several of the view's own parameters in one step of the history. */
export function useParamsEdit(): (changes: Record<string, string | undefined>) => void {
  const editSearch = useOwnSearchEdit();
  return useCallback((changes) => editSearch((search) => withParams(search, changes)), [editSearch]);
}

/** One of a view's options. A value that is not on offer reads as the fallback. */
export function useChoice<T extends string>(name: string, options: readonly T[], fallback: T): [T, (value: T) => void] {
  const [value, set] = useParam(name);
  return [options.find((option) => option === value) ?? fallback, set];
}

export function useViewAddress(): (view: ViewName, target?: ViewTarget) => string {
  const { search } = useLocation();
  return useCallback((view, target) => viewAddress(view, search, target), [search]);
}
