import type { Selectable } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { both } from '../../../contract/kit/index.ts';
import { toDecimal } from '../../../contract/money/index.ts';
import { DAY } from '../../config.ts';
import { inTransaction, type Db, type Tables } from '../../db/index.ts';
import { reasonOf } from '../../errors.ts';
import { randomSerial } from '../../serial.ts';
import { notifyAndMail } from '../messages/index.ts';
import { announce, lockOrder, markPaid, markRefunded, pageOfOrder, receivedFor } from '../orders/index.ts';
import { shopSettings } from '../products/index.ts';
import { gatewayOf } from './attempts.ts';
import { callStaff, deliverNow, releasePayments, type Shop } from './settle.ts';

type Payment = Selectable<Tables['payments']>;

const readPayment = (db: Db, id: number): Promise<Payment> =>
  db.selectFrom('payments').selectAll().where('id', '=', id).executeTakeFirstOrThrow();

/** Staff keep a payment that did not fit. It pays its order, if that is unpaid, or was refunded and this covers it. */
export async function acceptPayment(shop: Shop, paymentId: number): Promise<void> {
  const { order_id: orderId, method } = await readPayment(shop.workspace.db, paymentId);
  await inTransaction(shop.workspace.db, async (db) => {
    const workspace = { ...shop.workspace, db };
    const order = orderId === null ? undefined : await lockOrder(db, orderId);
    const { counts, amount, currency } = await readPayment(db, paymentId);
    // Of two payments for one order, the one that had paid it may be the one that went back.
    const paysAgain = order && order.refunded_at !== null && currency === order.currency && amount >= order.total;
    const pays = order?.type === 'official' && (order.status !== 'paid' || paysAgain);
    const accepted = await db
      .updateTable('payments')
      .set(pays || counts ? { status: 'applied', counts: 1 } : { status: 'kept' })
      .where('id', '=', paymentId)
      .where('status', '=', 'attention')
      .executeTakeFirst();
    if (accepted.numUpdatedRows === 0n) throw new AppError('changedMeanwhile');
    if (order) await (pays ? markPaid(workspace, order, method) : announce(workspace, order));
  });
  if (orderId !== null) await deliverNow(shop, orderId);
}

async function askProvider(
  shop: Shop,
  { method, reference, transaction_id, amount, currency, refund_no }: Payment,
): Promise<'done' | 'pending' | 'failed'> {
  // Staff send a transfer back themselves, and only record it here.
  if (method === 'offline') return 'done';
  const attempt = await shop.workspace.db
    .selectFrom('payment_attempts')
    .select('provider_id')
    .where('reference', '=', reference ?? '')
    .executeTakeFirst();
  const receipt = { transactionId: transaction_id, amount, currency };
  return gatewayOf(shop, method).refund({
    reference: reference ?? '',
    providerId: attempt?.provider_id ?? null,
    receipt,
    refundNo: refund_no ?? '',
  });
}

async function finishRefund(
  shop: Shop,
  { id, order_id: orderId, refund_no }: Payment,
  outcome: 'done' | 'failed',
): Promise<void> {
  await inTransaction(shop.workspace.db, async (db) => {
    const workspace = { ...shop.workspace, db };
    const order = orderId === null ? undefined : await lockOrder(db, orderId);
    const payment = await readPayment(db, id);
    const ended = await db
      .updateTable('payments')
      .set(outcome === 'done' ? { status: 'refunded', counts: 0 } : { status: 'attention', reason: 'refundFailed' })
      .where((row) => row.and({ id, refund_no, status: 'refunding' }))
      .executeTakeFirst();
    if (ended.numUpdatedRows === 0n) return;
    if (outcome === 'failed') await callStaff(workspace, 'refundFailed', payment);
    if (order && outcome === 'done') {
      if (payment.counts && order.status === 'paid') {
        await markRefunded(workspace, order);
        await releasePayments(workspace, order.id, 'orderRefunded');
      } else if (payment.counts && (await receivedFor(db, order.id)) === 0) {
        // Only the part that had come in kept the order from timing out.
        const expires_at = workspace.clock.now() + (await shopSettings(db)).offline_days * DAY;
        await db.updateTable('orders').set({ expires_at }).where('id', '=', order.id).execute();
      }
      const sum = `${toDecimal(payment.amount)} ${payment.currency}`;
      await notifyAndMail(workspace, shop.providers, order.user_id, {
        title: both(`${sum} was refunded`, `已退款 ${sum}`),
        content: both(
          `It was paid for order ${order.order_no}, and goes back the way it came.`,
          `订单 ${order.order_no} 的该笔款项将原路退回。`,
        ),
        link: pageOfOrder(order),
      });
    }
    await (order ? announce(workspace, order) : workspace.events.publish('office', { db }));
  });
}

/** With no answer it stays `refunding`, and is asked for again under the same number. */
async function pursueRefund(shop: Shop, payment: Payment): Promise<'done' | 'pending' | 'failed'> {
  const outcome = await askProvider(shop, payment).catch((error: unknown) => {
    shop.workspace.log(reasonOf(error), `refunding payment ${payment.id}`);
    return 'pending' as const;
  });
  if (outcome !== 'pending') await finishRefund(shop, payment, outcome);
  return outcome;
}

export async function refundPayment(shop: Shop, paymentId: number): Promise<void> {
  const { db } = shop.workspace;
  await db
    .updateTable('payments')
    .set({ status: 'refunding', refund_no: `RF${randomSerial(22)}` })
    .where('id', '=', paymentId)
    .where('status', 'not in', ['refunding', 'refunded'])
    .execute();
  const payment = await readPayment(db, paymentId);
  if (payment.status === 'refunding' && (await pursueRefund(shop, payment)) === 'failed')
    throw new AppError('refundFailed');
}

export async function pursueRefunds(shop: Shop): Promise<void> {
  for (const payment of await shop.workspace.db
    .selectFrom('payments')
    .selectAll()
    .where('status', '=', 'refunding')
    .execute())
    await pursueRefund(shop, payment);
}
