import type { Selectable } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { recordsIn, sameMarket, type DataItem } from '../../../contract/shop/orders/index.ts';
import type { Tables } from '../../db/index.ts';
import type { Workspace } from '../../workspace.ts';
import { stockOf, type Product } from '../../shop/products/index.ts';

export type Pack = Selectable<Tables['packs']>;

export interface Contents {
  lines: { item: DataItem; product: Product; records: number }[];
  records: number;
  /** What in its lines keeps the pack from being sold. */
  fault: AppError | undefined;
}

export const itemOf = (line: Selectable<Tables['pack_lines']>): DataItem => ({
  kind: 'data',
  productId: line.product_id,
  regionId: line.region_id,
  ieType: line.ie_type,
  year: line.year,
  freqType: line.freq_type,
  part: line.part,
});

function faultOf(lines: Contents['lines']): AppError | undefined {
  if (lines.length === 0) return new AppError('packWithoutLines');
  if (lines.some(({ product }) => product.status !== 'onSale')) return new AppError('productOffShelf');
  return lines.some(({ records }) => records === 0) ? new AppError('lineEmpty') : undefined;
}

export async function contentsOf(workspace: Workspace, packId: number): Promise<Contents> {
  const { db } = workspace;
  const lines: Contents['lines'] = [];
  for (const line of await db
    .selectFrom('pack_lines')
    .selectAll()
    .where('pack_id', '=', packId)
    .orderBy('id')
    .execute()) {
    const item = itemOf(line);
    const product = await db
      .selectFrom('products')
      .selectAll()
      .where('id', '=', item.productId)
      .executeTakeFirstOrThrow();
    const market = (await stockOf(workspace, product)).find((one) => sameMarket(one, item));
    lines.push({ item, product, records: recordsIn(market?.counts ?? {}, item) });
  }
  return { lines, records: lines.reduce((sum, { records }) => sum + records, 0), fault: faultOf(lines) };
}
