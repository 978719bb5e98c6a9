import { HS_LEVELS, type HsLevel } from '../../contract/analysis/goods/index.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { exactField, withValues } from './edit.ts';

export const DIGITS: Record<HsLevel, number> = { hs2: 2, hs4: 4, hs6: 6, hs: Infinity };
const CODE_FIELDS = ['hsExact', 'hs6', 'hs4', 'hs2', 'hs'] as const;

/** The longest code that all the filter's records lie under. Empty where there is none. */
export function codeOf({ include = {} }: Filter): string {
  const shared = CODE_FIELDS.map((field) => {
    const [first = '', ...others] = (include[field] ?? []).map((code) => code?.replace(/[.\s]/g, '') ?? '');
    let length = first.length;
    while (others.some((code) => !code.startsWith(first.slice(0, length)))) length--;
    return others.length > 0 ? first.slice(0, length - (length % 2)) : first;
  });
  return shared.reduce((longest, code) => (code.length > longest.length ? code : longest));
}

export const levelBelow = (code: string): HsLevel => HS_LEVELS.find((level) => DIGITS[level] > code.length) ?? 'hs';

/**
 * The filter at one code, or above all of them. A list of prefixes, such as a product of the user's own, stays while the
 * step leads into it.
 */
export function drilledTo(filter: Filter, step?: { level: HsLevel; code: string | null }): Filter {
  const { hs2, hs4, hs6, hsExact, hs = [], ...include } = filter.include ?? {};
  const goesUp =
    !step || (step.code !== null && codeOf({ include: { hs } }).startsWith(step.code) && step.level !== 'hs');
  const above = { ...filter, include: { ...include, ...(!goesUp && hs.length > 0 && { hs }) } };
  return step ? withValues(above, exactField(step.level), [step.code]) : above;
}
