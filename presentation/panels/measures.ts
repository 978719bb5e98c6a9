import { isFieldRef, type FieldRef } from '../../contract/trade/field-refs.ts';
import { splitList } from '../filter/address-lists.ts';
import type { Option } from './options.ts';

/** A query takes 24, and a view has measures of its own. */
export const MAX_ADDED = 20;

export const measuresIn = (text: string | undefined): FieldRef[] =>
  [...new Set(splitList(text).filter(isFieldRef))].slice(0, MAX_ADDED);

/** The number fields and measures that a view's table has as further columns. */
export const measuresOption: Option<FieldRef[]> = {
  read: ({ params }) => measuresIn(params.measures),
  pinned: ({ params }) => ({ measures: params.measures }),
  control: () => [{ widget: 'measures' }],
};
