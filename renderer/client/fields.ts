import { useEffect, useMemo } from 'react';
import { useLocation } from 'react-router';
import { FieldList, type Way } from '../../presentation/words/field-list.ts';
import { useCall } from './api/index.ts';
import { carriedSearch, useSearchEdit, withParams, withPresentNames } from './filter/index.ts';

/** `fields` is empty until it `isKnown`, so that nothing waits for it that can do without. */
export function useFields() {
  const { data, isFetching, failure, refetch } = useCall('fields', {}, { quiet: true });
  const fields = useMemo(() => new FieldList(data), [data]);
  return { fields, isKnown: data !== undefined, isFetching, failure, refetch };
}

/** Rewrites the former names in the address. */
export function usePresentNames(): void {
  const { fields, isFetching } = useFields();
  const { search } = useLocation();
  const editSearch = useSearchEdit();
  useEffect(() => {
    if (!isFetching) editSearch((current) => withPresentNames(current, fields), true);
  }, [editSearch, fields, isFetching, search]);
}

/** Opens an editor over the selection of `search`. An extraction starts from the description `record`. */
export const newFieldAddress = (way: Way, search: string, record?: string): string =>
  `/my-database/fields${withParams(carriedSearch(search), { new: way, record })}`;
