import { pictureUrl } from '../../../contract/platform/kit/index.ts';
import type { Currency } from '../../../contract/core/money.ts';
import { convert } from '../../../contract/shop/pricing/index.ts';
import { FREQUENCIES, periodsIn, recordsIn, type Market } from '../../../contract/shop/orders/index.ts';
import type { ProductCard } from '../../../contract/shop/products/index.ts';
import { byPeriod } from '../../../contract/trade/periods.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { nameOf, textsIn } from '../../db/index.ts';
import type { Workspace } from '../../workspace.ts';
import { buyerOf, priceIn } from './prices.ts';
import { exchangeFor } from './settings.ts';
import { stockOf, totalOf, type Product } from './stock.ts';

const TREND_PERIODS = 36;

const takes = ({ include = {} }: Filter, { regionId, ieType }: Market): boolean =>
  (include.reporter?.includes(regionId) ?? true) && (include.flow?.includes(ieType) ?? true);

/** The products as one caller sees them, in one currency. */
export async function productCards(
  workspace: Workspace,
  products: Product[],
  userId: number | undefined,
  currency: Currency,
  searched: Filter[] = [],
): Promise<ProductCard[]> {
  const { db, clock } = workspace;
  const exchange = await exchangeFor(db, currency);
  const tier = (await buyerOf(db, userId, clock.now())).tierFor(1);
  const categories = await db.selectFrom('categories').selectAll().execute();
  const ids = [0, ...products.map(({ id }) => id)];
  const allPrices = await db.selectFrom('product_prices').selectAll().where('product_id', 'in', ids).execute();
  const ratings = await db
    .selectFrom('reviews')
    .select((row) => ['product_id', row.fn.countAll<number>().as('count'), row.fn.sum<number>('rating').as('sum')])
    .where('product_id', 'in', ids)
    .where('hidden', '=', 0)
    .groupBy('product_id')
    .execute();

  const cardOf = async (product: Product): Promise<ProductCard> => {
    const markets = await stockOf(workspace, product);
    const prices = allPrices.filter(({ product_id }) => product_id === product.id);
    const reviews = ratings.find(({ product_id }) => product_id === product.id);
    const counts: Record<string, number> = {};
    for (const [period, count] of markets.flatMap((market) => Object.entries(market.counts)))
      counts[period] = (counts[period] ?? 0) + count;
    const periods = Object.keys(counts).sort(byPeriod);
    const onOffer = [...new Set(prices.map(({ year }) => year))]
      .flatMap((year) =>
        FREQUENCIES.flatMap(
          (freqType) => periodsIn(year, freqType).find((period) => recordsIn(counts, period) > 0) ?? [],
        ),
      )
      .flatMap((period) => priceIn(prices, period, tier) ?? []);
    const category = categories.find(({ id }) => id === product.category_id);
    return {
      productId: product.id,
      name: nameOf(product),
      hs: textsIn(product.hs),
      cas: product.cas,
      picture: pictureUrl(product.picture_id),
      category: category ? nameOf(category) : null,
      hot: product.hot === 1,
      fromPrice: onOffer.length > 0 ? convert(Math.min(...onOffer), exchange.rate) : null,
      currencyCode: exchange.currency,
      records: totalOf(counts),
      countries: [...new Set(markets.flatMap(({ regionId }) => regionId ?? []))],
      market: (searched.length > 0 && markets.find((market) => searched.every((one) => takes(one, market)))) || null,
      firstPeriod: periods[0] ?? null,
      lastPeriod: periods.at(-1) ?? null,
      trend: periods.slice(-TREND_PERIODS).map((period) => counts[period] ?? 0),
      rating: reviews ? reviews.sum / reviews.count : null,
      reviews: reviews?.count ?? 0,
    };
  };
  return Promise.all(products.map(cardOf));
}
