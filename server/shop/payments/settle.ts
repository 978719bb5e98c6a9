import { toDecimal, type PayMethod } from '../../../contract/core/money.ts';
import { PAYMENT_REASONS, type PaymentReason } from '../../../contract/shop/payments/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { inTransaction } from '../../db/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Receipt } from '../../providers/payments/index.ts';
import type { Workspace } from '../../workspace.ts';
import { notifyStaff } from '../../platform/messages/index.ts';
import { announce, deliver, lockOrder, markPaid, moneyOf, type OrderRow } from '../orders/index.ts';

export interface Shop {
  workspace: Workspace;
  providers: Providers;
}

/** Money that has arrived. Whoever makes one has checked its signature and its merchant. */
export interface Arrival extends Receipt {
  method: PayMethod;
  orderId: number | null;
  /** The attempt's. A transfer has none. */
  reference: string | null;
  receivedAt: number;
  /** Some or all of it went back before we heard of it. */
  wasRefunded?: boolean;
}

/** Why the money cannot simply go to its order. Only transfers may come in parts, or be too much. */
function misfitOf(
  { method, amount, currency, wasRefunded }: Arrival,
  order: OrderRow | undefined,
  due: number,
): PaymentReason | undefined {
  if (wasRefunded) return 'refundedEarly';
  if (order?.type !== 'official') return 'unknown';
  if (order.status !== 'pending') return order.status === 'paid' ? 'paidBefore' : 'canceled';
  return currency !== order.currency || (method !== 'offline' && amount !== due) ? 'wrongAmount' : undefined;
}

export function callStaff(
  workspace: Workspace,
  reason: PaymentReason,
  { amount, currency }: Pick<Receipt, 'amount' | 'currency'>,
): Promise<void> {
  const sum = `${toDecimal(amount)} ${currency}`;
  return notifyStaff(workspace, 'finance:payment:edit', {
    title: fill(TEXTS.payments.notices.needsAttention, { sum }),
    content: PAYMENT_REASONS[reason],
    link: '/admin/payment?status=attention',
  });
}

/** Moves what counted towards an order into the queue for staff, when that order will not be paid by it. */
export async function releasePayments(workspace: Workspace, orderId: number, reason: PaymentReason): Promise<void> {
  const counted = workspace.db.updateTable('payments').where('order_id', '=', orderId).where('counts', '=', 1);
  const released = await counted
    .set({ counts: 0, status: 'attention', reason })
    .where('status', '=', 'applied')
    .returningAll()
    .execute();
  await counted.set({ counts: 0 }).execute();
  for (const payment of released) await callStaff(workspace, reason, payment);
}

async function record({ workspace, providers }: Shop, arrival: Arrival): Promise<boolean> {
  const { db } = workspace;
  const { method, orderId, reference, transactionId, currency } = arrival;
  const order = orderId === null ? undefined : await lockOrder(db, orderId);
  const due = order ? order.total - (await moneyOf(db, order)).received : 0;
  const reason = misfitOf(arrival, order, due);
  const amount = reason ? arrival.amount : Math.min(arrival.amount, due);
  const simulated = Number(providers.simulated?.includes(method) ?? false);
  const payment = { order_id: orderId, method, reference, currency, simulated, received_at: arrival.receivedAt };
  const stored = await db
    .insertInto('payments')
    .values({
      ...payment,
      transaction_id: transactionId,
      amount,
      status: reason ? 'attention' : 'applied',
      reason,
      counts: Number(!reason),
      // At once, since word of a dispute or a refund may have come first.
      next_review_at: method === 'offline' ? null : workspace.clock.now(),
    })
    .onConflict((conflict) => conflict.columns(['method', 'transaction_id']).doNothing())
    .returning('id')
    .executeTakeFirst();
  await db
    .updateTable('payment_attempts')
    .set({ state: 'paid', next_check_at: null })
    .where('reference', '=', reference ?? '')
    .execute();
  if (!stored) return false;

  if (reason) await callStaff(workspace, reason, arrival);
  if (amount < arrival.amount) {
    const excess = { ...payment, transaction_id: `${transactionId} (excess)`, amount: arrival.amount - amount };
    await db
      .insertInto('payments')
      .values({ ...excess, status: 'attention', reason: 'excess' })
      .execute();
    await callStaff(workspace, 'excess', excess);
  }
  if (order && !reason && amount === due) await markPaid(workspace, order, method);
  // With a part of the money in, the order no longer times out.
  else if (order && !reason)
    await db.updateTable('orders').set({ method, expires_at: null }).where('id', '=', order.id).execute();
  await (order ? announce(workspace, order) : workspace.events.publish('office', { db }));
  return true;
}

/** A failure here loses nothing: the order is paid, and the watcher delivers it. */
export async function deliverNow({ workspace, providers }: Shop, orderId: number): Promise<void> {
  await deliver(workspace, providers, orderId).catch((error: unknown) =>
    workspace.log(error, `delivering order ${orderId}`),
  );
}

/**
 * The one way in for money, whether a notification, a query, the return page or staff tell of it. It is stored once,
 * and either pays its order or waits for staff. False if it was known already.
 */
export async function settle(shop: Shop, arrival: Arrival): Promise<boolean> {
  const isNew = await inTransaction(shop.workspace.db, (db) =>
    record({ ...shop, workspace: { ...shop.workspace, db } }, arrival),
  );
  if (arrival.orderId !== null) await deliverNow(shop, arrival.orderId);
  return isNew;
}
