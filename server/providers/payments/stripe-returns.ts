import type Stripe from 'stripe';
import { z } from 'zod';
import { readAnswer, Refusal, sumOf, webhookFaults } from './answers.ts';
import type { ReturnNews, Returns } from './gateway.ts';

export const STRIPE = 'Stripe';

export type Call = <T>(ask: (stripe: Stripe) => Promise<T>) => Promise<T>;

const EVENTS = [
  'checkout.session.completed',
  'checkout.session.expired',
  'checkout.session.async_payment_succeeded',
  'checkout.session.async_payment_failed',
  'charge.refunded',
  'refund.updated',
  'charge.dispute.created',
  'charge.dispute.funds_withdrawn',
  'charge.dispute.closed',
];

const intentSchema = z.object({ latest_charge: z.object({ amount_refunded: z.int(), disputed: z.boolean() }) });
const refundsSchema = z.object({ data: z.array(z.object({ amount: z.int(), status: z.string() })) });
const disputeSchema = z.object({
  amount: z.int(),
  status: z.string(),
  balance_transactions: z.array(z.object({ amount: z.int() })),
});
const disputesSchema = z.object({ data: z.array(disputeSchema) });
const aboutSchema = z.object({ payment_intent: z.string().nullish() });

/** A `warning_` is a bank's inquiry, in which no money moves. A status that Stripe adds later counts as open. */
function stageOf({ status, balance_transactions }: z.infer<typeof disputeSchema>): 'open' | 'lost' | undefined {
  if (status === 'won' || status.startsWith('warning_')) return undefined;
  if (status === 'prevented') return sumOf(balance_transactions.map(({ amount }) => amount)) < 0 ? 'lost' : undefined;
  return status === 'lost' ? 'lost' : 'open';
}

export async function returnsOf(call: Call, payment_intent: string): Promise<Returns> {
  const intent = await call(({ paymentIntents }) =>
    paymentIntents.retrieve(payment_intent, { expand: ['latest_charge'] }),
  );
  const { amount_refunded, disputed } = readAnswer(STRIPE, intentSchema, intent).latest_charge;
  const [all, none] = [{ payment_intent, limit: 100 }, { data: [] }];
  const refunds = readAnswer(
    STRIPE,
    refundsSchema,
    amount_refunded > 0 ? await call((api) => api.refunds.list(all)) : none,
  );
  const disputes = readAnswer(STRIPE, disputesSchema, disputed ? await call((api) => api.disputes.list(all)) : none);
  const refunded = sumOf(refunds.data.map(({ status, amount }) => (status === 'succeeded' ? amount : 0)));
  const at = (stage: string): number => sumOf(disputes.data.map((one) => (stageOf(one) === stage ? one.amount : 0)));
  return {
    refunded,
    refundedAtMost: Math.max(refunded, amount_refunded),
    disputes: { open: at('open'), lost: at('lost') },
  };
}

export function returnNewsOf(type: string, object: unknown): ReturnNews | undefined {
  if (!/^(charge\.(refund|dispute)|refund\.)/.test(type)) return undefined;
  const transactionId = readAnswer(STRIPE, aboutSchema, object).payment_intent;
  return transactionId ? { returned: { transactionId } } : undefined;
}

export async function inspect(call: Call, notifyUrl: string | undefined): Promise<string[]> {
  const faults: string[] = [];
  const read = <T>(what: string, ask: (stripe: Stripe) => Promise<T>): Promise<T | undefined> =>
    call(ask).catch((error: unknown) => {
      if (!(error instanceof Refusal && error.status === 403)) throw error;
      faults.push(`The restricted key may not read ${what}. Give it that permission.`);
      return undefined;
    });
  await read('payment intents', ({ paymentIntents }) => paymentIntents.list({ limit: 1 }));
  await read('refunds', ({ refunds }) => refunds.list({ limit: 1 }));
  await read('disputes', ({ disputes }) => disputes.list({ limit: 1 }));
  const endpoints = await read('webhook endpoints', ({ webhookEndpoints }) => webhookEndpoints.list({ limit: 100 }));
  if (!endpoints || !notifyUrl) return faults;
  const ours = endpoints.data.find(({ url, status }) => url === notifyUrl && status === 'enabled');
  if (!ours) return [...faults, `No enabled webhook goes to ${notifyUrl}. Add one in Stripe's dashboard.`];
  return [...faults, ...webhookFaults({ url: ours.url, events: ours.enabled_events }, notifyUrl, EVENTS)];
}
