import type { ComponentType } from 'react';
import type { Locale } from '../../../contract/core/messages.ts';
import type { Field } from '../../../contract/data/fields/index.ts';
import type { Filter } from '../../../contract/trade/query.ts';

export { WAY_ICONS, WAYS, type Way } from '../../../presentation/words/field-list.ts';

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
