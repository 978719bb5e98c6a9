import type { Selectable } from 'kysely';
import { AppError } from '../../../contract/catalogue.ts';
import { toDecimal } from '../../../contract/core/money.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import { inTransaction, type Db, type Tables } from '../../db/index.ts';
import { reasonOf } from '../../../engine/runtime/errors.ts';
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

const inWords = (amount: number, currency: string): string => `${toDecimal(amount)} ${currency}`;

/** For an order, locked, of which a payment has just stopped counting. */
export async function withdrawFrom(workspace: Workspace, order: OrderRow): Promise<void> {
  const { db, clock } = workspace;
  if (order.status === 'paid') {
    await markRefunded(workspace, order);
    await releasePayments(workspace, order.id, 'orderRefunded');
  } else if ((await moneyOf(db, order)).received === 0) {
    // Only the part that had come in kept the order from timing out.
    const expires_at = clock.now() + (await shopSettings(db)).offline_days * DAY;
    await db.updateTable('orders').set({ expires_at }).where('id', '=', order.id).execute();
  }
}

async function askProvider(
  shop: Shop,
  { method, reference, transaction_id, amount, currency, refund_no, refund_amount }: Payment,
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
    amount: refund_amount ?? amount,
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
    const refunded = payment.refunded + (payment.refund_amount ?? 0);
    const isWhole = refunded >= payment.amount;
    // Its order may have ended meanwhile, and then staff must decide about the rest.
    const rest =
      payment.status_before === 'applied' && !payment.counts ? 'attention' : (payment.status_before ?? 'attention');
    const done = isWhole ? ({ refunded, status: 'refunded', counts: 0 } as const) : { refunded, status: rest };
    const ended = await db
      .updateTable('payments')
      .set(outcome === 'done' ? done : { status: 'attention', reason: 'refundFailed' })
      .where((row) => row.and({ id, refund_no, status: 'refunding' }))
      .executeTakeFirst();
    if (ended.numUpdatedRows === 0n) return;
    if (outcome === 'failed') await callStaff(workspace, 'refundFailed', payment);
    if (order && outcome === 'done') {
      if (isWhole && payment.counts) await withdrawFrom(workspace, order);
      const sum = inWords(payment.refund_amount ?? 0, payment.currency);
      await notifyAndMail(workspace, shop.providers, order.user_id, {
        title: fill(TEXTS.payments.notices.refunded.title, { sum }),
        content: fill(TEXTS.payments.notices.refunded.content, { orderNo: order.order_no }),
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

/** Without an amount, all that is left. Asked again while it is under way, it only asks the provider how that stands. */
export async function refundPayment(
  shop: Shop,
  paymentId: number,
  amount: number | null | undefined,
  refundedWhenShown: number,
): Promise<void> {
  const { db } = shop.workspace;
  const { status, counts, refunded, currency, ...found } = await readPayment(db, paymentId);
  // Two clicks at once must not send back two parts.
  if (refunded !== refundedWhenShown) throw new AppError('changedMeanwhile');
  const left = found.amount - refunded;
  const refund_amount = amount ?? (status === 'refunding' ? (found.refund_amount ?? left) : left);
  if (refund_amount > left) throw new AppError('refundTooLarge', { left: inWords(left, currency), field: 'amount' });
  await db
    .updateTable('payments')
    .set({
      status: 'refunding',
      status_before: counts ? 'applied' : status,
      refund_amount,
      refund_no: `RF${randomSerial(22)}`,
    })
    .where((row) => row.and({ id: paymentId, refunded }))
    .where('status', 'not in', ['refunding', 'refunded', 'void'])
    .execute();
  const payment = await readPayment(db, paymentId);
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
