import { AppError } from '../../../contract/catalogue.ts';
import type { HeldCoupon } from '../../../contract/shop/coupons/index.ts';
import { priceLines, type Exchange } from '../../../contract/shop/pricing/index.ts';
import { MINUTE } from '../../../engine/runtime/clock.ts';
import type { Db } from '../../db/index.ts';
import { randomSerial } from '../../serial.ts';
import { readAccount } from '../../accounts/auth/index.ts';
import { freezeCoupons } from '../coupons/index.ts';
import { clashFault, mayClash, orderedBy } from './clashes.ts';
import { lockShopper, readOrder, type OrderRow } from './order-rows.ts';
import type { Quote, Shopper } from './quotes.ts';
import { isOrderedByColleagues } from './record-offers.ts';
import { announce, markPaid } from './transitions.ts';

export interface Placing {
  quotes: Quote[];
  exchange: Exchange;
  coupons?: HeldCoupon[];
  submitKey?: string;
  /** Makes it a trial, which waits for staff and not for money. */
  fieldOfWork?: string;
  lastsMs?: number;
}

/** An enterprise's members order in turn, by the lock of the first of them. */
async function refuseSeatsOrderedMeanwhile(db: Db, shopper: Shopper, quotes: Quote[]): Promise<void> {
  const colleagues = shopper.members.filter((id) => id !== shopper.userId);
  if (colleagues.length === 0) return;
  await lockShopper(db, Math.min(shopper.userId, ...colleagues));
  const now = { ...shopper, colleaguesOrders: await orderedBy(db, colleagues, 'open') };
  for (const { item, copy, grants } of quotes)
    for (const grant of grants)
      if (
        item.kind === 'data' &&
        grant.kind === 'records' &&
        grant.startsNow &&
        isOrderedByColleagues(now, item, copy, grant.seats)
      )
        throw new AppError('orderedByColleague');
}

/** Stores an order with its prices, rate and grants frozen. One that costs nothing is paid at once. */
export async function placeOrder(db: Db, shopper: Shopper, placing: Placing): Promise<OrderRow> {
  const { workspace, userId, settings, lastOrderId } = shopper;
  const { quotes, exchange, coupons = [], submitKey, fieldOfWork, lastsMs = settings.order_minutes * MINUTE } = placing;
  const now = workspace.clock.now();
  const isTrial = fieldOfWork !== undefined;
  await lockShopper(db, userId);
  const meanwhile = await orderedBy(db, [userId], { after: lastOrderId });
  const clash = meanwhile.find((other) => quotes.some((one) => mayClash(one, other)));
  if (clash) throw clashFault(clash);
  if (!isTrial) await refuseSeatsOrderedMeanwhile(db, shopper, quotes);
  const { lines, listTotal, subtotal, discount, total } = priceLines(quotes, exchange, coupons);
  const { nickname, company, email } = await readAccount(db, userId);
  const { id } = await db
    .insertInto('orders')
    .values({
      order_no: new Date(now).toISOString().slice(0, 10).replaceAll('-', '') + randomSerial(8),
      submit_key: submitKey,
      user_id: userId,
      type: isTrial ? 'trial' : 'official',
      status: 'pending',
      delivery: 'undelivered',
      currency: exchange.currency,
      rate: exchange.rate,
      list_total: listTotal,
      ...{ subtotal, discount, total },
      buyer: JSON.stringify({ name: nickname, company, email }),
      coupon_ids: '[]',
      field_of_work: fieldOfWork,
      created_at: now,
      expires_at: isTrial ? null : now + lastsMs,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  await db
    .updateTable('orders')
    .set({ coupon_ids: JSON.stringify(await freezeCoupons(db, id, coupons)) })
    .where('id', '=', id)
    .execute();
  const rows = quotes.map(({ item, title, detail, grants, copy, productId, ...term }, index) => ({
    order_id: id,
    product_id: productId,
    item: JSON.stringify(item),
    title: JSON.stringify(title),
    detail: JSON.stringify(detail),
    grants: JSON.stringify(grants),
    copy,
    starts_at: term.startTime,
    added_seats: term.addedSeats,
    ends_at: term.endTime,
    credit: lines[index]?.credit ?? 0,
    list_amount: lines[index]?.listAmount ?? 0,
    amount: lines[index]?.amount ?? 0,
    discount: lines[index]?.discount ?? 0,
  }));
  await db.insertInto('order_lines').values(rows).execute();
  const order = await readOrder(db, id);
  await (total === 0 && !isTrial ? markPaid({ ...workspace, db }, order, null) : announce({ ...workspace, db }, order));
  return order;
}
