import type { TFunction } from 'i18next';
import {
  GROWTH_YEARS,
  type MarketCriterion,
  type MarketSide,
  type RankedMarket,
  type Tariff,
} from '../../contract/analysis/markets/index.ts';
import type { Locale } from '../../contract/core/messages.ts';
import { countryName } from '../../contract/trade/labels.ts';
import {
  formatAmount,
  formatCompact,
  formatGrowth,
  formatPercent,
  formatPrice,
  formatSpan,
  MISSING,
} from './format.ts';

export function tariffText(tariff: Tariff | null, t: TFunction): string {
  if (!tariff) return MISSING;
  const { year, average, isPartial } = tariff;
  if (average === null) return t('markets.tariffs.unrated', { year });
  return t(`markets.tariffs.${isPartial ? 'partial' : 'whole'}`, { rate: formatAmount(average), year });
}

export const confidenceText = ({ confidence }: RankedMarket, t: TFunction): string =>
  t(`markets.confidence.${confidence >= 0.8 ? 'high' : confidence >= 0.5 ? 'medium' : 'low'}`);

interface Context {
  t: TFunction;
  locale: Locale;
  side: MarketSide;
  home: string | undefined;
}

/** Why a country stands where it does, and what its figures lack. */
export function reasonFor(market: RankedMarket, { t, locale, side, home }: Context): string {
  if (market.valueUsd === null) return t('markets.reasons.noYear');
  const { strengths, weakness, unknown, basis, age, growthYears, leaders } = market;
  const figures: Record<MarketCriterion, string> = {
    size: formatCompact(market.valueUsd, locale),
    growth: formatGrowth(market.growth, ''),
    price: formatPrice(market.priceUsdPerKg),
    concentration: formatPercent(leaders[0]?.share, 0),
    share: formatPercent(market.share),
    shareChange: formatGrowth(market.shareChange, '').replace('%', ''),
    tariff: formatAmount(market.tariff?.average),
  };
  const told = (criterion: MarketCriterion): string =>
    t(`markets.figures.${criterion}`, {
      figure: figures[criterion],
      home: home && countryName(home, locale),
      leader: leaders[0] && countryName(leaders[0].country, locale),
    });
  const listed = (parts: string[]): string => parts.join(t('common.listSeparator'));
  return [
    strengths.length > 0 && t('markets.reasons.for', { list: listed(strengths.map(told)) }),
    weakness && t('markets.reasons.against', { list: told(weakness) }),
    basis !== 'own' && t(`markets.reasons.${basis === 'partners' ? 'partners' : 'fewPartners'}`),
    age > 0 && t('markets.reasons.older', { period: formatSpan(market.from, market.to) }),
    growthYears > 0 && growthYears < GROWTH_YEARS && t('markets.reasons.shortGrowth', { count: growthYears }),
    unknown.length > 0 &&
      t('markets.reasons.unknown', { list: listed(unknown.map((one) => criterionName(one, side, t))) }),
  ]
    .filter(Boolean)
    .join(locale === 'zh' ? '' : ' ');
}

export const criterionName = (criterion: MarketCriterion, side: MarketSide, t: TFunction): string =>
  criterion === 'concentration' ? t(`markets.criteria.concentration.${side}`) : t(`markets.criteria.${criterion}`);
