import { z } from 'zod';
import { itemKey, itemSchema } from '../../../contract/shop/orders/index.ts';
import { fromJson, type Db } from '../../db/index.ts';
import { grantSchema, linesOf } from '../../shop/purchases/index.ts';

export const packOrderLines = (db: Db) =>
  db.selectFrom('order_lines').select(['order_id', 'item', 'grants']).where('item', 'like', '%"pack"%');

export function packIdIn(storedItem: string): number | undefined {
  const item = fromJson(itemSchema, storedItem);
  return item.kind === 'pack' ? item.productPackageId : undefined;
}

/** By pack, the end of the user's term. A pack is held for as long as a line that came with it, so a refund ends both. */
export async function heldPacks(db: Db, userId: number | undefined, now: number): Promise<Map<number, number>> {
  const ends = new Map<number, number>();
  if (userId === undefined) return ends;
  const terms = (await linesOf(db, userId, now)).filter(({ valid_until }) => valid_until > now);
  const ownOrders = db.selectFrom('orders').select('id').where('user_id', '=', userId);
  for (const { order_id, item, grants } of await packOrderLines(db).where('order_id', 'in', ownOrders).execute()) {
    const packId = packIdIn(item);
    const given = fromJson(z.array(grantSchema), grants).flatMap((grant) =>
      grant.kind === 'records' ? itemKey(grant.item) : [],
    );
    for (const term of terms) {
      if (packId && term.order_id === order_id && term.item && given.includes(itemKey(term.item)))
        ends.set(packId, Math.max(ends.get(packId) ?? 0, term.valid_until));
    }
  }
  return ends;
}
