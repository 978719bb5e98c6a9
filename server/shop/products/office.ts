import { sql } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { both } from '../../../contract/platform/kit/index.ts';
import { unitsPerYuan } from '../../../contract/core/exchange.ts';
import { convert } from '../../../contract/shop/pricing/index.ts';
import { EXAMPLE_CNY, shopRateResource, shopSettingsResource } from '../../../contract/shop/orders/office.ts';
import {
  attributeResource,
  bannerResource,
  categoryResource,
  directoryResource,
  productResource,
  reviewResource,
} from '../../../contract/shop/products/index.ts';
import { textsIn, type Db } from '../../db/index.ts';
import type { AnyFeature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import {
  listLookup,
  refuseCycle,
  serveResource,
  tableLookup,
  tableSource,
  userLookup,
} from '../../platform/kit/index.ts';
import { offerOf, refuseUnlicensed } from './licences.ts';
import { priceHandlers, pricesNow, setPrices } from './price-office.ts';

const BOTH_NAMES = { unique: ['nameEn', 'nameZh'] };

async function refuseUnbounded(db: Db, id: number): Promise<void> {
  const { hs, datasets, keywords } = await db
    .selectFrom('products')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  if ([hs, datasets, keywords].flatMap(textsIn).length === 0) throw new AppError('productTakesAll', { field: 'hs' });
}

function productHandlers(workspace: Workspace): AnyFeature['handlers'] {
  const table = tableSource(productResource, 'products', { except: ['pricedYears'] });
  const datasets = listLookup(async (db) => {
    const segments = await db
      .selectFrom('trade_segments')
      .select('coverage')
      .where('dropped_version', 'is', null)
      .execute();
    const names = segments.flatMap(({ coverage }) =>
      (JSON.parse(coverage) as { dataset: string }[]).map(({ dataset }) => dataset),
    );
    return [...new Set(names)].sort().map((name) => ({ value: name, label: both(name, name) }));
  });
  return serveResource(workspace, productResource, {
    ...table,
    rows: (db) =>
      table
        .rows(db)
        .select(
          sql`(select count(*) from product_prices where product_id = products.id and tier = 'list')`.as('pricedYears'),
        ),
    lookups: { categoryId: tableLookup('categories'), directoryId: tableLookup('directories'), datasets },
    async add({ hs = [], ...values }, change) {
      const id = await table.add({ hs, ...values }, change);
      await refuseUnbounded(change.db, id);
      await refuseUnlicensed(change.db, id);
      return id;
    },
    async edit(id, values, change) {
      const before = await offerOf(change.db, id);
      await table.edit(id, values, change);
      await refuseUnbounded(change.db, id);
      if ((await offerOf(change.db, id)) !== before) await refuseUnlicensed(change.db, id);
    },
    drafts: { createByYear: (id, typed) => pricesNow(workspace, id, typed) },
    actions: { createByYear: (id, span, { db }) => setPrices(db, id, span) },
  });
}

function rateHandlers(workspace: Workspace): AnyFeature['handlers'] {
  const table = tableSource(shopRateResource, 'shop_rates', { unique: ['currency'] });
  function stored(quoted: number): number {
    const rate = unitsPerYuan(quoted);
    if (rate === undefined) throw new AppError('exchangeRateRequired', { field: 'rate' });
    return rate;
  }
  return serveResource(workspace, shopRateResource, {
    ...table,
    complete(_db, rows) {
      for (const row of rows) row.example = convert(EXAMPLE_CNY, Number(row.rate));
    },
    add: ({ currency, rate }, change) => table.add({ currency, rate: stored(rate) }, change),
    edit: (id, { rate }, change) => table.edit(id, { rate: rate && stored(rate) }, change),
  });
}

export function catalogueOffice(workspace: Workspace): AnyFeature['handlers'] {
  const ofProduct = { productId: tableLookup('products') };
  const categories = tableSource(categoryResource, 'categories', BOTH_NAMES);
  return {
    ...productHandlers(workspace),
    ...priceHandlers(workspace),
    ...serveResource(workspace, categoryResource, {
      ...categories,
      lookups: { parentId: tableLookup('categories') },
      async edit(id, values, change) {
        await refuseCycle(change.db, 'categories', id, values.parentId);
        await categories.edit(id, values, change);
      },
    }),
    ...serveResource(workspace, directoryResource, tableSource(directoryResource, 'directories', BOTH_NAMES)),
    ...serveResource(workspace, attributeResource, {
      ...tableSource(attributeResource, 'product_attributes'),
      lookups: ofProduct,
    }),
    ...serveResource(workspace, reviewResource, {
      ...tableSource(reviewResource, 'reviews'),
      lookups: { ...ofProduct, userId: userLookup },
    }),
    ...serveResource(workspace, bannerResource, tableSource(bannerResource, 'banners')),
    ...rateHandlers(workspace),
    ...serveResource(workspace, shopSettingsResource, tableSource(shopSettingsResource, 'shop_settings')),
  };
}
