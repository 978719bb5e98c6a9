import { GROWTH_YEARS, type Market } from '../../contract/analysis/markets/index.ts';
import { isRest, WORLD } from '../../contract/trade/fields.ts';
import { MIN_COVERAGE } from '../../contract/trade/figures.ts';

/** With so many partners reporting, their figures show most of a country's trade. */
const MANY_PARTNERS = 20;
/** Shares are told only where named partners have this much of the value. */
const MOSTLY_NAMED = 0.8;
export const MAX_AGE = 2;
const LEADERS = 3;

/** A country's trade with one partner in one year. */
export interface Lane {
  country: string;
  partner: string | null;
  /** In years before the answer's. */
  age: number;
  /** Null if any record lacks a value in dollars. */
  value: number | null;
  pricedValue: number | null;
  pricedKg: number | null;
}

/** For each age, the countries whose statistics are whole: of the ranked flow, and of the opposite one. */
export type Wholes = { own: Set<string>; partners: Set<string> }[];

const sumOf = (lanes: Lane[], key: 'value' | 'pricedValue' | 'pricedKg'): number =>
  lanes.reduce((sum, lane) => sum + (lane[key] ?? 0), 0);
const valueOf = (lanes: Lane[]): number | null =>
  lanes.some(({ value }) => value === null) ? null : sumOf(lanes, 'value');
const isNamed = (lane: Lane): lane is Lane & { partner: string } =>
  lane.partner !== null && lane.partner !== WORLD && !isRest(lane.partner);

function shareOf(lanes: Lane[], home: string | undefined): number | null {
  const [total, own] = [valueOf(lanes), lanes.find(({ partner }) => partner === home)];
  if (!home || !total) return null;
  if (own) return (own.value ?? 0) / total;
  // It may be among the partners that are not named.
  return sumOf(lanes.filter(isNamed), 'value') >= 0.99 * total ? 0 : null;
}

/** What one country's lanes say of it. A year counts only as far as it was reported whole. */
export function factsOf(
  country: string,
  all: Lane[],
  wholes: Wholes,
  home?: string,
): Omit<Market, 'from' | 'to' | 'tariff'> {
  const isOwn = (age: number): boolean => wholes[age]?.own.has(country) ?? false;
  const isKnown = ({ partner }: Lane, age: number): boolean =>
    isOwn(age) || (wholes[age]?.partners.has(partner ?? '') ?? false);
  const lanesAt = (age: number, alsoKnownAt = age): Lane[] =>
    all.filter((lane) => lane.age === age && isKnown(lane, age) && isKnown(lane, alsoKnownAt));
  const basisAt = (age: number): Market['basis'] => {
    if (isOwn(age)) return 'own';
    if (lanesAt(age).length === 0) return 'none';
    return (wholes[age]?.partners.size ?? 0) >= MANY_PARTNERS ? 'partners' : 'fewPartners';
  };
  const showsAll = (age: number): boolean => basisAt(age) === 'own' || basisAt(age) === 'partners';

  const recent = [...Array(MAX_AGE + 1).keys()];
  const age = recent.find(showsAll) ?? recent.find((one) => basisAt(one) !== 'none') ?? 0;
  const [basis, lanes] = [basisAt(age), lanesAt(age)];
  const valueUsd = basis === 'none' ? null : valueOf(lanes);

  // Like with like: only the lanes that are known in both years.
  const [grown] = Array.from({ length: GROWTH_YEARS }, (_, at) => GROWTH_YEARS - at).flatMap((years) => {
    if (showsAll(age) && !showsAll(age + years)) return [];
    const [now, before] = [valueOf(lanesAt(age, age + years)), valueOf(lanesAt(age + years, age))];
    return now !== null && now >= 0 && before && before > 0 ? { years, rate: (now / before) ** (1 / years) - 1 } : [];
  });

  const named = lanes.filter(isNamed).sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const shares =
    showsAll(age) && valueUsd && sumOf(named, 'value') >= MOSTLY_NAMED * valueUsd
      ? named.map(({ partner, value }) => ({ country: partner, share: (value ?? 0) / valueUsd }))
      : [];
  const share = showsAll(age) ? shareOf(lanes, home) : null;
  const shareBefore = grown ? shareOf(lanesAt(age + grown.years), home) : null;
  const [pricedValue, pricedKg] = [sumOf(lanes, 'pricedValue'), sumOf(lanes, 'pricedKg')];
  return {
    country,
    age,
    basis,
    valueUsd,
    growth: grown?.rate ?? null,
    growthYears: grown?.years ?? 0,
    priceUsdPerKg: valueUsd && pricedValue >= MIN_COVERAGE * valueUsd && pricedKg > 0 ? pricedValue / pricedKg : null,
    concentration: shares.length > 0 ? shares.reduce((sum, one) => sum + (100 * one.share) ** 2, 0) : null,
    share,
    shareChange: share === null || shareBefore === null ? null : share - shareBefore,
    leaders: shares.slice(0, LEADERS),
  };
}
