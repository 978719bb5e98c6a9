import { isMonth, monthsOfAll } from '../../../contract/trade/periods.ts';
import type { Part } from '../../../engine/store/index.ts';

/*
 * What must be asked so that a source's dataset never holds one trade twice.
 * - Nested codes of one period are asked and stored together, so that the wider can give up what the narrower has.
 * - A year of the same goods is held as its months or as the whole, never as both.
 */

export interface HeldPart extends Part {
  id: number;
  importId: number;
  stamp: string;
  checkedAt: number;
}

/** Parts that are stored all together or not at all, and the held ones that they stand in for. */
export interface Unit {
  parts: Part[];
  superseded: HeldPart[];
}

export interface Knowledge {
  isDetailed: boolean;
  isUnpublished(part: Part): boolean;
  isFresh(part: HeldPart): boolean;
}

export interface Units {
  units: Unit[];
  unpublished: Part[];
  /** The years that are held in the other way than they were wanted. */
  asMonths: Set<string>;
  asYear: Set<string>;
  /** Wanted parts that need no request. */
  held: Part[];
}

export const keyOfPart = ({ reporter, flow, period, hs }: Part): string => `${reporter}/${flow}/${period}/${hs}`;
const yearOf = ({ period }: Part): string => period.slice(0, 4);
const marketYear = (part: Part): string => `${part.reporter}/${part.flow}/${yearOf(part)}`;
const bare = ({ reporter, flow, period, hs }: Part): Part => ({ reporter, flow, period, hs });
const distinct = (parts: Part[]): Part[] => [...new Map(parts.map((part) => [keyOfPart(part), bare(part)])).values()];

/** Groups parts under the widest of their codes that holds each. */
function byWidestCode<Own extends Part>(parts: Own[]): Map<string, Own[]> {
  const codes = [...new Set(parts.map(({ hs }) => hs))].sort();
  return Map.groupBy(parts, ({ hs }) => codes.find((code) => hs.startsWith(code)) ?? hs);
}

/** The further periods whose availability decides how these years are held. */
export function periodsBearingOn(periods: string[], held: Part[]): string[] {
  const years = new Set(periods.map((period) => period.slice(0, 4)));
  const other = held.filter((part) => years.has(yearOf(part)) && isMonth(part.period) !== isMonth(periods[0] ?? ''));
  const mixed = [...new Set(other.map(yearOf))];
  return [...new Set([...periods, ...mixed, ...monthsOfAll(mixed)])].sort();
}

function planFamily(wanted: Part[], held: HeldPart[], knowledge: Knowledge, found: Units): void {
  const heldByKey = new Map(held.map((part) => [keyOfPart(part), part]));
  const canHave = (part: Part): boolean => !knowledge.isUnpublished(part) || heldByKey.has(keyOfPart(part));
  const monthsOf = (part: Part): Part[] => monthsOfAll([yearOf(part)]).map((period) => ({ ...part, period }));
  const { asked = [], unpublished = [] } = Object.groupBy(wanted, (part) => (canHave(part) ? 'asked' : 'unpublished'));
  found.unpublished.push(...unpublished);
  const all = [...asked, ...held];
  const [year] = all.filter(({ period }) => !isMonth(period));
  const isMixed = year !== undefined && all.some(({ period }) => isMonth(period));
  const toMonths = isMixed && monthsOf(year).every(canHave);
  const regrained = (part: Part): Part[] => {
    if (!isMixed || isMonth(part.period) === toMonths) return [part];
    return toMonths ? monthsOf(part) : [{ ...part, period: yearOf(part) }];
  };
  if (isMixed && asked.some(({ period }) => isMonth(period) !== toMonths))
    found[toMonths ? 'asMonths' : 'asYear'].add(year.period);
  const converted = held.filter(({ period }) => isMixed && isMonth(period) !== toMonths);
  const needed = new Set([...asked, ...converted].flatMap(regrained).map(keyOfPart));

  const units: Unit[] = [];
  for (const ofPeriod of Map.groupBy(distinct(all.flatMap(regrained)), ({ period }) => period).values()) {
    for (const [widest, nested] of byWidestCode(ofPeriod)) {
      if (!nested.some((part) => needed.has(keyOfPart(part)))) continue;
      const parts = nested.filter(({ hs }) => !knowledge.isDetailed || hs === widest);
      const isUpToDate = (part: Part): boolean => {
        const own = heldByKey.get(keyOfPart(part));
        // What a source has withdrawn stays as it was.
        return own !== undefined && (knowledge.isFresh(own) || knowledge.isUnpublished(own));
      };
      if (parts.every(isUpToDate) || parts.some((part) => knowledge.isUnpublished(part))) found.held.push(...parts);
      else units.push({ parts, superseded: nested.flatMap((part) => heldByKey.get(keyOfPart(part)) ?? []) });
    }
  }
  if (converted.length === 0) found.units.push(...units);
  else
    found.units.push({
      parts: units.flatMap(({ parts }) => parts),
      superseded: [...units.flatMap(({ superseded }) => superseded), ...converted],
    });
}

export function planUnits(wanted: Part[], held: HeldPart[], knowledge: Knowledge): Units {
  const found: Units = { units: [], unpublished: [], asMonths: new Set(), asYear: new Set(), held: [] };
  const heldByYear = Map.groupBy(held, marketYear);
  for (const [key, ofYear] of Map.groupBy(wanted, marketYear)) {
    for (const family of byWidestCode<Part | HeldPart>([...ofYear, ...(heldByYear.get(key) ?? [])]).values()) {
      const own = family.filter((part) => !('id' in part));
      if (own.length > 0)
        planFamily(
          own,
          family.filter((part) => 'id' in part),
          knowledge,
          found,
        );
    }
  }
  return found;
}
