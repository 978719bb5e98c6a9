import type { FilterField } from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import type { Segment } from '../store/index.ts';
import { allowsPeriod, splitsPeriod } from './time-filter.ts';

type Covered = Segment['coverage'][number];

function allowsDataset({ include, exclude }: Filter, dataset: string): boolean {
  return (!include?.dataset?.length || include.dataset.includes(dataset)) && !exclude?.dataset?.includes(dataset);
}

const allows = (filter: Filter, { dataset, period }: Covered): boolean =>
  allowsDataset(filter, dataset) && allowsPeriod(filter, period);

/** Whether its datasets and periods leave room for a record that passes all `filters`, and one of `held` if given. */
export function mayHold({ coverage }: Segment, filters: Filter[], held?: Filter[]): boolean {
  return coverage.some(
    (covered) =>
      filters.every((filter) => allows(filter, covered)) && (held?.some((own) => allows(own, covered)) ?? true),
  );
}

/** Whether the filters' datasets and dates let every record of the segment through. */
export function liesWithin({ coverage }: Segment, filters: Filter[]): boolean {
  return coverage.every((covered) =>
    filters.every((filter) => allows(filter, covered) && !splitsPeriod(filter, covered.period)),
  );
}

/** What was typed as an HS prefix, without the dots and spaces of a written code. */
export const hsPrefixOf = (typed: string): string => (/^[\d.\s]+$/.test(typed) ? typed.replace(/[.\s]/g, '') : typed);

/** Every record that passes the filter has a code that starts with one of these. Undefined if it takes any code, or none. */
export function codePrefixes({ include = {} }: Filter): string[] | undefined {
  const typed = include.hs?.map((prefix) => prefix && hsPrefixOf(prefix));
  return [typed, include.hsExact, include.hs6, include.hs4, include.hs2].find(
    (codes): codes is string[] => codes !== undefined && codes.length > 0 && codes.every(Boolean),
  );
}

/** False only if no record can pass both. The values of `fields` must mean the same in the two. */
export function mayOverlap(a: Filter, b: Filter, fields: readonly FilterField[]): boolean {
  const [ours, theirs] = [codePrefixes(a), codePrefixes(b)];
  if (ours && theirs && !ours.some((one) => theirs.some((other) => one.startsWith(other) || other.startsWith(one))))
    return false;
  return fields.every((field) => {
    const [some, others] = [a.include?.[field], b.include?.[field]];
    return !some?.length || !others?.length || some.some((value) => others.includes(value));
  });
}
