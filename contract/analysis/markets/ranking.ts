import { GROWTH_YEARS, type Market, type MarketSide } from './facts.ts';

export const MARKET_CRITERIA = ['size', 'growth', 'price', 'concentration', 'share', 'shareChange', 'tariff'] as const;
export type MarketCriterion = (typeof MARKET_CRITERIA)[number];
export type MarketWeights = Record<MarketCriterion, number>;

export const DEFAULT_MARKET_WEIGHTS: MarketWeights = {
  size: 5,
  growth: 3,
  price: 2,
  concentration: 1,
  share: 1,
  shareChange: 1,
  tariff: 2,
};

/** The mark of a figure that is unknown: it neither helps nor harms. */
const MIDDLING = 0.5;
const TRUST_IN_BASIS = { own: 1, partners: 0.8, fewPartners: 0.5, none: 0 };
const TRUST_PER_YEAR_OF_AGE = 0.85;

const FIGURES: Record<MarketCriterion, (market: Market) => number | null> = {
  size: ({ valueUsd }) => valueUsd,
  growth: ({ growth }) => growth,
  price: ({ priceUsdPerKg }) => priceUsdPerKg,
  concentration: ({ concentration }) => concentration,
  share: ({ share }) => share,
  shareChange: ({ shareChange }) => shareChange,
  // An average that leaves lines out may be far too low.
  tariff: ({ tariff }) => (tariff && !tariff.isPartial ? tariff.average : null),
};

const isLowerBetter = (criterion: MarketCriterion, side: MarketSide): boolean =>
  criterion === 'concentration' || criterion === 'tariff' || (criterion === 'price' && side === 'buy');

/** A buyer pays the same tariff on every origin, and shares are those of a home country. */
export const criteriaOf = (side: MarketSide, hasHome: boolean): MarketCriterion[] =>
  MARKET_CRITERIA.filter((one) => (one === 'tariff' ? side === 'sell' : hasHome || !one.startsWith('share')));

/** Size goes by the square root of the largest's. The others go by place, so that one freak figure flattens no others. */
function marker(criterion: MarketCriterion, side: MarketSide, markets: Market[]): (market: Market) => number | null {
  const figures = markets.flatMap((market) => FIGURES[criterion](market) ?? []);
  const largest = Math.max(0, ...figures);
  return (market) => {
    const own = FIGURES[criterion](market);
    if (own === null) return null;
    if (criterion === 'size') return largest > 0 ? Math.sqrt(Math.max(own, 0) / largest) : MIDDLING;
    const passed = figures.reduce((sum, other) => sum + (other < own ? 1 : other === own ? 0.5 : 0), -0.5);
    const mark = figures.length > 1 ? passed / (figures.length - 1) : MIDDLING;
    return isLowerBetter(criterion, side) ? 1 - mark : mark;
  };
}

export interface RankedMarket extends Market {
  rank: number;
  /** From 0 to 100. */
  score: number;
  /** From 0 to 1: how much of the score rests on whole, recent figures of the country itself. */
  confidence: number;
  /** What lifts it most, what holds it back most, and what is unknown. */
  strengths: MarketCriterion[];
  weakness: MarketCriterion | undefined;
  unknown: MarketCriterion[];
}

/** A country with no whole year comes last, whatever is known of its tariff. */
export function rankMarkets(
  markets: Market[],
  { side, hasHome, weights }: { side: MarketSide; hasHome: boolean; weights: MarketWeights },
): RankedMarket[] {
  const weighed = criteriaOf(side, hasHome).filter((criterion) => weights[criterion] > 0);
  const whole = weighed.reduce((sum, criterion) => sum + weights[criterion], 0);
  const markers = weighed.map((criterion) => ({ criterion, markOf: marker(criterion, side, markets) }));
  const scored = markets.map((market) => {
    const parts = markers.map(({ criterion, markOf }) => {
      const [mark, weight] = [markOf(market), weights[criterion] / whole];
      const isOverYears = criterion === 'growth' || criterion === 'shareChange';
      const trust = mark === null ? 0 : isOverYears ? market.growthYears / GROWTH_YEARS : 1;
      return { criterion, mark, lift: weight * ((mark ?? MIDDLING) - MIDDLING), trusted: weight * trust };
    });
    const sumOf = (key: 'lift' | 'trusted'): number => parts.reduce((sum, part) => sum + part[key], 0);
    const byLift = parts.toSorted((a, b) => b.lift - a.lift);
    return {
      ...market,
      score: 100 * (MIDDLING + sumOf('lift')),
      confidence: sumOf('trusted') * TRUST_IN_BASIS[market.basis] * TRUST_PER_YEAR_OF_AGE ** market.age,
      strengths: byLift.flatMap(({ criterion, lift }) => (lift > 0 ? criterion : [])).slice(0, 2),
      weakness: byLift.findLast(({ lift }) => lift < 0)?.criterion,
      unknown: parts.flatMap(({ criterion, mark }) => (mark === null ? criterion : [])),
    };
  });
  const hasSize = ({ valueUsd }: Market): number => Number(valueUsd !== null);
  return scored
    .sort(
      (a, b) =>
        hasSize(b) - hasSize(a) ||
        b.score - a.score ||
        (b.valueUsd ?? 0) - (a.valueUsd ?? 0) ||
        a.country.localeCompare(b.country),
    )
    .map((market, place) => ({ ...market, rank: place + 1 }));
}
