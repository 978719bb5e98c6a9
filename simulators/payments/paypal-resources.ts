import { toDecimal } from '../../contract/core/money.ts';
import { disputedOf, leftOf, type Dispute, type Money, type Payment, type Refund } from './payment.ts';

export const STAGES = {
  open: { order: 'PAYER_ACTION_REQUIRED', capture: undefined, event: '' },
  approved: { order: 'APPROVED', capture: undefined, event: 'CHECKOUT.ORDER.APPROVED' },
  pending: { order: 'COMPLETED', capture: 'PENDING', event: 'PAYMENT.CAPTURE.PENDING' },
  paid: { order: 'COMPLETED', capture: 'COMPLETED', event: 'PAYMENT.CAPTURE.COMPLETED' },
  denied: { order: 'COMPLETED', capture: 'DECLINED', event: 'PAYMENT.CAPTURE.DENIED' },
  closed: { order: 'VOIDED', capture: undefined, event: '' },
};
const REFUND_STATES = { done: 'COMPLETED', pending: 'PENDING', failed: 'FAILED' };

export const moneyOf = ({ amount, currency }: Money): object => ({ currency_code: currency, value: toDecimal(amount) });

const goneFrom = (payment: Payment): number => payment.charged.amount - leftOf(payment) + disputedOf(payment, 'lost');

/** A lost dispute shows as a refund of the capture. */
export const refundsOf = ({ refunds, disputes }: Payment): Pick<Refund, 'id' | 'amount' | 'state'>[] => [
  ...refunds,
  ...disputes.filter(({ state }) => state === 'lost').map((dispute) => ({ ...dispute, state: 'done' as const })),
];

export function captureOf(payment: Payment): object {
  const gone = goneFrom(payment);
  const refunded = gone === payment.charged.amount ? 'REFUNDED' : 'PARTIALLY_REFUNDED';
  return {
    id: payment.transactionId,
    status: gone > 0 ? refunded : STAGES[payment.state].capture,
    amount: moneyOf(payment.charged),
    custom_id: payment.reference,
    final_capture: true,
  };
}

/** It names its capture only in a link. */
export const refundOf = (
  payment: Payment,
  { id, amount, state }: Pick<Refund, 'id' | 'amount' | 'state'>,
  origin: string,
): object => ({
  id,
  status: REFUND_STATES[state],
  amount: moneyOf({ ...payment.charged, amount }),
  seller_payable_breakdown: { total_refunded_amount: moneyOf({ ...payment.charged, amount: goneFrom(payment) }) },
  links: [
    { rel: 'self', href: `${origin}/v2/payments/refunds/${id}`, method: 'GET' },
    { rel: 'up', href: `${origin}/v2/payments/captures/${payment.transactionId}`, method: 'GET' },
  ],
});

/** As a list shows it, without its transaction or its outcome. */
export const disputeSummaryOf = ({ charged }: Payment, { id, amount, state }: Dispute): object => ({
  dispute_id: `PP-D-${id}`,
  status: state === 'won' || state === 'lost' ? 'RESOLVED' : 'WAITING_FOR_SELLER_RESPONSE',
  dispute_life_cycle_stage: state === 'inquiry' ? 'INQUIRY' : 'CHARGEBACK',
  dispute_amount: moneyOf({ ...charged, amount }),
});

export function disputeOf(payment: Payment, dispute: Dispute): object {
  const { amount, state } = dispute;
  const lost = { outcome_code: 'RESOLVED_BUYER_FAVOUR', amount_refunded: moneyOf({ ...payment.charged, amount }) };
  return {
    ...disputeSummaryOf(payment, dispute),
    disputed_transactions: [{ seller_transaction_id: payment.transactionId }],
    ...(state === 'won' && { dispute_outcome: { outcome_code: 'RESOLVED_SELLER_FAVOUR' } }),
    ...(state === 'lost' && { dispute_outcome: lost }),
  };
}
