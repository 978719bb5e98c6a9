import { AppError } from '../../../contract/catalogue.ts';
import { both, pictureUrl } from '../../../contract/platform/kit/index.ts';
import type { Currency } from '../../../contract/core/money.ts';
import { convert } from '../../../contract/shop/pricing/index.ts';
import { FREQUENCIES } from '../../../contract/shop/orders/index.ts';
import { tierSchema, type productCalls, type Tier } from '../../../contract/shop/products/index.ts';
import { VALID_MONTHS } from '../../../contract/shop/purchases/index.ts';
import { nameOf, readPage, type Db } from '../../db/index.ts';
import type { CallContext, Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { productCards } from './cards.ts';
import { previewOf } from './preview.ts';
import { buyerOf, priceIn, pricesOf } from './prices.ts';
import { searchWords } from './search-words.ts';
import { matching, onSale, sorted } from './search.ts';
import { exchangeFor, isOfMainland, offeredCurrencies, shopSettings } from './settings.ts';
import { productOnSale, stockOf, type Product } from './stock.ts';

async function productsBoughtBy(db: Db, userId = 0): Promise<number[]> {
  const rows = await db
    .selectFrom('entitlements')
    .select('product_id')
    .distinct()
    .where('user_id', '=', userId)
    .where('trial', '=', 0)
    .execute();
  return rows.flatMap(({ product_id }) => product_id ?? []);
}

function withDescendants(categories: { id: number; parent_id: number | null }[], id: number): number[] {
  return [
    id,
    ...categories.filter(({ parent_id }) => parent_id === id).flatMap((child) => withDescendants(categories, child.id)),
  ];
}

/** Reviews are public, and a name is not. */
const initialOf = (name: string): string => `${Array.from(name)[0] ?? ''}***`;

export function storefront(workspace: Workspace): Feature<typeof productCalls>['handlers'] {
  const { db, clock, events } = workspace;
  const inOrder = (table: 'categories' | 'directories') =>
    db
      .selectFrom(table)
      .selectAll()
      .orderBy('position', (item) => item.asc().nullsLast())
      .orderBy('id')
      .execute();
  const cardsOf = (products: Product[], currency: Currency, { visitor }: CallContext) =>
    productCards(workspace, products, visitor?.userId, currency);

  return {
    async shopOptions(_input, { visitor }) {
      const [categories, products] = [await inOrder('categories'), await onSale(db).execute()];
      const countIn = (ids: number[]): number =>
        products.filter(({ category_id }) => category_id && ids.includes(category_id)).length;
      return {
        categories: categories.map((row) => ({
          id: row.id,
          name: nameOf(row),
          parentId: row.parent_id,
          products: countIn(withDescendants(categories, row.id)),
        })),
        directories: (await inOrder('directories')).map((row) => ({
          id: row.id,
          name: nameOf(row),
          products: products.filter(({ directory_id }) => directory_id === row.id).length,
        })),
        currencies: await offeredCurrencies(db),
        ownCurrency: (await isOfMainland(db, visitor?.userId)) ? 'CNY' : null,
      };
    },
    async searchProducts({ keyword, categoryId, directoryId, sort, currencyCode, ...page }, { visitor }) {
      const words = searchWords(keyword);
      let query = await matching(workspace, words);
      if (categoryId)
        query = query.where('category_id', 'in', withDescendants(await inOrder('categories'), categoryId));
      if (directoryId) query = query.where('directory_id', '=', directoryId);
      const { total, rows } = await readPage(db, sorted(query, sort), page);
      const searched = words.flatMap(({ market }) => market ?? []);
      return { total, rows: await productCards(workspace, rows, visitor?.userId, currencyCode, searched) };
    },
    trendingProducts: async ({ count, currencyCode }, context) =>
      cardsOf(await sorted(onSale(db), 'popular').limit(count).execute(), currencyCode, context),
    async recommendedProducts({ productId, count, currencyCode }, context) {
      const seeds = productId ? [productId] : await productsBoughtBy(db, context.visitor?.userId);
      const all = await sorted(onSale(db), 'popular').execute();
      const known = all.filter(({ id }) => seeds.includes(id));
      const chapterOf = ({ hs }: Product): string | undefined => /\d\d/.exec(hs)?.[0];
      const closeness = (product: Product): number =>
        Number(known.some((seed) => seed.category_id === product.category_id)) +
        Number(known.some((seed) => chapterOf(seed) === chapterOf(product))) +
        (product.hot ? 0 : 0.5);
      const others = all.filter(({ id }) => !seeds.includes(id)).sort((a, b) => closeness(b) - closeness(a));
      return cardsOf(others.slice(0, count), currencyCode, context);
    },
    async productDetails({ productId, currencyCode }, { visitor }) {
      const product = await productOnSale(db, productId);
      const attributes = await db
        .selectFrom('product_attributes')
        .selectAll()
        .where('product_id', '=', productId)
        .orderBy('id')
        .execute();
      const [card] = await productCards(workspace, [product], visitor?.userId, currencyCode);
      if (!card) throw new AppError('productOffShelf');
      return {
        ...card,
        description: both(product.description_en, product.description_zh),
        attributes: attributes.map((row) => ({ name: nameOf(row), value: both(row.value_en, row.value_zh) })),
        markets: await stockOf(workspace, product),
        mayReview: (await productsBoughtBy(db, visitor?.userId)).includes(productId),
      };
    },
    async priceDetails({ productId, currencyCode }, { visitor }) {
      const rows = await pricesOf(db, (await productOnSale(db, productId)).id);
      const [{ currency, rate }, buyer, settings] = [
        await exchangeFor(db, currencyCode),
        await buyerOf(db, visitor?.userId, clock.now()),
        await shopSettings(db),
      ];
      const periods = [...new Set(rows.map(({ year }) => year))].flatMap((year) =>
        FREQUENCIES.map((freqType) => ({ year, freqType })),
      );
      const prices = periods
        .filter((period) => priceIn(rows, period, 'list') !== undefined)
        .map((period) => ({
          ...period,
          byTier: Object.fromEntries(
            tierSchema.options.map((tier) => [tier, convert(priceIn(rows, period, tier) ?? 0, rate)]),
          ) as Record<Tier, number>,
        }));
      return {
        currencyCode: currency,
        tier: buyer.tierFor(1),
        maxCopies: buyer.maxCopies,
        prices,
        validMonths: VALID_MONTHS,
        downloads: settings.downloads_per_line,
        trialDays: settings.trial_days,
      };
    },
    productPreview: async ({ productId, regionId = null, ieType }) =>
      previewOf(workspace, await productOnSale(db, productId), { regionId, ieType }),
    async productReviews({ productId, ...page }) {
      const query = db
        .selectFrom('reviews')
        .innerJoin('users', 'users.id', 'user_id')
        .select(['nickname', 'rating', 'content', 'reviews.created_at as createTime'])
        .where('product_id', '=', productId)
        .where('hidden', '=', 0)
        .orderBy('reviews.id', 'desc');
      const { total, rows } = await readPage(db, query, page);
      return { total, rows: rows.map((row) => ({ ...row, author: initialOf(row.nickname) })) };
    },
    async reviewProduct({ productId, rating, content }, { caller: { userId } }) {
      if (!(await productsBoughtBy(db, userId)).includes(productId)) throw new AppError('onlyBuyersReview');
      const review = { rating, content: content.replaceAll('\0', ''), created_at: clock.now() };
      await db
        .insertInto('reviews')
        .values({ product_id: productId, user_id: userId, ...review })
        .onConflict((conflict) => conflict.columns(['product_id', 'user_id']).doUpdateSet(review))
        .execute();
      await events.publish('office');
      return null;
    },
    async memberOffers({ currencyCode }) {
      const { currency, rate } = await exchangeFor(db, currencyCode);
      const types = await db.selectFrom('member_types').selectAll().where('on_sale', '=', 1).orderBy('price').execute();
      return {
        currencyCode: currency,
        types: types.map((row) => ({
          ...row,
          memberTypeId: row.id,
          name: nameOf(row),
          price: convert(row.price, rate),
          benefits: both(row.benefits_en ?? '', row.benefits_zh ?? ''),
        })),
        downloadPrice: convert((await shopSettings(db)).download_price, rate),
      };
    },
    async carousel({ module }) {
      const rows = await db
        .selectFrom('banners')
        .selectAll()
        .where('hidden', '=', 0)
        .orderBy('position', (item) => item.asc().nullsLast())
        .orderBy('id')
        .execute();
      return rows
        .filter((row) => row.module === module)
        .map((row) => ({
          title: both(row.title_en, row.title_zh),
          text: both(row.text_en ?? '', row.text_zh ?? ''),
          link: row.link,
          picture: pictureUrl(row.picture_id),
        }));
    },
  };
}
