import { isFieldRef, type Grouping } from '../../contract/trade/field-refs.ts';
import { DIMENSIONS, isOneOf } from '../../contract/trade/fields.ts';
import {
  formsOf,
  MAX_FIELDS_ACROSS,
  MAX_FIELDS_DOWN,
  MAX_PIVOT_VALUES,
  PIVOT_MEASURES,
  pivotLayoutSchema,
  type PivotLayout,
  type PivotValue,
} from '../../contract/trade/pivot.ts';
import { joinList, splitList } from '../filter/address-lists.ts';

/*
 * A layout as a query string: `down=hs4,partner&across=year&values=valueUsd,valueUsd.change&keep=100&subtotals=off`.
 */

export const KEEP_CHOICES = [10, 25, 50, 100, 250, 1000];
const DEFAULTS = pivotLayoutSchema.parse({});
/** An axis without fields, as apart from one that the link leaves to the view. */
const NONE = '-';

export const valueId = ({ measure, as }: PivotValue): string => (as === 'amount' ? measure : `${measure}.${as}`);

function valueOf(id: string): PivotValue[] {
  if (isFieldRef(id)) return [{ measure: id, as: 'amount' }];
  const [measure = '', as = 'amount'] = id.split('.');
  return isOneOf(PIVOT_MEASURES, measure) && isOneOf(formsOf(measure), as) ? [{ measure, as }] : [];
}

/** A faulty link keeps the parts that can be used, and `opening` stands in for those that it lacks. */
export function readLayout(search: string, opening: Pick<PivotLayout, 'down' | 'across' | 'values'>): PivotLayout {
  const params = new URLSearchParams(search);
  const listed = (name: string): string[] | undefined => {
    const text = params.get(name);
    return text === null ? undefined : [...new Set(splitList(text))];
  };
  const fieldsOf = (name: 'down' | 'across'): Grouping[] =>
    listed(name)?.filter((field) => isOneOf(DIMENSIONS, field) || isFieldRef(field)) ?? opening[name];
  const down = fieldsOf('down').slice(0, MAX_FIELDS_DOWN);
  const values = listed('values')?.flatMap(valueOf).slice(0, MAX_PIVOT_VALUES) ?? [];
  return {
    down,
    across: fieldsOf('across')
      .filter((field) => !down.includes(field))
      .slice(0, MAX_FIELDS_ACROSS),
    values: values.length > 0 ? values : opening.values,
    subtotals: params.get('subtotals') !== 'off',
    keep: KEEP_CHOICES.find((keep) => String(keep) === params.get('keep')) ?? DEFAULTS.keep,
    order: params.get('rank') === 'key' ? 'key' : 'amount',
  };
}

export function layoutParams({
  down,
  across,
  values,
  subtotals,
  keep,
  order,
}: PivotLayout): Record<string, string | undefined> {
  return {
    down: joinList(down) || NONE,
    across: joinList(across) || NONE,
    values: joinList(values.map(valueId)),
    subtotals: subtotals ? undefined : 'off',
    keep: keep === DEFAULTS.keep ? undefined : String(keep),
    rank: order === DEFAULTS.order ? undefined : order,
  };
}
