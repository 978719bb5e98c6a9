import { AppError } from '../../../contract/catalogue.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import { inTransaction } from '../../db/index.ts';
import { tryToSpend, type Limit } from '../../limits.ts';
import { notifyAndMail, notifyStaff } from '../../platform/messages/index.ts';
import type { Returns } from '../../providers/payments/index.ts';
import { announce, lockOrder, pageOfOrder, type OrderRow } from '../orders/index.ts';
import { inWords, readPayment, tellOfRefund, withdrawFrom, type Payment } from './refunds.ts';
import { callStaff, type Shop } from './settle.ts';
import { suspendOrResume } from './suspension.ts';

// Money that leaves a payment without our asking: a refund in the provider's dashboard, a dispute, a chargeback.

type Figures = Pick<Payment, 'refunded' | 'charged_back' | 'disputed'>;

const refundsIn = ({ refunded, charged_back }: Figures): number => refunded - charged_back;

function figuresAfter(payment: Payment, returns: Returns): Figures {
  const { amount } = payment;
  // A refund of ours that is under way may be in the provider's total already, and is booked when it ends.
  const underWay = payment.status === 'refunding' ? (payment.refund_amount ?? 0) : 0;
  // Where disputes can no longer be read, what they took passes for a refund.
  const lostUnseen = returns.disputes ? 0 : payment.charged_back;
  const reported = Math.min(Math.max(returns.refunded - underWay - lostUnseen, 0), amount);
  const known = Math.min(refundsIn(payment), returns.refundedAtMost ?? amount);
  const { open, lost } = returns.disputes ?? { open: payment.disputed, lost: payment.charged_back };
  // What was lost stays lost during an appeal.
  const charged_back = Math.min(open > 0 ? Math.max(lost, payment.charged_back) : lost, amount - reported);
  const refunded = Math.min(Math.max(known, reported) + charged_back, amount);
  return { refunded, charged_back, disputed: Math.min(open, amount - refunded) };
}

/** Empty where the status stays. */
function statusAfter(
  before: Payment,
  after: Figures,
  unexplained = false,
): Partial<Pick<Payment, 'status' | 'reason'>> {
  const { status, reason, counts } = before;
  if (after.refunded === before.amount) return status === 'refunded' ? {} : { status: 'refunded', reason: null };
  if (status === 'refunding') return {};
  if (after.charged_back > before.charged_back) return { status: 'attention', reason: 'chargedBack' };
  if (after.charged_back < before.charged_back)
    return counts ? { status: 'applied', reason: null } : { status: 'attention', reason: 'disputeWon' };
  if (after.refunded < before.refunded) return { status: 'attention', reason: 'refundFailed' };
  if (reason === 'returned')
    return counts && after.refunded > before.refunded ? { status: 'applied', reason: null } : {};
  return unexplained && after.refunded === 0 ? { status: 'attention', reason: 'returned' } : {};
}

const { notices } = TEXTS.payments;
const LATE_DISPUTE_NOTICES: Limit = { name: 'disputed-after-refund', count: 1, windowMs: 400 * DAY };

const staffTeller =
  ({ workspace }: Shop, { currency }: Payment, orderNo: string) =>
  (event: keyof typeof notices.staff, amount: number): Promise<void> =>
    notifyStaff(workspace, 'finance:payment:edit', {
      title: fill(notices.staff[event].title, { sum: inWords(amount, currency), orderNo }),
      content: notices.staff[event].content,
      link: `/admin/payment?keyword=${encodeURIComponent(orderNo)}`,
    });

/** Nothing is left to suspend or to book, but staff must answer it, or the payer gets the money twice. */
async function tellOfLateDispute(shop: Shop, payment: Payment, { disputes }: Returns, order?: OrderRow): Promise<void> {
  if (!disputes?.open || refundsIn(payment) < payment.amount) return;
  if ((await tryToSpend(shop.workspace, LATE_DISPUTE_NOTICES, String(payment.id))) > 0) return;
  await staffTeller(shop, payment, order?.order_no ?? payment.transaction_id)('disputedAfterRefund', disputes.open);
}

async function tell(shop: Shop, before: Payment, after: Figures, order: OrderRow | undefined): Promise<void> {
  const { workspace, providers } = shop;
  const orderNo = order?.order_no ?? before.transaction_id;
  const [refund, lost] = [refundsIn(after) - refundsIn(before), after.charged_back - before.charged_back];
  const tellStaff = staffTeller(shop, before, orderNo);
  if (refund > 0) await tellStaff('refunded', refund);
  if (lost > 0) await tellStaff('lost', lost);
  if (after.disputed > before.disputed) await tellStaff('disputed', after.disputed);
  if (after.disputed < before.disputed && after.refunded <= before.refunded)
    await tellStaff('won', before.disputed - after.disputed);
  if (!order) return;
  if (refund > 0) await tellOfRefund(shop, order, inWords(refund, before.currency));
  if (lost > 0 && before.counts) {
    await notifyAndMail(workspace, providers, order.user_id, {
      title: fill(notices.chargedBack.title, { sum: inWords(lost, before.currency), orderNo }),
      content: notices.chargedBack[after.refunded === before.amount ? 'whole' : 'part'],
      link: pageOfOrder(order),
    });
  }
}

/** Books what the provider said about the payment as it was `asked`. False if that has changed since: ask again. */
export function bookReturns(
  { workspace: outer, providers }: Shop,
  asked: Payment,
  returns: Returns,
  noted: Partial<Pick<Payment, 'recorded' | 'recorded_at'>> = {},
): Promise<boolean> {
  return inTransaction(outer.db, async (db) => {
    const workspace = { ...outer, db };
    const shop = { workspace, providers };
    const order = asked.order_id === null ? undefined : await lockOrder(db, asked.order_id);
    const row = db.updateTable('payments').where('id', '=', asked.id);
    const before = await row
      .set({ ...noted, revision: asked.revision + 1, reviewed_at: workspace.clock.now() })
      .where('revision', '=', asked.revision)
      .returningAll()
      .executeTakeFirst();
    if (!before) return false;
    if (before.status === 'void') return true;
    const after = figuresAfter(before, returns);
    await tellOfLateDispute(shop, { ...before, ...after }, returns, order);
    const change = statusAfter(before, after, returns.unexplained);
    const isSame = (['refunded', 'charged_back', 'disputed'] as const).every((name) => after[name] === before[name]);
    if (isSame && !change.status) return true;

    const isWhole = after.refunded === before.amount;
    const accepted_back = Math.min(before.accepted_back, after.charged_back);
    await row.set({ ...after, ...change, accepted_back, ...(isWhole && { counts: 0 }) }).execute();
    if (order && isWhole && before.counts)
      await withdrawFrom(workspace, order, after.charged_back > before.charged_back);
    if (order) await suspendOrResume(shop, order.id);
    await tell(shop, before, after, order);
    if (change.reason) await callStaff(workspace, change.reason, before);
    await (order ? announce(workspace, order) : workspace.events.publish('office', { db }));
    return true;
  });
}

/** For a refund whose amount the provider does not tell us, and staff have looked up. */
export async function recordRefund(shop: Shop, paymentId: number, amount: number): Promise<void> {
  const payment = await readPayment(shop.workspace.db, paymentId);
  const left = payment.amount - payment.refunded;
  if (payment.status !== 'attention' || payment.reason !== 'returned') throw new AppError('changedMeanwhile');
  if (amount > left) throw new AppError('refundTooLarge', { left: inWords(left, payment.currency), field: 'amount' });
  const refunded = payment.refunded + amount;
  // The real time, since it is compared with the provider's.
  if (!(await bookReturns(shop, payment, { refunded }, { recorded: refunded, recorded_at: Date.now() })))
    throw new AppError('changedMeanwhile');
}
