import type { ComponentType } from 'react';
import type { Locale } from '../../../contract/core/messages.ts';
import type { Field } from '../../../contract/data/fields/index.ts';
import type { Filter } from '../../../contract/trade/query.ts';

/** The values of the address's `new`. */
export const WAYS = ['extract', 'rules', 'lookup', 'formula'] as const;
export type Way = (typeof WAYS)[number];

export const WAY_ICONS = { extract: 'highlight', rules: 'tag', lookup: 'join-table', formula: 'function' } as const;

/** The address's parameters of the list, where no editor is open. */
export const NO_EDITOR = { new: undefined, edit: undefined, record: undefined };

/** The filter bar belongs to a later area, so the shell hands it in. */
export interface Filtering {
  FilterBar: ComponentType;
  describeFilter: (filter: Filter, locale: Locale) => string;
}

export interface EditorProps {
  /** The whole catalogue. */
  fields: Field[];
  /** The one that is edited. */
  field: Field | undefined;
}
