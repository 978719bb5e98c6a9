import type Stripe from 'stripe';
import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import { DAY, MINUTE, SECOND } from '../../../engine/runtime/clock.ts';
import { idSchema, newsOf, pageSchema, readAnswer, Refusal, refusedWith, TIMEOUT_MS, unreachable } from './answers.ts';
import { ForgedNotification, type Gateway, type PaymentRequest, type Receipt, type Standing } from './gateway.ts';
import { inspect, returnNewsOf, returnsOf, STRIPE } from './stripe-returns.ts';
import { cleanSubject } from './subject.ts';
import type { PaymentProvider } from './provider.ts';
import { CURRENCIES } from '../../../contract/core/money.ts';

export interface StripeConfig {
  /** The origin of the API. */
  url: string;
  secretKey: string;
  webhookSecret: string;
}

const MAX_SUBJECT = 250;
/** Stripe takes 30 minutes to 24 hours by its own clock. */
const SHORTEST_MS = 32 * MINUTE;
const LONGEST_MS = DAY - 2 * MINUTE;
const NOT_REFUNDABLE = [
  'amount_too_large',
  'charge_disputed',
  'charge_not_refundable',
  'refund_disputed_payment',
  'balance_insufficient',
];

const createdSchema = z.object({ id: idSchema, url: pageSchema });
const sessionSchema = z.object({
  client_reference_id: z.string().nullable(),
  status: z.enum(['open', 'complete', 'expired']),
  payment_status: z.string(),
});
const paidSchema = z.object({
  amount_total: z.int(),
  currency: z.string(),
  payment_intent: z.union([idSchema, z.object({ id: idSchema }).transform(({ id }) => id)]),
});
const expandedSchema = sessionSchema.extend({
  payment_intent: z
    .object({ status: z.string(), latest_charge: z.object({ refunded: z.boolean() }).nullable() })
    .nullable(),
});
const refundSchema = z.object({ status: z.enum(['succeeded', 'pending', 'requires_action', 'failed', 'canceled']) });
const eventSchema = z.object({
  type: z.string(),
  livemode: z.boolean(),
  account: z.string().nullish(),
  data: z.object({ object: z.unknown() }),
});

function receiptOf(session: unknown): Receipt {
  const { payment_intent, amount_total, currency } = readAnswer(STRIPE, paidSchema, session);
  return { transactionId: payment_intent, amount: amount_total, currency: currency.toUpperCase() };
}

function sessionFor(request: PaymentRequest): Stripe.Checkout.SessionCreateParams {
  const { reference, amount, currency, subject, returnUrl, lastsMs } = request;
  const product_data = { name: cleanSubject(subject, MAX_SUBJECT) };
  return {
    mode: 'payment',
    allowed_payment_method_types: ['card'],
    adaptive_pricing: { enabled: false },
    client_reference_id: reference,
    line_items: [{ quantity: 1, price_data: { currency: currency.toLowerCase(), unit_amount: amount, product_data } }],
    success_url: returnUrl,
    cancel_url: returnUrl,
    expires_at: Math.floor((Date.now() + Math.min(Math.max(lastsMs, SHORTEST_MS), LONGEST_MS)) / SECOND),
  };
}

async function connect({ url, secretKey }: StripeConfig): Promise<Stripe> {
  const { default: Client } = await import('stripe');
  const { hostname, port, protocol } = new URL(url);
  const secure = protocol === 'https:';
  return new Client(secretKey, {
    host: hostname,
    port: port || (secure ? 443 : 80),
    protocol: secure ? 'https' : 'http',
    timeout: TIMEOUT_MS,
    maxNetworkRetries: 0,
    telemetry: false,
  });
}

/** Bank cards through Stripe Checkout. */
function stripeGateway(config: StripeConfig): Gateway {
  let client: Promise<Stripe> | undefined;
  const connected = (): Promise<Stripe> => (client ??= connect(config));

  async function call<T>(ask: (stripe: Stripe) => Promise<T>): Promise<T> {
    const stripe = await connected();
    try {
      return await ask(stripe);
    } catch (error) {
      if (!(error instanceof stripe.errors.StripeError) || !error.statusCode) throw unreachable(STRIPE);
      throw new Refusal(STRIPE, error.statusCode, error.code ?? error.rawType);
    }
  }

  async function standingOf(sessionId: string, reference: string): Promise<Standing> {
    const expand = ['payment_intent.latest_charge'];
    const answer = await call(({ checkout }) => checkout.sessions.retrieve(sessionId, { expand }));
    const { client_reference_id, status, payment_status, payment_intent } = readAnswer(STRIPE, expandedSchema, answer);
    if (client_reference_id !== reference) throw new Error('Stripe answered about another payment');
    if (payment_intent?.latest_charge?.refunded) return { state: 'closed', receipt: receiptOf(answer) };
    if (status === 'expired') return { state: 'closed' };
    if (payment_status === 'paid') return { state: 'paid', receipt: receiptOf(answer) };
    if (status === 'open') return { state: 'waiting' };
    const failed = !payment_intent || ['canceled', 'requires_payment_method'].includes(payment_intent.status);
    return failed ? { state: 'closed', declined: true } : { state: 'processing' };
  }

  const findOpenSession = (reference: string): Promise<Stripe.Checkout.Session | undefined> =>
    call(async ({ checkout }) => {
      for await (const session of checkout.sessions.list({ status: 'open', limit: 100 })) {
        if (session.client_reference_id === reference) return session;
      }
      return undefined;
    });

  return {
    acknowledgement: '',

    async start(request) {
      // Stripe would complete a free session without any payment.
      if (request.amount <= 0) throw new AppError('feeNotSupported');
      const session = await call(({ checkout }) =>
        checkout.sessions.create(sessionFor(request), { idempotencyKey: request.reference }),
      ).catch((error: unknown) => {
        // A later repeat has a later expiry, which Stripe takes for another request under the same key.
        if (refusedWith(error, 'idempotency_error')) return findOpenSession(request.reference);
        throw refusedWith(error, 'amount_too_small', 'amount_too_large') ? new AppError('feeNotSupported') : error;
      });
      const { id, url } = readAnswer(STRIPE, createdSchema, session);
      return { url, providerId: id };
    },

    query: async ({ reference, providerId }) =>
      providerId === null ? { state: 'waiting' } : await standingOf(providerId, reference),

    async close({ reference, providerId }) {
      if (providerId === null) return;
      await call(({ checkout }) => checkout.sessions.expire(providerId)).catch(async (error: unknown) => {
        // Only an open session can be expired, and the refusal has no code of its own.
        if (!(error instanceof Refusal) || (await standingOf(providerId, reference)).state === 'waiting') throw error;
      });
    },

    async refund({ receipt: { transactionId: payment_intent }, amount, refundNo }) {
      try {
        // A repeated key replays the first answer and is forgotten after a day, so look for the refund first.
        const answer = await call(async ({ refunds }) => {
          const { data } = await refunds.list({ payment_intent, limit: 100 });
          const earlier = data.find(({ metadata }) => metadata?.refundNo === refundNo);
          return (
            earlier ?? refunds.create({ payment_intent, amount, metadata: { refundNo } }, { idempotencyKey: refundNo })
          );
        });
        const { status } = readAnswer(STRIPE, refundSchema, answer);
        if (status === 'succeeded') return 'done';
        return status === 'failed' || status === 'canceled' ? 'failed' : 'pending';
      } catch (error) {
        if (refusedWith(error, 'charge_already_refunded')) return 'done';
        if (refusedWith(error, ...NOT_REFUNDABLE)) return 'failed';
        throw error;
      }
    },

    returnsOf: ({ receipt }) => returnsOf(call, receipt.transactionId),

    inspect: (notifyUrl) => inspect(call, notifyUrl),

    async readNotification({ headers, body }) {
      const { webhooks } = await connected();
      const signature = headers['stripe-signature'] ?? '';
      const signed = await webhooks.constructEventAsync(body, signature, config.webhookSecret).catch(() => {
        throw new ForgedNotification('Stripe did not sign this notification');
      });
      const { type, livemode, account, data } = readAnswer(STRIPE, eventSchema, signed);
      if (account || livemode === /^[sr]k_test_/.test(config.secretKey)) {
        throw new ForgedNotification('Stripe names another account, or the other of live and test mode');
      }
      if (!type.startsWith('checkout.session.')) return returnNewsOf(type, data.object);
      const { client_reference_id: reference, payment_status } = readAnswer(STRIPE, sessionSchema, data.object);
      return newsOf(reference) && newsOf(reference, payment_status === 'paid' ? receiptOf(data.object) : undefined);
    },
  };
}

export const stripe: PaymentProvider<StripeConfig> = {
  name: 'Stripe',
  by: 'page',
  currencies: CURRENCIES,
  icon: 'credit-card',
  prefix: 'STRIPE_',
  readSettings: (settings) => ({
    url: settings.origin('https://api.stripe.com'),
    secretKey: settings.shaped('SECRET_KEY', /^[sr]k_\w+$/, 'it must begin with sk_ or rk_.'),
    webhookSecret: settings.shaped('WEBHOOK_SECRET', /^whsec_\S+$/, 'it must begin with whsec_.'),
  }),
  testSetting: ({ secretKey }) => (/^[sr]k_test_/.test(secretKey) ? 'SECRET_KEY' : undefined),
  connect: stripeGateway,
};
