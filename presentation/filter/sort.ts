import { isFieldRef, type FieldRef } from '../../contract/trade/field-refs.ts';
import { splitList } from './address-lists.ts';

export interface ColumnSort<Id extends string = string> {
  by: Id;
  direction: 'asc' | 'desc';
}

export const MAX_SORTS = 4;

/** Reads `-valueUsd,date`. Columns that the grid does not have are left out. */
export function parseSort<Id extends string>(text: string | undefined, columns: readonly Id[]): ColumnSort<Id>[] {
  const sorts = splitList(text).flatMap((term): ColumnSort<Id>[] => {
    const by = columns.find((column) => column === term.replace(/^-/, ''));
    return by ? [{ by, direction: term.startsWith('-') ? 'desc' : 'asc' }] : [];
  });
  return sorts.slice(0, MAX_SORTS);
}

/** The fields that a sort names by reference. */
export const refsInSort = (text: string | undefined): FieldRef[] =>
  splitList(text)
    .map((term) => term.replace(/^-/, ''))
    .filter(isFieldRef);
