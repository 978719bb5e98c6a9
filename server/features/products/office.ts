import { sql } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { both } from '../../../contract/kit/index.ts';
import { shopRateResource, shopSettingsResource } from '../../../contract/orders/office.ts';
import {
  attributeResource,
  bannerResource,
  categoryResource,
  directoryResource,
  priceResource,
  productResource,
  reviewResource,
} from '../../../contract/products/index.ts';
import type { AnyFeature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { listLookup, refuseCycle, serveResource, tableLookup, tableSource, userLookup } from '../kit/index.ts';

const BOTH_NAMES = { unique: ['nameEn', 'nameZh'] };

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
    actions: {
      async createByYear(
        product_id,
        { fromYear, toYear, tier, annual = null, halfYear = null, quarterly = null, monthly = null },
        { db },
      ) {
        if (toYear < fromYear) throw new AppError('yearRange', { field: 'toYear' });
        const prices = { annual, half_year: halfYear, quarterly, monthly };
        const rows = Array.from({ length: toYear - fromYear + 1 }, (_, index) => ({
          product_id,
          tier,
          year: fromYear + index,
          ...prices,
        }));
        await db
          .insertInto('product_prices')
          .values(rows)
          .onConflict((conflict) => conflict.columns(['product_id', 'year', 'tier']).doUpdateSet(prices))
          .execute();
      },
    },
  });
}

export function catalogueOffice(workspace: Workspace): AnyFeature['handlers'] {
  const ofProduct = { productId: tableLookup('products') };
  const prices = tableSource(priceResource, 'product_prices');
  const categories = tableSource(categoryResource, 'categories', BOTH_NAMES);
  return {
    ...productHandlers(workspace),
    ...serveResource(workspace, priceResource, {
      ...prices,
      lookups: ofProduct,
      async add(values, change) {
        const same = { product_id: values.productId, year: values.year, tier: values.tier };
        const twin = await change.db
          .selectFrom('product_prices')
          .select('id')
          .where((row) => row.and(same))
          .executeTakeFirst();
        if (twin) throw new AppError('priceExists', { field: 'year' });
        return prices.add(values, change);
      },
    }),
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
    ...serveResource(
      workspace,
      shopRateResource,
      tableSource(shopRateResource, 'shop_rates', { unique: ['currency'] }),
    ),
    ...serveResource(workspace, shopSettingsResource, tableSource(shopSettingsResource, 'shop_settings')),
  };
}
