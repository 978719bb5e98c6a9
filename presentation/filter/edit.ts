import type { FilterSubject, Grouping } from '../../contract/trade/field-refs.ts';
import { DEFAULT_LIKE_GOODS } from '../../contract/trade/like-goods.ts';
import type { Filter, OUTLIER_CHOICES, OutlierRule, Selection } from '../../contract/trade/query.ts';
import { isByWeight } from '../../contract/trade/units.ts';
import { isOneOf, PERIOD_FIELDS } from '../../contract/trade/fields.ts';
import { END_FIELDS, usesEnds } from '../../contract/trade/sides.ts';
import { withoutFields } from '../../contract/analysis/indicators/reach.ts';

export type Key = string | null;
export type Side = 'include' | 'exclude';

/** No values drop the field. */
export function withValues(filter: Filter, field: FilterSubject, values: Key[], side: Side = 'include'): Filter {
  const others = Object.entries(filter[side] ?? {}).filter(([name]) => name !== field);
  return { ...filter, [side]: Object.fromEntries(values.length > 0 ? [...others, [field, values]] : others) };
}

/** A flow alone would keep only one side's reports of the trade to or from a country. */
export function forEnds(filter: Filter, field: FilterSubject): Filter {
  const { reporter, partner } = filter.include ?? {};
  const isFirstEnd = isOneOf(END_FIELDS, field) && !usesEnds(filter);
  return isFirstEnd && !reporter?.length && !partner?.length ? withValues(filter, 'flow', []) : filter;
}

/** Adds an alternative, which is then no longer excluded. */
export function withValue(filter: Filter, field: FilterSubject, value: Key): Filter {
  const without = (side: Side): Key[] => filter[side]?.[field]?.filter((other) => other !== value) ?? [];
  return withValues(withValues(filter, field, without('exclude'), 'exclude'), field, [...without('include'), value]);
}

/** The field that selects exactly the records of a group: `hs` alone would also take longer codes. */
export function exactField(dimension: Grouping): FilterSubject {
  return dimension === 'hs' ? 'hsExact' : dimension;
}

/** The records of one row of a grouping. */
export function narrowToGroup(filter: Filter, by: readonly Grouping[], keys: readonly Key[]): Filter {
  return by.reduce((narrowed, field, index) => withValues(narrowed, exactField(field), [keys[index] ?? null]), filter);
}

/** Leaves the defaults out of the address. A price per tonne has the same outliers as one per kilogram. */
export function withOutliers(
  filter: Filter,
  keep: (typeof OUTLIER_CHOICES)[number],
  { like, priceBasis }: OutlierRule,
): Filter {
  const rule = {
    ...(like !== DEFAULT_LIKE_GOODS && { like }),
    ...(priceBasis && !isByWeight(priceBasis) && { priceBasis }),
  };
  return { ...filter, outliers: { keep, ...rule } };
}

export function withoutCodes({ include: { hs, hs2, hs4, hs6, hsExact, ...include } = {}, ...filter }: Filter): Filter {
  return { ...filter, include };
}

/** The address holds the codes and not the product, so that it means the same to whoever opens it. */
export function withOwnProduct(filter: Filter, codes: string[]): Filter {
  return withValues(withoutCodes(filter), 'hs', codes);
}

/** A comma between digits is a decimal mark, and separates nothing. */
export function splitKeywords(text: string): string[] {
  const words = text.split(/[|;；，、\n]|(?<!\d),|,(?!\d)/).map((word) => word.trim());
  return [...new Set(words.filter(Boolean))];
}

export type FilterEdit = (filter: Filter) => Filter;

export const withoutDates = ({ from, to, period, ...filter }: Filter): Filter => withoutFields(filter, PERIOD_FIELDS);

/** A relative period as the months that a selection found it to mean, so that every question of a view has the same. */
export function withDatesOf({ period, ...filter }: Filter, selection: Pick<Selection, 'dates'> | undefined): Filter {
  return period ? { ...filter, ...selection?.dates } : filter;
}
