import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { toMinor } from '../../contract/core/money.ts';
import { TEXTS } from '../../contract/texts/index.ts';
import { HOUR, SECOND } from '../../engine/runtime/clock.ts';
import { decimalSchema, jsonOf } from '../../server/providers/payments/answers.ts';
import type { PayPalConfig } from '../../server/providers/payments/paypal-api.ts';
import { randomHex } from './keys.ts';
import type { Notice } from './notifier.ts';
import { isRefunded, type Payment, type Return } from './payment.ts';
import { captureOf, disputeOf, disputeSummaryOf, moneyOf, refundOf, refundsOf, STAGES } from './paypal-resources.ts';
import { jsonReply, PaymentSimulator, type Call, type Reply } from './simulator.ts';

const TOKEN_MS = 9 * HOUR;
const ORDER_MS = 3 * HOUR;
const MAX_CENTS = 9_999_999_99;
const CURRENCIES = ['USD', 'EUR', 'GBP'];
const refundSchema = z.object({ amount: z.object({ currency_code: z.string(), value: z.string() }) });
const ERRORS = {
  400: ['INVALID_REQUEST', 'Request is not well-formed, syntactically incorrect, or violates schema.'],
  401: [
    'AUTHENTICATION_FAILURE',
    'Authentication failed due to missing authorization header, or invalid authentication credentials.',
  ],
  403: ['NOT_AUTHORIZED', 'Authorization failed due to insufficient permissions.'],
  404: ['RESOURCE_NOT_FOUND', 'The specified resource does not exist.'],
  422: [
    'UNPROCESSABLE_ENTITY',
    'The requested action could not be performed, semantically incorrect, or failed business validation.',
  ],
};

const unitSchema = z.object({
  custom_id: z.string().max(127),
  description: z.string().min(1).max(127),
  amount: z.object({ currency_code: z.string(), value: decimalSchema }),
  payee: z.object({ merchant_id: z.string() }).optional(),
});
const orderSchema = z.object({
  intent: z.literal('CAPTURE'),
  purchase_units: z.tuple([unitSchema]),
  payment_source: z.object({
    paypal: z.object({ experience_context: z.object({ return_url: z.url(), cancel_url: z.url() }) }),
  }),
});
const questionSchema = z.looseObject({ transmission_id: z.string() });

const newId = (length = 17): string => randomHex(length).toUpperCase();

function refuse(status: keyof typeof ERRORS, issue?: string): Reply {
  const [name, message] = ERRORS[status];
  return jsonReply(status, { name, message, debug_id: randomHex(13), ...(issue && { details: [{ issue }] }) });
}

/** PayPal Orders v2. As there, `pay` only approves, and money moves when the merchant captures it. */
export class PayPalSimulator extends PaymentSimulator {
  /** Captures fail with INSTRUMENT_DECLINED. The order stays approved, and fails again until the payer chooses anew. */
  declinesCaptures = false;
  /** The app has the feature that lets it read disputes. */
  showsDisputes = true;
  /** What its webhook is set to send. */
  events = ['*'];

  protected readonly title = TEXTS.simulators.providers.paypal;
  protected readonly announced: Payment['state'][] = ['approved', 'pending', 'paid', 'denied'];
  readonly #account = {
    clientId: randomHex(40),
    clientSecret: randomHex(40),
    merchantId: newId(13).replace(/[01]/g, 'X'),
    webhookId: newId(),
  };
  readonly #tokenExpiries = new Map<string, number>();
  /** By path and `PayPal-Request-Id`. */
  readonly #performed = new Map<string, Payment>();
  readonly #transmissions = new Map<string, { signature: object; body: string }>();
  readonly #webhookUrl: () => string;

  constructor(webhookUrl: () => string) {
    super();
    this.#webhookUrl = webhookUrl;
  }

  get config(): PayPalConfig {
    return { url: this.url, ...this.#account };
  }

  revokeTokens(): void {
    this.#tokenExpiries.clear();
  }

  /** Takes an approved payment, like a capture whose answer never reached the platform. */
  async capture(reference: string): Promise<void> {
    const payment = this.find('reference', reference);
    if (payment?.state !== 'approved') throw new Error(`${reference} is not approved`);
    await this.take(payment);
  }

  protected override approve(payment: Payment): Promise<void> {
    payment.expiresAt = Date.now() + ORDER_MS;
    return this.move(payment, 'approved');
  }

  protected override wayBack(payment: Payment, approved: boolean): string {
    const url = new URL(super.wayBack(payment, approved) ?? '');
    url.searchParams.set('token', payment.id);
    if (approved) url.searchParams.set('PayerID', newId(13));
    return url.href;
  }

  protected answer(call: Call): Reply {
    const { method, path, headers, body } = call;
    if (method === 'POST' && path === '/v1/oauth2/token') return this.#issueToken(call);
    if ((this.#tokenExpiries.get(headers.authorization ?? '') ?? 0) <= Date.now()) return refuse(401);
    if (path.startsWith('/v1/customer/disputes')) return this.#disputes(call);
    if (path === `/v1/notifications/webhooks/${this.#account.webhookId}`)
      return jsonReply(200, { url: this.#webhookUrl(), event_types: this.events.map((name) => ({ name })) });
    const id = /^\/v2\/\w+\/\w+\/(\w+)/.exec(path)?.[1];
    const operation = `${path} ${String(headers['paypal-request-id'] ?? randomUUID())}`;
    const earlier = this.#performed.get(operation);
    if (earlier) return jsonReply(200, this.#orderOf(earlier));

    switch (`${method} ${id ? path.replace(id, '{id}') : path}`) {
      case 'POST /v2/checkout/orders':
        return this.#create(jsonOf(body), operation);
      case 'GET /v2/checkout/orders/{id}': {
        const payment = this.find('id', id);
        const known = payment && payment.state !== 'closed';
        return known ? jsonReply(200, this.#orderOf(payment)) : refuse(404, 'INVALID_RESOURCE_ID');
      }
      case 'POST /v2/checkout/orders/{id}/capture':
        return this.#capture(this.find('id', id), operation);
      case 'GET /v2/payments/captures/{id}': {
        const payment = this.find('transactionId', id);
        return payment ? jsonReply(200, captureOf(payment)) : refuse(404, 'INVALID_RESOURCE_ID');
      }
      case 'POST /v2/payments/captures/{id}/refund':
        return this.#refund(this.find('transactionId', id), operation, jsonOf(body));
      case 'POST /v1/notifications/verify-webhook-signature':
        return this.#verify(body);
      default:
        return refuse(404);
    }
  }

  protected notice(payment: Payment, genuine: boolean): Notice {
    const { event } = STAGES[payment.state];
    return payment.state === 'approved'
      ? this.#event(payment, event, 'checkout-order', this.#orderOf(payment), genuine)
      : this.#event(payment, event, 'capture', { ...captureOf(payment), payee: this.#payee }, genuine);
  }

  protected returnNotice(payment: Payment, about: Return): Notice {
    if ('refund' in about)
      return this.#event(
        payment,
        'PAYMENT.CAPTURE.REFUNDED',
        'refund',
        refundOf(payment, about.refund, this.url),
        true,
      );
    const { dispute } = about;
    if (dispute.state === 'lost' && !this.showsDisputes) {
      const reversal = refundOf(payment, { ...dispute, state: 'done' }, this.url);
      return this.#event(payment, 'PAYMENT.CAPTURE.REVERSED', 'refund', reversal, true);
    }
    const type = `CUSTOMER.DISPUTE.${['won', 'lost'].includes(dispute.state) ? 'RESOLVED' : 'CREATED'}`;
    return this.#event(payment, type, 'dispute', disputeOf(payment, dispute), true);
  }

  #disputes({ path, query }: Call): Reply {
    if (!this.showsDisputes) return refuse(403);
    const id = /PP-D-(\d+)$/.exec(path)?.[1];
    const payment = id
      ? this.all().find(({ disputes }) => disputes[0]?.id === id)
      : this.find('transactionId', query.get('disputed_transaction_id'));
    const [dispute] = payment?.disputes ?? [];
    if (!payment || !dispute) return id ? refuse(404) : jsonReply(200, { items: [] });
    return jsonReply(200, id ? disputeOf(payment, dispute) : { items: [disputeSummaryOf(payment, dispute)] });
  }

  #event(payment: Payment, event_type: string, resource_type: string, resource: object, genuine: boolean): Notice {
    const now = new Date().toISOString();
    const id = `WH-${newId()}-${newId()}`;
    const event = {
      id,
      event_version: '1.0',
      create_time: now,
      resource_type,
      resource_version: '2.0',
      event_type,
      resource,
    };
    // Indented, so that a merchant who writes the event out again fails the check, as one may at PayPal.
    const body = JSON.stringify(event, null, 1);
    const signature = {
      auth_algo: 'SHA256withRSA',
      cert_url: `${this.url}/v1/notifications/certs/CERT-simulator`,
      transmission_id: randomUUID(),
      transmission_sig: `S${randomHex(343)}`,
      transmission_time: now,
    };
    if (genuine) this.#transmissions.set(signature.transmission_id, { signature, body });
    const headers = Object.entries(signature).map(
      ([name, value]) => [`paypal-${name.replace('_', '-')}`, value] as const,
    );
    return {
      url: payment.notifyUrl,
      headers: { 'content-type': 'application/json', ...Object.fromEntries(headers) },
      body,
    };
  }

  get #payee(): object {
    return { merchant_id: this.#account.merchantId };
  }

  #issueToken({ headers, body }: Call): Reply {
    const { clientId, clientSecret } = this.#account;
    if (headers.authorization !== `Basic ${btoa(`${clientId}:${clientSecret}`)}`) {
      return jsonReply(401, { error: 'invalid_client' });
    }
    if (body !== 'grant_type=client_credentials') return jsonReply(400, { error: 'unsupported_grant_type' });
    const token = `A21${randomHex(60)}`;
    this.#tokenExpiries.set(`Bearer ${token}`, Date.now() + TOKEN_MS);
    return jsonReply(200, { access_token: token, token_type: 'Bearer', expires_in: TOKEN_MS / SECOND });
  }

  #create(json: unknown, operation: string): Reply {
    const request = orderSchema.safeParse(json).data;
    if (!request) return refuse(400, 'INVALID_PARAMETER_VALUE');
    const [{ custom_id, description, amount, payee }] = request.purchase_units;
    if (payee && payee.merchant_id !== this.#account.merchantId) return refuse(422, 'PAYEE_ACCOUNT_INVALID');
    if (!CURRENCIES.includes(amount.currency_code)) return refuse(422, 'CURRENCY_NOT_SUPPORTED');
    if (amount.value === 0) return refuse(422, 'CANNOT_BE_ZERO_OR_NEGATIVE');
    if (amount.value > MAX_CENTS) return refuse(422, 'MAX_VALUE_EXCEEDED');
    const { return_url, cancel_url } = request.payment_source.paypal.experience_context;
    const payment = this.open({
      id: newId(),
      transactionId: newId(),
      reference: custom_id,
      requested: { amount: amount.value, currency: amount.currency_code },
      subject: description,
      notifyUrl: this.#webhookUrl(),
      returnUrl: return_url,
      cancelUrl: cancel_url,
      expiresAt: Date.now() + ORDER_MS,
    });
    this.#performed.set(operation, payment);
    return jsonReply(201, this.#orderOf(payment));
  }

  #capture(payment: Payment | undefined, operation: string): Reply {
    if (!payment) return refuse(404, 'INVALID_RESOURCE_ID');
    if (payment.state === 'open') return refuse(422, 'ORDER_NOT_APPROVED');
    if (payment.state === 'closed') return refuse(422, 'ORDER_EXPIRED');
    if (payment.state !== 'approved') return refuse(422, 'ORDER_ALREADY_CAPTURED');
    if (this.declinesCaptures) return refuse(422, 'INSTRUMENT_DECLINED');
    this.#performed.set(operation, payment);
    void this.take(payment);
    return jsonReply(201, this.#orderOf(payment));
  }

  #refund(payment: Payment | undefined, operation: string, json: unknown): Reply {
    if (!payment) return refuse(404, 'INVALID_RESOURCE_ID');
    const asked = refundSchema.safeParse(json).data?.amount;
    if (asked && asked.currency_code !== payment.charged.currency)
      return refuse(422, 'REFUND_CAPTURE_CURRENCY_MISMATCH');
    const refund = this.refund(payment, operation, asked && (toMinor(asked.value) ?? 0));
    if (payment.state !== 'paid') return refuse(422, 'PENDING_CAPTURE');
    if (!refund) return refuse(422, isRefunded(payment) ? 'CAPTURE_FULLY_REFUNDED' : 'REFUND_AMOUNT_EXCEEDED');
    return jsonReply(201, refundOf(payment, refund, this.url));
  }

  #verify(text: string): Reply {
    const question = questionSchema.safeParse(jsonOf(text)).data;
    if (!question) return refuse(400);
    const sent = this.#transmissions.get(question.transmission_id);
    const expected = sent && {
      ...sent.signature,
      webhook_id: this.#account.webhookId,
      webhook_event: jsonOf(sent.body),
    };
    const genuine = sent && text.includes(sent.body) && isDeepStrictEqual(question, expected);
    return jsonReply(200, { verification_status: genuine ? 'SUCCESS' : 'FAILURE' });
  }

  #orderOf(payment: Payment): object {
    const { order, capture } = STAGES[payment.state];
    const refunds = refundsOf(payment).map((refund) => refundOf(payment, refund, this.url));
    const unit = {
      reference_id: 'default',
      custom_id: payment.reference,
      description: payment.subject,
      amount: moneyOf(payment.requested),
      payee: this.#payee,
      ...(capture && { payments: { captures: [captureOf(payment)], ...(refunds.length > 0 && { refunds }) } }),
    };
    const links = [{ rel: 'self', href: `${this.url}/v2/checkout/orders/${payment.id}`, method: 'GET' }];
    if (payment.state === 'open') links.push({ rel: 'payer-action', href: this.pageUrl(payment), method: 'GET' });
    return { id: payment.id, intent: 'CAPTURE', status: order, purchase_units: [unit], links };
  }
}
