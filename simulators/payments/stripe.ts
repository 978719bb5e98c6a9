import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { TEXTS } from '../../contract/texts/index.ts';
import { DAY, MINUTE, SECOND } from '../../engine/runtime/clock.ts';
import type { StripeConfig } from '../../server/providers/payments/stripe.ts';
import { randomHex } from './keys.ts';
import type { Notice } from './notifier.ts';
import { disputedOf, isRefunded, leftOf, type Dispute, type Payment, type Refund, type Return } from './payment.ts';
import { jsonReply, PaymentSimulator, type Call, type Reply } from './simulator.ts';

const MINIMUM = { usd: 50, eur: 50, gbp: 30, cny: 400 };
const MAXIMUM = 99_999_999;
const PRICE = 'line_items[0][price_data]';
const REFUND_STATES = { done: 'succeeded', pending: 'pending', failed: 'failed' };
const DISPUTE_STATES = { inquiry: 'warning_needs_response', open: 'needs_response', won: 'won', lost: 'lost' };
const STAGES = {
  open: { status: 'open', intent: undefined, event: '' },
  approved: { status: 'open', intent: undefined, event: '' },
  pending: { status: 'complete', intent: 'processing', event: 'completed' },
  paid: { status: 'complete', intent: 'succeeded', event: 'completed' },
  denied: { status: 'complete', intent: 'requires_payment_method', event: 'async_payment_failed' },
  closed: { status: 'expired', intent: undefined, event: 'expired' },
};

const sessionSchema = z.strictObject({
  mode: z.literal('payment'),
  'allowed_payment_method_types[0]': z.literal('card'),
  'adaptive_pricing[enabled]': z.stringbool().optional(),
  client_reference_id: z.string().max(200),
  'line_items[0][quantity]': z.literal('1'),
  [`${PRICE}[currency]` as const]: z.enum(['usd', 'eur', 'gbp', 'cny']),
  [`${PRICE}[unit_amount]` as const]: z.coerce.number().int(),
  [`${PRICE}[product_data][name]` as const]: z.string().min(1).max(250),
  success_url: z.url(),
  cancel_url: z.url(),
  expires_at: z.coerce.number().int(),
});

const refuse = (status: number, code?: string, type = 'invalid_request_error'): Reply =>
  jsonReply(status, { error: { type, code, message: code ?? 'The request is not valid.' } });

const listOf = (data: object[]): Reply => jsonReply(200, { object: 'list', has_more: false, data });

const refundOf = ({ transactionId }: Payment, { id, number, amount, state }: Refund): object => ({
  id: `re_${id}`,
  object: 'refund',
  amount,
  payment_intent: transactionId,
  metadata: { refundNo: number },
  status: REFUND_STATES[state],
});

const chargeOf = (payment: Payment): object => ({
  object: 'charge',
  payment_intent: payment.transactionId,
  amount_refunded: payment.charged.amount - leftOf(payment, ['done', 'pending']),
  refunded: isRefunded(payment),
  disputed: payment.disputes.length > 0,
});

const disputeOf = ({ transactionId }: Payment, { id, amount, state }: Dispute): object => ({
  id: `du_${id}`,
  object: 'dispute',
  amount,
  payment_intent: transactionId,
  status: DISPUTE_STATES[state],
  balance_transactions: { inquiry: [], open: [-amount], lost: [-amount], won: [-amount, amount] }[state].map(
    (moved) => ({ amount: moved }),
  ),
});

/** Stripe Checkout, in test mode. */
export class StripeSimulator extends PaymentSimulator {
  /** What its webhook is set to send. */
  events = ['*'];

  protected readonly title = TEXTS.simulators.providers.stripe;
  protected readonly announced: Payment['state'][] = ['pending', 'paid', 'denied', 'closed'];
  readonly #secretKey = `sk_test_${randomHex(32)}`;
  readonly #webhookSecret = `whsec_${randomHex(32)}`;
  readonly #answered = new Map<string, { request: string; reply: Reply }>();
  /** The sessions that were completed before they were paid. */
  readonly #delayed = new Set<string>();
  readonly #webhookUrl: () => string;

  constructor(webhookUrl: () => string) {
    super();
    this.#webhookUrl = webhookUrl;
  }

  get config(): StripeConfig {
    return { url: this.url, secretKey: this.#secretKey, webhookSecret: this.#webhookSecret };
  }

  protected answer(call: Call): Reply {
    if (call.headers.authorization !== `Bearer ${this.#secretKey}`) return refuse(401);
    const key = call.headers['idempotency-key'];
    if (typeof key !== 'string') return this.#perform(call);
    const request = call.path + call.body;
    const earlier = this.#answered.get(key);
    if (earlier) return earlier.request === request ? earlier.reply : refuse(400, undefined, 'idempotency_error');
    const reply = this.#perform(call);
    if (reply.status === 200) this.#answered.set(key, { request, reply });
    return reply;
  }

  protected override approve(payment: Payment): Promise<void> {
    if (payment.held) this.#delayed.add(payment.id);
    return super.approve(payment);
  }

  protected notice(payment: Payment, genuine: boolean): Notice {
    const paidLate = payment.state === 'paid' && this.#delayed.has(payment.id);
    const type = `checkout.session.${paidLate ? 'async_payment_succeeded' : STAGES[payment.state].event}`;
    return this.#event(payment, type, this.#sessionOf(payment), genuine);
  }

  protected returnNotice(payment: Payment, about: Return): Notice {
    if ('dispute' in about) {
      const isOver = ['won', 'lost'].includes(about.dispute.state);
      return this.#event(
        payment,
        `charge.dispute.${isOver ? 'closed' : 'created'}`,
        disputeOf(payment, about.dispute),
        true,
      );
    }
    return about.refund.state === 'done'
      ? this.#event(payment, 'charge.refunded', chargeOf(payment), true)
      : this.#event(payment, 'refund.updated', refundOf(payment, about.refund), true);
  }

  #event(payment: Payment, type: string, object: object, genuine: boolean): Notice {
    const created = Math.floor(Date.now() / SECOND);
    const data = { object };
    const event = { id: `evt_${randomHex(24)}`, object: 'event', created, livemode: false, type, data };
    const body = JSON.stringify(event, null, 2);
    const secret = genuine ? this.#webhookSecret : `whsec_${randomHex(32)}`;
    const signature = createHmac('sha256', secret).update(`${created}.${body}`).digest('hex');
    const headers = {
      'content-type': 'application/json; charset=utf-8',
      'stripe-signature': `t=${created},v1=${signature}`,
    };
    return { url: payment.notifyUrl, headers, body };
  }

  #perform({ method, path, query, body }: Call): Reply {
    const form = method === 'GET' ? query : new URLSearchParams(body);
    if (path === '/v1/refunds') return this.#refunds(method, form);
    if (path === '/v1/webhook_endpoints')
      return listOf([{ url: this.#webhookUrl(), status: 'enabled', enabled_events: this.events }]);
    if (path === '/v1/payment_intents') return listOf([]);
    if (path === '/v1/disputes') {
      const disputed = this.find('transactionId', form.get('payment_intent'));
      return listOf(disputed?.disputes.map((dispute) => disputeOf(disputed, dispute)) ?? []);
    }
    const paid = this.find('transactionId', /^\/v1\/payment_intents\/(\w+)$/.exec(path)?.[1]);
    if (paid)
      return jsonReply(200, {
        id: paid.transactionId,
        latest_charge: form.get('expand[0]') === 'latest_charge' ? chargeOf(paid) : 'ch_1',
      });
    if (path === '/v1/checkout/sessions') {
      if (method === 'POST') return this.#create(form);
      const listed = this.all().filter(({ state }) => [null, STAGES[state].status].includes(form.get('status')));
      return listOf(listed.map((payment) => this.#sessionOf(payment)));
    }
    const [, id, expiring] = /^\/v1\/checkout\/sessions\/(\w+)(\/expire)?$/.exec(path) ?? [];
    const payment = this.find('id', id);
    if (!payment || method !== (expiring ? 'POST' : 'GET')) return refuse(404, 'resource_missing');
    if (expiring) {
      if (payment.state !== 'open') return refuse(400);
      void this.move(payment, 'closed');
    }
    return jsonReply(200, this.#sessionOf(payment, form.get('expand[0]') === 'payment_intent.latest_charge'));
  }

  #create(form: URLSearchParams): Reply {
    const request = sessionSchema.safeParse(Object.fromEntries(form)).data;
    if (!request) return refuse(400, 'parameter_invalid');
    const [amount, currency] = [request[`${PRICE}[unit_amount]`], request[`${PRICE}[currency]`]];
    if (amount < MINIMUM[currency]) return refuse(400, 'amount_too_small');
    if (amount > MAXIMUM) return refuse(400, 'amount_too_large');
    const expiresAt = request.expires_at * SECOND;
    if (expiresAt < Date.now() + 30 * MINUTE || expiresAt > Date.now() + DAY) return refuse(400, 'parameter_invalid');
    const payment = this.open({
      id: `cs_test_${randomHex(40)}`,
      transactionId: `pi_${randomHex(24)}`,
      reference: request.client_reference_id,
      requested: { amount, currency: currency.toUpperCase() },
      subject: request[`${PRICE}[product_data][name]`],
      notifyUrl: this.#webhookUrl(),
      returnUrl: request.success_url,
      cancelUrl: request.cancel_url,
      expiresAt,
    });
    return jsonReply(200, this.#sessionOf(payment));
  }

  #refunds(method: string, form: URLSearchParams): Reply {
    if (method === 'GET' && !form.has('payment_intent')) return listOf([]);
    const payment = this.find('transactionId', form.get('payment_intent'));
    if (!payment) return refuse(404, 'resource_missing');
    if (method === 'GET') {
      return listOf(payment.refunds.map((refund) => refundOf(payment, this.refund(payment, refund.number) ?? refund)));
    }
    const refund = this.refund(
      payment,
      form.get('metadata[refundNo]') ?? randomHex(16),
      form.has('amount') ? Number(form.get('amount')) : undefined,
    );
    if (refund) return jsonReply(200, refundOf(payment, refund));
    if (disputedOf(payment, 'open', 'lost') > 0) return refuse(400, 'charge_disputed');
    if (payment.state !== 'paid') return refuse(400, 'charge_not_refundable');
    return refuse(400, isRefunded(payment) ? 'charge_already_refunded' : 'amount_too_large');
  }

  #sessionOf(payment: Payment, expanded = false): object {
    const { status, intent } = STAGES[payment.state];
    const id = payment.transactionId;
    const paymentIntent = expanded ? { id, status: intent, latest_charge: chargeOf(payment) } : id;
    return {
      id: payment.id,
      object: 'checkout.session',
      mode: 'payment',
      livemode: false,
      client_reference_id: payment.reference,
      amount_total: payment.charged.amount,
      currency: payment.charged.currency.toLowerCase(),
      expires_at: payment.expiresAt / SECOND,
      status,
      payment_status: payment.state === 'paid' ? 'paid' : 'unpaid',
      payment_intent: intent ? paymentIntent : null,
      url: status === 'open' ? this.pageUrl(payment) : null,
    };
  }
}
