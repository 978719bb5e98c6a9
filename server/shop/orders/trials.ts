import { AppError } from '../../../contract/catalogue.ts';
import type { DataItem } from '../../../contract/shop/orders/index.ts';
import { TEXTS } from '../../../contract/texts/index.ts';
import { inTransaction } from '../../db/index.ts';
import { notifyStaff } from '../../platform/messages/index.ts';
import { lockShopper, type OrderRow } from './order-rows.ts';
import { placeOrder } from './placing.ts';
import { quote, refuseFaulty, type Shopper } from './quotes.ts';

export async function applyForTrial(shopper: Shopper, item: DataItem, fieldOfWork: string): Promise<OrderRow> {
  const { workspace, userId, settings } = shopper;
  const offered = await quote(shopper, { item, copy: 1, renew: false });
  refuseFaulty([offered]);
  const grants = offered.grants.map((grant) => ({ ...grant, downloads: 0, trialDays: settings.trial_days }));
  return inTransaction(workspace.db, async (db) => {
    await lockShopper(db, userId);
    const earlier = await db
      .selectFrom('orders')
      .innerJoin('order_lines', 'order_id', 'orders.id')
      .select('orders.id')
      .where((row) => row.and({ user_id: userId, type: 'trial', product_id: item.productId }))
      .where((row) => row.or([row('status', '!=', 'canceled'), row('declined', '=', 1)]))
      .executeTakeFirst();
    if (earlier) throw new AppError('trialApplied');
    const order = await placeOrder(db, shopper, {
      quotes: [{ ...offered, listCny: 0, memberCny: 0, grants }],
      exchange: { currency: 'CNY', rate: 1 },
      fieldOfWork,
    });
    await notifyStaff({ ...workspace, db }, 'shop:trial:edit', {
      title: TEXTS.orders.notices.trialAsked,
      content: offered.title,
      link: '/admin/trial?status=pending',
    });
    return order;
  });
}
