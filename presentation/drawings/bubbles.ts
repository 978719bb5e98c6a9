import { ENDS_OF_SIDE, type MarketSide, type RankedMarket } from '../../contract/analysis/markets/index.ts';
import { countryName } from '../../contract/trade/labels.ts';
import { axis, hoverText, plain, shortened } from '../chart/index.ts';
import type { Drawing, Pen } from '../panels/index.ts';
import { formatGrowth, formatNumber, formatPrice } from '../words/format.ts';

const BUBBLES = 25;
const NAMED = 15;
const LEADING = 5;
const WIDEST = 56;

/** The best ones, as far as their names leave each other room. Distances are shares of the chart's width and height. */
function namedAmong(markets: RankedMarket[]): RankedMarket[] {
  const gapIn = (key: 'growth' | 'priceUsdPerKg') => {
    const figures = markets.map((market) => market[key] ?? 0);
    const range = Math.max(...figures) - Math.min(...figures) || 1;
    return (a: RankedMarket, b: RankedMarket): number => Math.abs((a[key] ?? 0) - (b[key] ?? 0)) / range;
  };
  const [across, up] = [gapIn('growth'), gapIn('priceUsdPerKg')];
  const named: RankedMarket[] = [];
  for (const market of markets.toSorted((a, b) => a.rank - b.rank))
    if (named.length < NAMED && named.every((other) => across(market, other) > 0.11 || up(market, other) > 0.13))
      named.push(market);
  return named;
}

/** The best-ranked countries by growth and price. A bubble's area is the size of its trade. */
export function drawBubbles(ranked: RankedMarket[], side: MarketSide, { t, locale, colours }: Pen): Drawing | string {
  const best = ranked.slice(0, BUBBLES);
  // The largest first, so that they cover no others.
  const drawn = best
    .filter(({ growth, priceUsdPerKg }) => growth !== null && priceUsdPerKg !== null)
    .sort((a, b) => (b.valueUsd ?? 0) - (a.valueUsd ?? 0));
  if (drawn.length === 0) return t('markets.noBubbles');
  const largest = drawn[0]?.valueUsd ?? 1;
  const named = new Set(namedAmong(drawn).map(({ country }) => country));
  const left = best.length - drawn.length;
  return {
    data: [
      {
        type: 'scatter',
        mode: 'text+markers',
        x: drawn.map(({ growth }) => growth),
        y: drawn.map(({ priceUsdPerKg }) => priceUsdPerKg),
        text: drawn.map(({ country, rank }) =>
          named.has(country) ? plain(`${rank}. ${shortened(countryName(country, locale), 16)}`) : '',
        ),
        // The sizes, for an export.
        meta: t(`markets.columns.size.${side}`),
        customdata: drawn.map(({ valueUsd }) => valueUsd),
        textposition: 'top center',
        textfont: { color: colours.text },
        cliponaxis: false,
        marker: {
          size: drawn.map(({ valueUsd }) => Math.max(6, WIDEST * Math.sqrt((valueUsd ?? 0) / largest))),
          color: drawn.map(({ rank }) => (rank <= LEADING ? colours.primary : colours.notStated)),
          opacity: 0.7,
          line: { color: colours.surface, width: 1 },
        },
        hovertext: drawn.map((market) =>
          hoverText(
            `${market.rank}. ${countryName(market.country, locale)}`,
            `${t(`markets.columns.size.${side}`)}: ${formatNumber(market.valueUsd)}`,
            `${t('markets.columns.growth')}: ${formatGrowth(market.growth, '')}`,
            `${t('markets.columns.price')}: ${formatPrice(market.priceUsdPerKg)}`,
          ),
        ),
        hoverinfo: 'text',
      },
    ],
    layout: {
      margin: { l: 12, r: 40, t: 24, b: 8 },
      xaxis: axis(t('markets.columns.growth'), colours, { tickformat: '+.0%' }),
      yaxis: axis(t('markets.columns.price'), colours),
    },
    groupAt: ({ index }) => ({
      by: [ENDS_OF_SIDE[side][0]],
      keys: [drawn[Number(index)]?.country ?? null],
      opens: 'country',
    }),
    remark: [t('markets.bubblesExplained', { leading: LEADING }), left > 0 && t('markets.notDrawn', { count: left })]
      .filter(Boolean)
      .join(' '),
  };
}
