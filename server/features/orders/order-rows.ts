import type { Selectable } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { translatedSchema } from '../../../contract/core/messages.ts';
import { itemSchema, orderSchema, type Line, type Order } from '../../../contract/orders/index.ts';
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
  return rows.map(({ item, copy, title, detail, list_amount, amount, discount }) => ({
    item: fromJson(itemSchema, item),
    copy,
    title: fromJson(translatedSchema, title),
    detail: fromJson(translatedSchema, detail),
    listAmount: list_amount,
    amount,
    discount,
    payable: amount - discount,
  }));
}

/** What has come towards an order, and is still ours. */
export async function receivedFor(db: Db, orderId: number): Promise<number> {
  const payments = await db
    .selectFrom('payments')
    .select('amount')
    .where('order_id', '=', orderId)
    .where('counts', '=', 1)
    .execute();
  return payments.reduce((sum, { amount }) => sum + amount, 0);
}

export async function orderOf(db: Db, row: OrderRow): Promise<Order> {
  const inReview = await db
    .selectFrom('payments')
    .select('id')
    .where('order_id', '=', row.id)
    .where('status', '=', 'attention')
    .executeTakeFirst();
  return {
    orderNo: row.order_no,
    orderType: row.type,
    status: row.status,
    deliveryStatus: row.delivery,
    payType: row.method,
    currencyCode: row.currency,
    exchangeRate: row.rate,
    listTotal: row.list_total,
    subtotal: row.subtotal,
    discount: row.discount,
    total: row.total,
    lines: await linesOfOrder(db, row.id),
    buyer: fromJson(orderSchema.shape.buyer, row.buyer),
    received: await receivedFor(db, row.id),
    paymentInReview: inReview !== undefined,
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
