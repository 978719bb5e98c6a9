import { sql, type Selectable } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { translatedSchema } from '../../../contract/core/messages.ts';
import { itemSchema, orderSchema, type Line, type Order } from '../../../contract/shop/orders/index.ts';
import { fromJson, type Db, type Tables } from '../../db/index.ts';

export type OrderRow = Selectable<Tables['orders']>;

export const pageOfOrder = ({ order_no }: OrderRow): string => `/order/order-details/${order_no}`;

/** Another's order is as good as absent. */
export function ownOrder(db: Db, userId: number, orderNo: string): Promise<OrderRow> {
  return db
    .selectFrom('orders')
    .selectAll()
    .where('order_no', '=', orderNo)
    .where('user_id', '=', userId)
    .executeTakeFirstOrThrow(() => new AppError('notFound'));
}

export const readOrder = (db: Db, id: number): Promise<OrderRow> =>
  db.selectFrom('orders').selectAll().where('id', '=', id).executeTakeFirstOrThrow();

/** Makes one user's changes to cart and orders take turns. */
export async function lockShopper(transaction: Db, userId: number): Promise<void> {
  await transaction
    .updateTable('users')
    .set((row) => ({ disabled: row.ref('disabled') }))
    .where('id', '=', userId)
    .execute();
}

/** An order's status as people read it. `statusOf` is the same for a row in hand. */
export const SHOWN_STATUS = sql<
  Order['status']
>`case when voided = 1 then 'void' when by_chargeback = 1 then 'chargedBack' when refunded_at is not null then 'refunded'
  when disputed_at is not null then 'disputed' else orders.status end`;

function statusOf({ voided, by_chargeback, refunded_at, disputed_at, status }: OrderRow): Order['status'] {
  if (voided) return 'void';
  if (refunded_at !== null) return by_chargeback ? 'chargedBack' : 'refunded';
  return disputed_at === null ? status : 'disputed';
}

/** Reads an order and keeps every other change to it waiting until the transaction ends. */
export function lockOrder(transaction: Db, id: number): Promise<OrderRow> {
  return transaction
    .updateTable('orders')
    .set((row) => ({ total: row.ref('total') }))
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow();
}

export async function linesOfOrder(db: Db, orderId: number): Promise<Line[]> {
  const rows = await db.selectFrom('order_lines').selectAll().where('order_id', '=', orderId).orderBy('id').execute();
  return rows.map(({ item, copy, title, detail, list_amount, credit, amount, discount, ...term }) => ({
    item: fromJson(itemSchema, item),
    copy,
    title: fromJson(translatedSchema, title),
    detail: fromJson(translatedSchema, detail),
    startTime: term.starts_at,
    addedSeats: term.added_seats,
    endTime: term.ends_at,
    listAmount: list_amount,
    credit,
    amount,
    discount,
    payable: amount - discount,
  }));
}

type Money = Pick<Order, 'received' | 'refunded' | 'chargedBack' | 'disputed' | 'waived'>;

/** Of the payments that count towards an order. One in another currency, which staff accepted, stands for the whole. */
export async function moneyOf(
  db: Db,
  order: Pick<OrderRow, 'id' | 'status' | 'refunded_at' | 'currency' | 'total'>,
): Promise<Money> {
  const payments = await db
    .selectFrom('payments')
    .select(['amount', 'refunded', 'charged_back', 'disputed', 'currency'])
    .where('order_id', '=', order.id)
    .where('counts', '=', 1)
    .execute();
  let [came, gone, chargedBack, disputed] = [0, 0, 0, 0];
  for (const payment of payments) {
    const rate = payment.currency === order.currency ? 1 : order.total / payment.amount;
    came += Math.round(payment.amount * rate);
    gone += Math.round(payment.refunded * rate);
    chargedBack += Math.round(payment.charged_back * rate);
    disputed += Math.round(payment.disputed * rate);
  }
  const isKept = order.status === 'paid' && order.refunded_at === null;
  return {
    received: came - gone,
    refunded: gone - chargedBack,
    chargedBack,
    disputed,
    waived: isKept ? Math.max(0, order.total - came) : 0,
  };
}

export async function orderOf(db: Db, row: OrderRow): Promise<Order> {
  const inReview = await db
    .selectFrom('payments')
    .select('id')
    .where('order_id', '=', row.id)
    .where('status', '=', 'attention')
    // One that pays its order does fit it.
    .where('counts', '=', 0)
    .executeTakeFirst();
  const lastAttempt = db
    .selectFrom('payment_attempts')
    .select('declined')
    .where('order_id', '=', row.id)
    .orderBy('id', 'desc')
    .limit(1);
  const mayBeDeclined = row.status === 'pending' && row.method !== 'offline';
  const lines = await linesOfOrder(db, row.id);
  return {
    orderNo: row.order_no,
    orderType: row.type,
    status: statusOf(row),
    deliveryStatus: row.refunded_at !== null ? 'withdrawn' : row.disputed_at !== null ? 'suspended' : row.delivery,
    payType: row.method,
    currencyCode: row.currency,
    exchangeRate: row.rate,
    listTotal: row.list_total,
    credit: lines.reduce((sum, { credit }) => sum + credit, 0),
    subtotal: row.subtotal,
    discount: row.discount,
    total: row.total,
    lines,
    buyer: fromJson(orderSchema.shape.buyer, row.buyer),
    ...(await moneyOf(db, row)),
    simulated: row.simulated === 1,
    paymentInReview: inReview !== undefined,
    paymentDeclined: mayBeDeclined && (await lastAttempt.executeTakeFirst())?.declined === 1,
    createTime: row.created_at,
    expireTime: row.status === 'pending' ? row.expires_at : null,
    payTime: row.paid_at,
    deliveryTime: row.delivered_at,
    receiptTime: row.received_at,
    refundTime: row.refunded_at,
  };
}

export function refuseUnlessPending({ status, timed_out }: OrderRow): void {
  if (status === 'paid') throw new AppError('orderPaid');
  if (status === 'canceled') throw new AppError(timed_out ? 'orderTimedOut' : 'orderClosed');
}
