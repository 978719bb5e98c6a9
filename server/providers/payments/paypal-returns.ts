import { z } from 'zod';
import { toMinor } from '../../../contract/core/money.ts';
import { idSchema, readAnswer, Refusal, refusedWith, sumOf, webhookFaults } from './answers.ts';
import type { Booked, Receipt, ReturnNews, Returns } from './gateway.ts';
import { PAYPAL, type Call } from './paypal-api.ts';

const RETURN_EVENTS = ['PAYMENT.CAPTURE.REFUNDED', 'PAYMENT.CAPTURE.REVERSED'];
const EVENTS = [
  'CHECKOUT.ORDER.APPROVED',
  'PAYMENT.CAPTURE.COMPLETED',
  'PAYMENT.CAPTURE.DENIED',
  ...RETURN_EVENTS,
  'CUSTOMER.DISPUTE.CREATED',
  'CUSTOMER.DISPUTE.RESOLVED',
];
/** With `RESOLVED_WITH_PAYOUT` it is PayPal that pays the buyer, and the seller keeps the money. */
const LOST = ['RESOLVED_BUYER_FAVOUR', 'ACCEPTED'];
const GONE = ['REFUNDED', 'REVERSED', 'DECLINED', 'FAILED'];

const moneySchema = z.object({ currency_code: z.string(), value: z.string() });
const captureSchema = z.object({ status: z.string() });
const refundsSchema = z.array(z.object({ status: z.string(), amount: moneySchema }));
const orderSchema = z.object({
  purchase_units: z.tuple([z.object({ payments: z.object({ refunds: refundsSchema.default([]) }) })]),
});
const disputesSchema = z.object({ items: z.array(z.object({ dispute_id: idSchema })).default([]) });
const disputeSchema = z.object({
  status: z.string(),
  dispute_amount: moneySchema.optional(),
  dispute_outcome: z
    .object({ outcome_code: z.string().optional(), amount_refunded: moneySchema.optional() })
    .optional(),
});
const disputeNewsSchema = z.object({
  disputed_transactions: z.array(z.object({ seller_transaction_id: z.string().optional() })).default([]),
});
const refundNewsSchema = z.object({
  id: idSchema,
  status: z.string().optional(),
  links: z.array(z.object({ href: z.string() })).default([]),
  seller_payable_breakdown: z.object({ total_refunded_amount: moneySchema.optional() }).optional(),
});
const webhookSchema = z.object({ url: z.string(), event_types: z.array(z.object({ name: z.string() })) });

/** A reversal's amounts may be negative. */
const minorOf = ({ value }: z.infer<typeof moneySchema>): number => toMinor(value.replace('-', '')) ?? 0;
const isForbidden = (error: unknown): boolean => error instanceof Refusal && [401, 403].includes(error.status);

/** Nothing for an app that may not read disputes. */
async function disputesOf(call: Call, { transactionId, amount, currency }: Receipt) {
  const path = `/v1/customer/disputes?disputed_transaction_id=${encodeURIComponent(transactionId)}&page_size=50`;
  const listed = await call(path, disputesSchema).catch((error: unknown) => {
    if (!isForbidden(error)) throw error;
  });
  if (!listed) return undefined;
  const disputes = { open: 0, lost: 0, count: listed.items.length };
  for (const { dispute_id } of listed.items) {
    const dispute = await call(`/v1/customer/disputes/${encodeURIComponent(dispute_id)}`, disputeSchema);
    const { outcome_code = '', amount_refunded = dispute.dispute_amount } = dispute.dispute_outcome ?? {};
    const share = amount_refunded?.currency_code === currency ? minorOf(amount_refunded) : amount;
    if (dispute.status !== 'RESOLVED') disputes.open += share || amount;
    else if (LOST.includes(outcome_code)) disputes.lost += share;
  }
  return disputes;
}

async function goneFrom(call: Call, { receipt, providerId }: Booked): Promise<number> {
  const { status } = await call(`/v2/payments/captures/${encodeURIComponent(receipt.transactionId)}`, captureSchema);
  if (GONE.includes(status)) return receipt.amount;
  if (status !== 'PARTIALLY_REFUNDED' || providerId === null) return 0;
  // Only the order lists a capture's refunds.
  const order = await call(`/v2/checkout/orders/${encodeURIComponent(providerId)}`, orderSchema).catch(
    (error: unknown) => {
      if (!refusedWith(error, 'INVALID_RESOURCE_ID')) throw error;
    },
  );
  const refunds = order?.purchase_units[0].payments.refunds ?? [];
  return sumOf(refunds.map((refund) => (refund.status === 'COMPLETED' ? minorOf(refund.amount) : 0)));
}

/** PayPal books what a dispute takes as a refund of the capture, so that is taken off the refunds. */
export async function returnsOf(call: Call, payment: Booked): Promise<Returns> {
  // The disputes are read on both sides of the capture, lest one that begins or ends meanwhile pass for a refund.
  const before = await disputesOf(call, payment.receipt);
  const gone = await goneFrom(call, payment);
  const disputes = gone > 0 ? await disputesOf(call, payment.receipt) : before;
  if (!disputes?.count)
    return { refunded: Math.max(gone, payment.heardRefunded ?? 0), disputes: disputes && { open: 0, lost: 0 } };
  const { open, lost } = disputes;
  const taken = Math.max(open + lost, (before?.open ?? 0) + (before?.lost ?? 0));
  // What was lost may have been booked as a refund, before its dispute could be read.
  const refundedAtMost = lost > 0 && lost === before?.lost && gone >= lost ? gone - lost : undefined;
  return { refunded: Math.max(0, gone - taken), refundedAtMost, disputes: { open, lost } };
}

export function returnNewsOf(eventType: string, resource: unknown): ReturnNews | undefined {
  if (eventType.startsWith('CUSTOMER.DISPUTE.')) {
    const [disputed] = readAnswer(PAYPAL, disputeNewsSchema, resource).disputed_transactions;
    return disputed?.seller_transaction_id
      ? { returned: { transactionId: disputed.seller_transaction_id } }
      : undefined;
  }
  if (!RETURN_EVENTS.includes(eventType)) return undefined;
  // The resource is the refund, which names its capture only in a link.
  const { id, status, links, seller_payable_breakdown } = readAnswer(PAYPAL, refundNewsSchema, resource);
  const capture = links.map(({ href }) => /\/payments\/captures\/(\w+)$/.exec(href)?.[1]).find(Boolean);
  const total = status === 'COMPLETED' ? seller_payable_breakdown?.total_refunded_amount : undefined;
  return { returned: { transactionId: capture ?? id }, heardRefunded: total && minorOf(total) };
}

export async function inspect(call: Call, webhookId: string, notifyUrl: string | undefined): Promise<string[]> {
  const faults = await call(`/v1/notifications/webhooks/${encodeURIComponent(webhookId)}`, webhookSchema).then(
    ({ url, event_types }) => webhookFaults({ url, events: event_types.map(({ name }) => name) }, notifyUrl, EVENTS),
    (error: unknown) => {
      if (!(error instanceof Refusal && error.status === 404)) throw error;
      return ['The app has no webhook with the ID in PORTOLAN_PAYPAL_WEBHOOK_ID, so every notification is refused.'];
    },
  );
  await call('/v1/customer/disputes?page_size=1', disputesSchema).catch((error: unknown) => {
    if (!isForbidden(error)) throw error;
    faults.push("The app may not read disputes. Turn on Disputes among its features in PayPal's developer dashboard.");
  });
  return faults;
}
