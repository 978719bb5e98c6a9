import { pictureUrl } from '../../../contract/kit/index.ts';
import type { Currency } from '../../../contract/money/index.ts';
import { convert, FREQUENCIES, periodsIn, recordsIn } from '../../../contract/orders/index.ts';
import type { ProductCard } from '../../../contract/products/index.ts';
import { nameOf, textsIn } from '../../db/index.ts';
import type { Workspace } from '../../workspace.ts';
import { buyerOf, priceIn, pricesOf } from './prices.ts';
import { exchangeFor } from './settings.ts';
import { stockOf, totalOf, type Product } from './stock.ts';

const TREND_PERIODS = 36;

/** Gives the maker of cards for one caller and currency. */
export async function cardMaker(
  workspace: Workspace,
  userId: number | undefined,
  currency: Currency,
): Promise<(product: Product) => Promise<ProductCard>> {
  const { db, clock } = workspace;
  const exchange = await exchangeFor(db, currency);
  const tier = (await buyerOf(db, userId, clock.now())).tierFor(1);
  const categories = await db.selectFrom('categories').selectAll().execute();

  return async (product) => {
    const markets = await stockOf(workspace, product);
    const prices = await pricesOf(db, product.id);
    const reviews = await db
      .selectFrom('reviews')
      .select('rating')
      .where('product_id', '=', product.id)
      .where('hidden', '=', 0)
      .execute();
    const counts: Record<string, number> = {};
    for (const [period, count] of markets.flatMap((market) => Object.entries(market.counts)))
      counts[period] = (counts[period] ?? 0) + count;
    const periods = Object.keys(counts).sort();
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
      firstPeriod: periods[0] ?? null,
      lastPeriod: periods.at(-1) ?? null,
      trend: periods.slice(-TREND_PERIODS).map((period) => counts[period] ?? 0),
      rating: reviews.length > 0 ? reviews.reduce((sum, { rating }) => sum + rating, 0) / reviews.length : null,
      reviews: reviews.length,
    };
  };
}
