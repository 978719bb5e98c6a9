import type { Dimension, FilterField } from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';

export type Key = string | null;
export type Side = 'include' | 'exclude';

/** No values drop the field. */
export function withValues(filter: Filter, field: FilterField, values: Key[], side: Side = 'include'): Filter {
  const others = Object.entries(filter[side] ?? {}).filter(([name]) => name !== field);
  return { ...filter, [side]: Object.fromEntries(values.length > 0 ? [...others, [field, values]] : others) };
}

/** Adds an alternative, which is then no longer excluded. */
export function withValue(filter: Filter, field: FilterField, value: Key): Filter {
  const without = (side: Side): Key[] => filter[side]?.[field]?.filter((other) => other !== value) ?? [];
  return withValues(withValues(filter, field, without('exclude'), 'exclude'), field, [...without('include'), value]);
}

/** The field that selects exactly the records of a group: `hs` alone would also take longer codes. */
export function exactField(dimension: Dimension): FilterField {
  return dimension === 'hs' ? 'hsExact' : dimension;
}

/** The records of one row of a grouping. */
export function narrowToGroup(filter: Filter, by: readonly Dimension[], keys: readonly Key[]): Filter {
  return by.reduce((narrowed, field, index) => withValues(narrowed, exactField(field), [keys[index] ?? null]), filter);
}
