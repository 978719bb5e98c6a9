import { AppError } from '../../../contract/catalogue.ts';
import { inTransaction } from '../../db/index.ts';
import {
  announce,
  lockOrder,
  markPaid,
  moneyOf,
  readOrder,
  refuseIfOrderedAgain,
  type OrderRow,
} from '../orders/index.ts';
import { readPayment, type Payment } from './refunds.ts';
import { deliverNow, type Shop } from './settle.ts';
import { suspendOrResume } from './suspension.ts';

function wouldPay({ amount, refunded, charged_back, currency, reason }: Payment, order: OrderRow): boolean {
  // A part that was refunded before the chargeback had not ended the order.
  const isWonBack = order.by_chargeback === 1 && reason === 'disputeWon' && charged_back === 0;
  const covers = isWonBack || (currency === order.currency && amount - refunded >= order.total);
  // Of two payments for one order, the one that had paid it may be the one that went back.
  const paysAgain = order.refunded_at !== null && covers;
  return order.type === 'official' && (order.status !== 'paid' || paysAgain);
}

/** Staff take what has come by transfer for the whole. */
export async function acceptShortfall(shop: Shop, orderId: number): Promise<void> {
  await inTransaction(shop.workspace.db, async (db) => {
    const order = await lockOrder(db, orderId);
    if (order.status !== 'pending' || (await moneyOf(db, order)).received === 0) throw new AppError('changedMeanwhile');
    await markPaid({ ...shop.workspace, db }, order, 'offline');
  });
  await deliverNow(shop, orderId);
}

/** Staff keep a payment that did not fit. It pays its order, if that is unpaid, or was refunded and this covers it. */
export async function acceptPayment(shop: Shop, paymentId: number): Promise<void> {
  const found = await readPayment(shop.workspace.db, paymentId);
  const { order_id: orderId, method } = found;
  if (orderId !== null) {
    if (found.status === 'applied') return acceptShortfall(shop, orderId);
    const order = await readOrder(shop.workspace.db, orderId);
    if (order.status !== 'pending' && wouldPay(found, order)) await refuseIfOrderedAgain(shop.workspace, order);
  }
  await inTransaction(shop.workspace.db, async (db) => {
    const workspace = { ...shop.workspace, db };
    const order = orderId === null ? undefined : await lockOrder(db, orderId);
    const payment = await readPayment(db, paymentId);
    if (payment.disputed > 0) throw new AppError('paymentDisputed');
    const pays = order !== undefined && wouldPay(payment, order);
    const accepted = await db
      .updateTable('payments')
      .set(pays || payment.counts ? { status: 'applied', counts: 1 } : { status: 'kept' })
      .set({ accepted_back: payment.charged_back })
      .where('id', '=', paymentId)
      .where('status', '=', 'attention')
      .executeTakeFirst();
    if (accepted.numUpdatedRows === 0n) throw new AppError('changedMeanwhile');
    if (order) await (pays ? markPaid(workspace, order, method) : announce(workspace, order));
    if (order) await suspendOrResume({ ...shop, workspace }, order.id);
  });
  if (orderId !== null) await deliverNow(shop, orderId);
}
