import { AppError } from '../../../contract/catalogue.ts';
import type { Row, ValuesOf } from '../../../contract/platform/kit/index.ts';
import { toDecimal } from '../../../contract/core/money.ts';
import { priceResource, tierSchema, type productResource, type Tier } from '../../../contract/shop/products/index.ts';
import { inTransaction, type Db } from '../../db/index.ts';
import type { AnyFeature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { serveResource, tableLookup, tableSource } from '../../platform/kit/index.ts';
import { pricesOf } from './prices.ts';
import { stockOf } from './stock.ts';

const PRICE_FIELDS = [
  ['annual', 'annual'],
  ['halfYear', 'half_year'],
  ['quarterly', 'quarterly'],
  ['monthly', 'monthly'],
] as const;

type Span = ValuesOf<typeof productResource.actions.createByYear.fields>;

/** Call it after a tier's prices were written. A member's are refused above the list price, and follow it down. */
async function keepBelowList(transaction: Db, productId: number, tier: Tier, years: number[]): Promise<void> {
  const rows = await pricesOf(transaction, productId);
  for (const member of rows.filter((row) => row.tier !== 'list' && years.includes(row.year))) {
    const list = rows.find((row) => row.tier === 'list' && row.year === member.year);
    for (const [field, column] of PRICE_FIELDS) {
      const most = list?.[column] ?? Infinity;
      if ((member[column] ?? 0) <= most) continue;
      if (member.tier === tier)
        throw new AppError('aboveListPriceOf', { field, year: member.year, price: toDecimal(most) });
      await transaction
        .updateTable('product_prices')
        .set({ [column]: most })
        .where('id', '=', member.id)
        .execute();
    }
  }
}

export async function setPrices(db: Db, product_id: number, { fromYear, toYear, tier, ...given }: Span): Promise<void> {
  if (toYear < fromYear) throw new AppError('yearRange', { field: 'toYear' });
  const prices = Object.fromEntries(
    PRICE_FIELDS.flatMap(([field, column]) => (typeof given[field] === 'number' ? [[column, given[field]]] : [])),
  );
  if (Object.keys(prices).length === 0) throw new AppError('amountRequired', { field: 'annual' });
  const years = Array.from({ length: toYear - fromYear + 1 }, (_, index) => fromYear + index);
  await inTransaction(db, async (transaction) => {
    await transaction
      .insertInto('product_prices')
      .values(years.map((year) => ({ product_id, tier, year, ...prices })))
      .onConflict((conflict) => conflict.columns(['product_id', 'year', 'tier']).doUpdateSet(prices))
      .execute();
    await keepBelowList(transaction, product_id, tier, years);
  });
}

/** The last year that has prices, or else those that have records. */
async function usualYears(workspace: Workspace, productId: number, priced: number[]): Promise<number[]> {
  if (priced.length > 0) return [Math.max(...priced)];
  const product = await workspace.db
    .selectFrom('products')
    .selectAll()
    .where('id', '=', productId)
    .executeTakeFirstOrThrow();
  const periods = (await stockOf(workspace, product)).flatMap(({ counts }) => Object.keys(counts));
  return [...new Set(periods.map((period) => Number.parseInt(period)))].sort((a, b) => a - b);
}

/** The prices on which the priced years of a span agree. */
export async function pricesNow(workspace: Workspace, productId: number, typed: Record<string, unknown>): Promise<Row> {
  const all = await pricesOf(workspace.db, productId);
  const usual = await usualYears(
    workspace,
    productId,
    all.map(({ year }) => year),
  );
  const [fromYear, toYear] = [Number(typed.fromYear) || usual[0], Number(typed.toYear) || usual.at(-1)];
  const tier = tierSchema.safeParse(typed.tier).data ?? 'list';
  const rows = all.filter((row) => row.tier === tier && row.year >= (fromYear ?? 0) && row.year <= (toYear ?? 0));
  const agreed = PRICE_FIELDS.map(([field, column]) => {
    const [price = null, ...others] = new Set(rows.map((row) => row[column]));
    return [field, others.length === 0 ? price : null] as const;
  });
  return { fromYear: fromYear ?? null, toYear: toYear ?? null, tier, ...Object.fromEntries(agreed) };
}

export function priceHandlers(workspace: Workspace): AnyFeature['handlers'] {
  const table = tableSource(priceResource, 'product_prices');
  return serveResource(workspace, priceResource, {
    ...table,
    lookups: { productId: tableLookup('products') },
    async add(values, change) {
      const { productId, year, tier } = values;
      if ((await pricesOf(change.db, productId)).some((row) => row.year === year && row.tier === tier))
        throw new AppError('priceExists', { field: 'year' });
      const id = await table.add(values, change);
      await keepBelowList(change.db, productId, tier, [year]);
      return id;
    },
    async edit(id, values, change) {
      await table.edit(id, values, change);
      const row = await change.db
        .selectFrom('product_prices')
        .selectAll()
        .where('id', '=', id)
        .executeTakeFirstOrThrow();
      await keepBelowList(change.db, row.product_id, row.tier, [row.year]);
    },
  });
}
