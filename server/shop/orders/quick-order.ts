import { AppError } from '../../../contract/catalogue.ts';
import type { Currency } from '../../../contract/core/money.ts';
import { priceLines } from '../../../contract/shop/pricing/index.ts';
import type { Item } from '../../../contract/shop/orders/index.ts';
import { inTransaction } from '../../db/index.ts';
import type { Providers } from '../../providers/index.ts';
import { exactExchange } from './checkout.ts';
import { lockShopper, type OrderRow } from './order-rows.ts';
import { refuseUnpayable } from './pay-options.ts';
import { placeOrder } from './placing.ts';
import { quote, refuseFaulty, type Shopper } from './quotes.ts';

/** Orders one thing without the cart. An order of it that still waits for payment or delivery is given instead. */
export async function orderAtOnce(
  shopper: Shopper,
  providers: Providers,
  item: Item,
  { currencyCode, expectedTotal }: { currencyCode: Currency; expectedTotal?: number },
): Promise<OrderRow> {
  const { workspace, userId } = shopper;
  const quotes = [await quote(shopper, { item, copy: 1, renew: false })];
  refuseFaulty(quotes);
  const exchange = await exactExchange(workspace.db, currencyCode);
  const { total } = priceLines(quotes, exchange, []);
  if ((expectedTotal ?? total) !== total) throw new AppError('priceChanged');
  await refuseUnpayable(workspace.db, providers, { ...exchange, total, userId });
  return inTransaction(workspace.db, async (db) => {
    await lockShopper(db, userId);
    const earlier = await db
      .selectFrom('orders')
      .selectAll()
      .where((row) => row.and({ user_id: userId, refunded_at: null }))
      .where('status', '!=', 'canceled')
      .where('id', 'in', db.selectFrom('order_lines').select('order_id').where('item', '=', JSON.stringify(item)))
      .executeTakeFirst();
    return earlier ?? placeOrder(db, shopper, { quotes, exchange });
  });
}
