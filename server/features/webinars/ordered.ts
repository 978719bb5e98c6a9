import { AppError } from '../../../contract/catalogue.ts';
import type { Item } from '../../../contract/orders/index.ts';
import type { Db } from '../../db/index.ts';

/** A webinar is held for good, so a second order of it would be paid for nothing. `db` has locked the shopper. */
export async function refuseOrderedWebinars(db: Db, userId: number, items: Item[]): Promise<void> {
  const webinars = items.filter(({ kind }) => kind === 'webinar').map((item) => JSON.stringify(item));
  if (webinars.length === 0) return;
  const earlier = await db
    .selectFrom('orders')
    .select('order_no')
    .where((row) => row.and({ user_id: userId, refunded_at: null }))
    .where('status', '!=', 'canceled')
    .where('id', 'in', db.selectFrom('order_lines').select('order_id').where('item', 'in', webinars))
    .executeTakeFirst();
  if (earlier) throw new AppError('webinarOrdered', { orderNo: earlier.order_no });
}
