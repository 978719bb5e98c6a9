import {
  FREQUENCIES,
  periodsIn,
  recordsIn,
  type DataItem,
  type Frequency,
  type Period,
} from '../../../contract/shop/orders/index.ts';
import type { MarketStock, PriceDetails, ProductDetails } from '../../../contract/shop/products/index.ts';
import type { Flow } from '../../../contract/trade/fields.ts';

/** Stands in the address for the market of records that name no country. */
const NO_REGION = '-';
const NONE_CHOSEN = 'none';

export interface Selection {
  flows: Flow[];
  ieType: Flow;
  /** Of that flow. */
  markets: MarketStock[];
  chosen: MarketStock[];
  years: number[];
  frequencies: Frequency[];
  periods: Period[];
  period: Period | undefined;
  copy: number;
  /** The chosen lines that hold records. */
  items: DataItem[];
}

export const regionsParam = (markets: MarketStock[]): string =>
  markets.map(({ regionId }) => regionId ?? NO_REGION).join('|') || NONE_CHOSEN;

/** What the address chooses, as far as it is on sale. Otherwise the largest market, and its latest year. */
export function selectionOf(
  query: URLSearchParams,
  product: ProductDetails,
  { prices, maxCopies }: PriceDetails,
): Selection {
  const flows = [...new Set(product.markets.map(({ ieType }) => ieType))];
  const ieType = flows.find((flow) => flow === query.get('ieType')) ?? flows[0] ?? 'import';
  const markets = product.markets.filter((market) => market.ieType === ieType);
  const regions = query.get('regionId')?.split('|');
  const chosen = regions
    ? markets.filter(({ regionId }) => regions.includes(regionId ?? NO_REGION))
    : markets.slice(0, 1);
  const hasRecords = (period: Period): boolean =>
    (chosen.length > 0 ? chosen : markets).some(({ counts }) => recordsIn(counts, period) > 0);
  const onSale = prices.flatMap(({ year, freqType }) => periodsIn(year, freqType)).filter(hasRecords);

  const years = [...new Set(onSale.map(({ year }) => year))].sort((a, b) => b - a);
  const year = years.find((one) => String(one) === query.get('year')) ?? years[0];
  const frequencies = FREQUENCIES.filter((one) =>
    onSale.some((period) => period.year === year && period.freqType === one),
  );
  const freqType = frequencies.find((one) => one === query.get('freqType')) ?? frequencies[0];
  const periods = onSale.filter((period) => period.year === year && period.freqType === freqType);
  const period = periods.find(({ part }) => String(part) === query.get('part')) ?? periods.at(-1);
  const items = chosen.flatMap(({ regionId, counts }) =>
    period && recordsIn(counts, period) > 0
      ? [{ kind: 'data' as const, productId: product.productId, regionId, ieType, ...period }]
      : [],
  );
  const copy = Math.min(Math.max(Math.trunc(Number(query.get('copy'))) || 1, 1), maxCopies);
  return { flows, ieType, markets, chosen, years, frequencies, periods, period, copy, items };
}
