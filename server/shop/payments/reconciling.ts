import type { PayMethod } from '../../../contract/core/money.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { DAY, HOUR, MINUTE } from '../../../engine/runtime/clock.ts';
import { reasonOf } from '../../../engine/runtime/errors.ts';
import { inTransaction } from '../../db/index.ts';
import { tryToSpend, type Limit } from '../../limits.ts';
import { notifyStaff } from '../../platform/messages/index.ts';
import { chinaTime, isFinalRefusal, type ReturnNews } from '../../providers/payments/index.ts';
import { methodLabel } from '../../../contract/shop/orders/index.ts';
import { checkAttempt, gatewayOf } from './attempts.ts';
import { attemptOf, readPayment, refundNosOf, withRefundNo, type Payment } from './refunds.ts';
import { bookReturns } from './returns.ts';
import type { Shop } from './settle.ts';

// A notification only names a payment. What has gone back is always read from the provider, so it does not matter how
// often, or in what order, notifications come. Each payment is also asked about daily, for those that never do.

/** Longer than any provider allows for a refund, or for opening a dispute. */
const WATCHED_MS = 400 * DAY;
const ASKED_AT_ONCE = 5;
const TRIES = 10;
const STATEMENTS_KEPT_MS = 88 * DAY;
/** A day's statement is ready at ten the next morning. */
const STATEMENT_READY_MS = 34 * HOUR;
const STATEMENT_READS: Limit = { name: 'statement-reads', count: 1, windowMs: HOUR };
const FAILURE_REPORTS: Limit = { name: 'reconciling-failed', count: 1, windowMs: DAY };

const chinaDay = (time: number): string => chinaTime(time).slice(0, 10);

async function review(shop: Shop, paymentId: number, heardRefunded?: number): Promise<Payment> {
  const { db } = shop.workspace;
  for (let tries = 0; tries < TRIES; tries++) {
    const payment = await readPayment(db, paymentId);
    const returns = await gatewayOf(shop, payment.method).returnsOf({
      ...(await attemptOf(db, payment)),
      receivedAt: payment.received_at,
      refundNos: refundNosOf(payment),
      ...(payment.recorded_at !== null && { recorded: { amount: payment.recorded, at: payment.recorded_at } }),
      heardRefunded,
    });
    if (await bookReturns(shop, payment, returns)) return readPayment(db, paymentId);
  }
  throw new Error(`Payment ${paymentId} kept changing while its provider was asked about it`);
}

/** Stores that the payment is worth asking about, and gives its id. Another shop's payment has none. */
async function noteReturn(
  shop: Shop,
  method: PayMethod,
  { returned, refundNo }: ReturnNews,
): Promise<number | undefined> {
  const { db, clock } = shop.workspace;
  const names =
    'reference' in returned ? { reference: returned.reference } : { transaction_id: returned.transactionId };
  const note = (): Promise<number | undefined> =>
    inTransaction(db, async (transaction) => {
      const rows = transaction.updateTable('payments').where((row) => row.and({ method, ...names }));
      // Soon, in case asking at once fails.
      const payment = await rows
        .set((row) => ({ next_review_at: clock.now() + MINUTE, revision: row('revision', '+', 1) }))
        .returningAll()
        .executeTakeFirst();
      if (payment && refundNo) await rows.set({ refund_nos: withRefundNo(payment, refundNo) }).execute();
      return payment?.id;
    });
  const id = await note();
  if (id !== undefined || !('reference' in returned)) return id;
  // Word of the refund has overtaken that of the payment.
  const attempt = await db
    .selectFrom('payment_attempts')
    .selectAll()
    .where((row) => row.and({ method, reference: returned.reference }))
    .executeTakeFirst();
  if (attempt) await checkAttempt(shop, attempt);
  return note();
}

export async function hearOfReturn(shop: Shop, method: PayMethod, news: ReturnNews): Promise<void> {
  const id = await noteReturn(shop, method, news);
  if (id !== undefined) await review(shop, id, news.heardRefunded);
}

async function reportFailure({ workspace, providers }: Shop, method: PayMethod, error: unknown): Promise<void> {
  const reason = reasonOf(error);
  workspace.log(reason, `reconciling with ${method}`);
  // A simulator forgets its payments when it stops.
  if (providers.simulated?.includes(method) || (await tryToSpend(workspace, FAILURE_REPORTS, method)) > 0) return;
  const { title, content } = TEXTS.payments.notices.unreconciled;
  await notifyStaff(workspace, 'finance:payment:edit', {
    title: fill(title, { name: methodLabel(method) }),
    content: fill(content, { reason }),
    link: '/admin/payment',
  });
}

async function reviewDue(shop: Shop, { id, method, received_at, disputed, next_review_at }: Payment): Promise<void> {
  const { db, clock } = shop.workspace;
  const now = clock.now();
  // Only from the time that we saw, so that neither another node's turn nor a notification's is overwritten.
  const move = (from: number | null, to: number | null) =>
    db
      .updateTable('payments')
      .set({ next_review_at: to })
      .where((row) => row.and({ id, next_review_at: from }))
      .executeTakeFirst();
  const retryAt = now + HOUR;
  if ((await move(next_review_at, retryAt)).numUpdatedRows === 0n) return;
  const tomorrow = (isDisputed: boolean) => (isDisputed || now < received_at + WATCHED_MS ? now + DAY : null);
  try {
    const payment = await review(shop, id);
    if (payment.status !== 'refunding') await move(retryAt, tomorrow(payment.disputed > 0));
  } catch (error) {
    if (isFinalRefusal(error)) await move(retryAt, tomorrow(disputed > 0));
    await reportFailure(shop, method, error);
  }
}

/** Reads each day's list of refunds once, from the day after the last that was read. */
async function readStatements(shop: Shop, method: PayMethod): Promise<void> {
  const { db, clock } = shop.workspace;
  const name = `refunds-read-${method}`;
  const lastRead =
    (await db.selectFrom('settings').select('value').where('name', '=', name).executeTakeFirst())?.value ?? '';
  const readyUntil = clock.now() - STATEMENT_READY_MS;
  if (lastRead >= chinaDay(readyUntil)) return;
  const first = await db
    .selectFrom('payments')
    .select('received_at')
    .where('method', '=', method)
    .where('next_review_at', 'is not', null)
    .orderBy('id')
    .limit(1)
    .executeTakeFirst();
  if (!first) return;
  const days = [];
  const from = chinaDay(Math.max(first.received_at - DAY, clock.now() - STATEMENTS_KEPT_MS));
  for (let time = readyUntil; chinaDay(time) >= from && chinaDay(time) > lastRead; time -= DAY)
    days.unshift(chinaDay(time));
  if (days.length === 0 || (await tryToSpend(shop.workspace, STATEMENT_READS, method)) > 0) return;
  for (const value of days) {
    const refunds = await gatewayOf(shop, method).refundsOn?.(value);
    if (!refunds) return;
    const ids = [];
    for (const news of refunds) ids.push((await noteReturn(shop, method, news)) ?? 0);
    await db
      .updateTable('payments')
      .set({ next_review_at: clock.now() })
      .where('id', 'in', [0, ...ids])
      .execute();
    await db
      .insertInto('settings')
      .values({ name, value })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
      .execute();
  }
}

/** One turn of the daily reconciliation. Each provider has places of its own, so that a long queue holds up no other. */
export async function reconcile(shop: Shop): Promise<void> {
  const { db, clock } = shop.workspace;
  await Promise.all(
    Object.entries(shop.providers.gateways).map(async ([method, gateway]) => {
      if (gateway?.refundsOn)
        await readStatements(shop, method).catch((error: unknown) => reportFailure(shop, method, error));
      const due = await db
        .selectFrom('payments')
        .selectAll()
        .where('method', '=', method)
        .where('next_review_at', '<=', clock.now())
        // The newest first: it may have gone back before we heard of it.
        .orderBy('id', 'desc')
        .limit(ASKED_AT_ONCE)
        .execute();
      await Promise.all(due.map((payment) => reviewDue(shop, payment)));
    }),
  );
}
