import type { FilterField } from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import type { Segment } from '../../store/index.ts';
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
const hsPrefixOf = (typed: string): string => (/^[\d.\s]+$/.test(typed) ? typed.replace(/[.\s]/g, '') : typed);

/** A list may have thousands of values, and is looked at for each holding and each statement. */
export function oncePerList<Value, Result>(work: (list: Value[]) => Result): (list: Value[]) => Result {
  const known = new WeakMap<Value[], { result: Result }>();
  return (list) => {
    const found = known.get(list) ?? { result: work(list) };
    known.set(list, found);
    return found.result;
  };
}

export const prefixesOf = oncePerList((typed: (string | null)[]) =>
  typed.map((prefix) => prefix && hsPrefixOf(prefix)),
);

const areCodes = oncePerList((codes: (string | null)[]) => codes.length > 0 && codes.every(Boolean));

/** Every record that passes the filter has a code that starts with one of these. Undefined if it takes any code, or none. */
export function codePrefixes({ include = {} }: Filter): string[] | undefined {
  return [include.hs && prefixesOf(include.hs), include.hsExact, include.hs6, include.hs4, include.hs2].find(
    (codes): codes is string[] => codes !== undefined && areCodes(codes),
  );
}

/** No code is longer, and one that is only makes an overlap seem likelier. */
const CODE_LENGTH = 14;
const stemsOf = (code: string): string[] =>
  Array.from({ length: Math.min(code.length, CODE_LENGTH) }, (_, at) => code.slice(0, at + 1));
const indexOf = oncePerList((codes: string[]) => ({
  whole: new Set(codes.map((code) => code.slice(0, CODE_LENGTH))),
  stems: new Set(codes.flatMap(stemsOf)),
}));
const setOf = oncePerList((values: (string | null)[]) => new Set(values));

function shareGoods(some: string[], others: string[]): boolean {
  if (some.length === 1 && others.length === 1) {
    const [one = '', other = ''] = [some[0], others[0]];
    return one.startsWith(other) || other.startsWith(one);
  }
  const { whole, stems } = indexOf(some);
  return others.some((code) => stems.has(code.slice(0, CODE_LENGTH)) || stemsOf(code).some((stem) => whole.has(stem)));
}

/** False only if no record can pass both. The values of `fields` must mean the same in the two. */
export function mayOverlap(a: Filter, b: Filter, fields: readonly FilterField[]): boolean {
  const [ours, theirs] = [codePrefixes(a), codePrefixes(b)];
  if (ours && theirs && !shareGoods(ours, theirs)) return false;
  return fields.every((field) => {
    const [some, others] = [a.include?.[field], b.include?.[field]];
    return !some?.length || !others?.length || others.some((value) => setOf(some).has(value));
  });
}
