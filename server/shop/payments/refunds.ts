import type { Selectable } from 'kysely';
import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import { toDecimal } from '../../../contract/core/money.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import { fromJson, inTransaction, type Db, type Tables } from '../../db/index.ts';
import { reasonOf } from '../../../engine/runtime/errors.ts';
import type { Attempt, Receipt } from '../../providers/payments/index.ts';
import { randomSerial } from '../../serial.ts';
import type { Workspace } from '../../workspace.ts';
import { notifyAndMail } from '../../platform/messages/index.ts';
import { announce, lockOrder, markRefunded, moneyOf, pageOfOrder, type OrderRow } from '../orders/index.ts';
import { shopSettings } from '../products/index.ts';
import { gatewayOf } from './attempts.ts';
import { callStaff, releasePayments, type Shop } from './settle.ts';

export type Payment = Selectable<Tables['payments']>;

export const readPayment = (db: Db, id: number): Promise<Payment> =>
  db.selectFrom('payments').selectAll().where('id', '=', id).executeTakeFirstOrThrow();

export const inWords = (amount: number, currency: string): string => `${toDecimal(amount)} ${currency}`;

/** For an order, locked, of which a payment has just stopped counting. */
export async function withdrawFrom(workspace: Workspace, order: OrderRow, byChargeback = false): Promise<void> {
  const { db, clock } = workspace;
  if (order.status === 'paid') {
    await markRefunded(workspace, order, byChargeback);
    await releasePayments(workspace, order.id, 'orderRefunded');
  } else if ((await moneyOf(db, order)).received === 0) {
    // Only the part that had come in kept the order from timing out.
    const expires_at = clock.now() + (await shopSettings(db)).offline_days * DAY;
    await db.updateTable('orders').set({ expires_at }).where('id', '=', order.id).execute();
  }
}

export const refundNosOf = ({ refund_nos }: Payment): string[] => fromJson(z.array(z.string()), refund_nos ?? '[]');

export const withRefundNo = (payment: Payment, refundNo: string): string =>
  JSON.stringify([...new Set([...refundNosOf(payment), refundNo])]);

/** The payment as its provider knows it. */
export async function attemptOf(db: Db, payment: Payment): Promise<Attempt & { receipt: Receipt }> {
  const { transaction_id: transactionId, amount, currency } = payment;
  const reference = payment.reference ?? '';
  const attempt = await db
    .selectFrom('payment_attempts')
    .select('provider_id')
    .where('reference', '=', reference)
    .executeTakeFirst();
  return { reference, providerId: attempt?.provider_id ?? null, receipt: { transactionId, amount, currency } };
}

export const tellOfRefund = ({ workspace, providers }: Shop, order: OrderRow, sum: string): Promise<void> =>
  notifyAndMail(workspace, providers, order.user_id, {
    title: fill(TEXTS.payments.notices.refunded.title, { sum }),
    content: fill(TEXTS.payments.notices.refunded.content, { orderNo: order.order_no }),
    link: pageOfOrder(order),
  });

async function askProvider(shop: Shop, payment: Payment): Promise<'done' | 'pending' | 'failed'> {
  // Staff send a transfer back themselves, and only record it here.
  if (payment.method === 'offline') return 'done';
  return gatewayOf(shop, payment.method).refund({
    ...(await attemptOf(shop.workspace.db, payment)),
    amount: payment.refund_amount ?? payment.amount,
    refundNo: payment.refund_no ?? '',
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
    const refunded = Math.min(payment.refunded + (payment.refund_amount ?? 0), payment.amount);
    const isWhole = refunded >= payment.amount;
    // Its order may have ended meanwhile, and then staff must decide about the rest.
    const status =
      payment.status_before === 'applied' && !payment.counts ? 'attention' : (payment.status_before ?? 'attention');
    const isUndecided = payment.charged_back > payment.accepted_back;
    const rest = isUndecided ? ({ status: 'attention', reason: 'chargedBack' } as const) : { status };
    const done = isWhole ? ({ refunded, status: 'refunded', counts: 0, disputed: 0 } as const) : { refunded, ...rest };
    const ended = await db
      .updateTable('payments')
      .set(outcome === 'done' ? done : { status: 'attention', reason: 'refundFailed' })
      .set((row) => ({ revision: row('revision', '+', 1) }))
      .where((row) => row.and({ id, refund_no, status: 'refunding' }))
      .executeTakeFirst();
    if (ended.numUpdatedRows === 0n) return;
    if (outcome === 'failed') await callStaff(workspace, 'refundFailed', payment);
    if (order && outcome === 'done') {
      if (isWhole && payment.counts) await withdrawFrom(workspace, order);
      await tellOfRefund({ ...shop, workspace }, order, inWords(payment.refund_amount ?? 0, payment.currency));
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

/** Without an amount, all that is left. Asked again while it is under way, it only asks the provider how that stands. */
export async function refundPayment(
  shop: Shop,
  paymentId: number,
  amount: number | null | undefined,
  refundedWhenShown: number,
): Promise<void> {
  const { db } = shop.workspace;
  const found = await readPayment(db, paymentId);
  const { status, counts, refunded, currency } = found;
  // The buyer would get the money twice.
  if (found.disputed > 0 && status !== 'refunding') throw new AppError('paymentDisputed');
  // Two clicks at once must not send back two parts.
  if (refunded !== refundedWhenShown) throw new AppError('changedMeanwhile');
  const left = found.amount - refunded;
  const refund_amount = amount ?? (status === 'refunding' ? (found.refund_amount ?? left) : left);
  if (refund_amount > left) throw new AppError('refundTooLarge', { left: inWords(left, currency), field: 'amount' });
  const refund_no = `RF${randomSerial(22)}`;
  await db
    .updateTable('payments')
    .set((row) => ({ revision: row('revision', '+', 1) }))
    .set({
      status: 'refunding',
      status_before: counts ? 'applied' : status,
      refund_amount,
      refund_no,
      refund_nos: withRefundNo(found, refund_no),
    })
    .where((row) => row.and({ id: paymentId, refunded, disputed: 0, refund_nos: found.refund_nos }))
    .where('status', 'not in', ['refunding', 'refunded', 'void'])
    .execute();
  const payment = await readPayment(db, paymentId);
  // A notification changed it first, and nothing was asked for.
  if (payment.refund_no === found.refund_no && status !== 'refunding' && payment.revision !== found.revision)
    throw new AppError('changedMeanwhile');
  if (payment.refund_amount !== refund_amount)
    throw new AppError('refundUnderWay', { amount: inWords(payment.refund_amount ?? 0, currency) });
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
