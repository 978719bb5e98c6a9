import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import { toDecimal } from '../../../contract/core/money.ts';
import { decimalSchema, idSchema, jsonOf, newsOf, pageSchema, readAnswer, Refusal, refusedWith } from './answers.ts';
import { ForgedNotification, type Gateway, type Notification, type Receipt, type Standing } from './gateway.ts';
import { PAYPAL, payPalApi, type PayPalConfig } from './paypal-api.ts';
import { inspect, returnNewsOf, returnsOf } from './paypal-returns.ts';
import { cleanSubject } from './subject.ts';
import type { PaymentProvider } from './provider.ts';

const MAX_SUBJECT = 127;
const BAD_AMOUNT = ['CANNOT_BE_ZERO_OR_NEGATIVE', 'MAX_VALUE_EXCEEDED', 'CURRENCY_NOT_SUPPORTED'];
const APPROVE_AGAIN = ['ORDER_NOT_APPROVED', 'PAYER_ACTION_REQUIRED'];
const DECLINED = [
  'INSTRUMENT_DECLINED',
  'TRANSACTION_REFUSED',
  'PAYER_CANNOT_PAY',
  'PAYER_ACCOUNT_RESTRICTED',
  'PAYER_ACCOUNT_LOCKED_OR_CLOSED',
];
const NEVER_PAYABLE = ['ORDER_EXPIRED', 'MAX_NUMBER_OF_PAYMENT_ATTEMPTS_EXCEEDED', 'INVALID_RESOURCE_ID'];
const SIGNATURE_FIELDS = ['auth_algo', 'cert_url', 'transmission_id', 'transmission_sig', 'transmission_time'];
const REFUND_OUTCOMES = { COMPLETED: 'done', PENDING: 'pending', FAILED: 'failed', CANCELLED: 'failed' } as const;

const ownerSchema = z.object({
  custom_id: z.string().optional(),
  payee: z.object({ merchant_id: z.string().optional() }).optional(),
});
const captureSchema = z.object({
  id: idSchema,
  status: z.enum(['COMPLETED', 'PENDING', 'DECLINED', 'FAILED', 'REFUNDED', 'PARTIALLY_REFUNDED']),
  amount: z.object({ currency_code: z.string(), value: decimalSchema }),
});
const unitSchema = ownerSchema.extend({
  payments: z.object({ captures: z.array(captureSchema).optional() }).optional(),
});
const orderSchema = z.object({
  status: z.enum(['CREATED', 'SAVED', 'PAYER_ACTION_REQUIRED', 'APPROVED', 'VOIDED', 'COMPLETED']),
  purchase_units: z.tuple([unitSchema]),
});
const createdSchema = z.object({ id: idSchema, links: z.array(z.object({ rel: z.string(), href: z.string() })) });
const refundSchema = z.object({ status: z.enum(['COMPLETED', 'PENDING', 'FAILED', 'CANCELLED']) });
const verdictSchema = z.object({ verification_status: z.enum(['SUCCESS', 'FAILURE']) });
const eventSchema = z.object({
  event_type: z.string(),
  resource: z.looseObject({ ...ownerSchema.shape, purchase_units: z.array(ownerSchema).optional() }),
});

const receiptOf = ({ id, amount }: z.infer<typeof captureSchema>): Receipt => ({
  transactionId: id,
  amount: amount.value,
  currency: amount.currency_code,
});

// An order is COMPLETED as soon as we capture it, even when no money has moved.
function standingOf({ status, purchase_units: [unit] }: z.infer<typeof orderSchema>): Standing {
  const capture = unit.payments?.captures?.[0];
  switch (capture?.status) {
    case undefined:
      if (status === 'COMPLETED') throw new Error('PayPal reports a completed order without its capture');
      return { state: status === 'VOIDED' ? 'closed' : 'waiting' };
    case 'COMPLETED':
    case 'PARTIALLY_REFUNDED':
      return { state: 'paid', receipt: receiptOf(capture) };
    case 'PENDING':
      return { state: 'processing' };
    case 'REFUNDED':
      return { state: 'closed', receipt: receiptOf(capture) };
    default:
      return { state: 'closed', declined: true };
  }
}

/** PayPal Orders v2. The payer only approves; no money moves until we capture. */
function payPalGateway(config: PayPalConfig): Gateway {
  const call = payPalApi(config);

  async function readOrder(path: string, reference: string): Promise<z.infer<typeof orderSchema>> {
    const order = await call(path, orderSchema);
    const [{ custom_id, payee }] = order.purchase_units;
    if (custom_id === reference && payee?.merchant_id === config.merchantId) return order;
    throw new Error('PayPal answered about another payment or merchant');
  }

  async function capture(path: string, reference: string): Promise<Standing> {
    try {
      return standingOf(await call(`${path}/capture`, orderSchema, { body: '{}', requestId: `${reference}-capture` }));
    } catch (error) {
      if (refusedWith(error, 'ORDER_ALREADY_CAPTURED')) return standingOf(await readOrder(path, reference));
      if (refusedWith(error, ...DECLINED)) return { state: 'waiting', declined: true };
      if (refusedWith(error, ...APPROVE_AGAIN)) return { state: 'waiting' };
      throw error;
    }
  }

  async function isGenuine({ headers, body }: Notification): Promise<boolean> {
    const fields = SIGNATURE_FIELDS.map((name) => [name, headers[`paypal-${name.replace('_', '-')}`]] as const);
    const event = body.toString();
    // PayPal wants the event untouched, so it is spliced in; being one JSON value, it cannot add fields beside itself.
    if (fields.some(([, value]) => !value) || jsonOf(event) === undefined) return false;
    const signature = JSON.stringify({ ...Object.fromEntries(fields), webhook_id: config.webhookId });
    const question = { body: `${signature.slice(0, -1)},"webhook_event":${event}}` };
    try {
      const verdict = await call('/v1/notifications/verify-webhook-signature', verdictSchema, question);
      return verdict.verification_status === 'SUCCESS';
    } catch (error) {
      if (error instanceof Refusal && error.status === 400) return false;
      throw error;
    }
  }

  return {
    acknowledgement: '',

    async start({ reference, amount, currency, subject, returnUrl }) {
      const unit = {
        custom_id: reference,
        invoice_id: reference,
        description: cleanSubject(subject, MAX_SUBJECT),
        amount: { currency_code: currency, value: toDecimal(amount) },
        payee: { merchant_id: config.merchantId },
      };
      const experience_context = {
        return_url: returnUrl,
        cancel_url: returnUrl,
        user_action: 'PAY_NOW',
        shipping_preference: 'NO_SHIPPING',
      };
      const order = { intent: 'CAPTURE', purchase_units: [unit], payment_source: { paypal: { experience_context } } };
      try {
        const post = { body: JSON.stringify(order), requestId: reference };
        const { id, links } = await call('/v2/checkout/orders', createdSchema, post);
        const page = links.find(({ rel }) => rel === 'payer-action' || rel === 'approve');
        return { url: readAnswer(PAYPAL, pageSchema, page?.href), providerId: id };
      } catch (error) {
        throw refusedWith(error, ...BAD_AMOUNT) ? new AppError('feeNotSupported') : error;
      }
    },

    async query({ reference, providerId }, { mayCapture }) {
      if (providerId === null) return { state: 'waiting' };
      const path = `/v2/checkout/orders/${encodeURIComponent(providerId)}`;
      try {
        const order = await readOrder(path, reference);
        return order.status === 'APPROVED' && mayCapture ? await capture(path, reference) : standingOf(order);
      } catch (error) {
        if (refusedWith(error, ...NEVER_PAYABLE)) return { state: 'closed' };
        throw error;
      }
    },

    // PayPal has no such call. An order that is never captured lapses.
    close: () => Promise.resolve(),

    async refund({ receipt, amount, refundNo }) {
      const body = JSON.stringify({ amount: { currency_code: receipt.currency, value: toDecimal(amount) } });
      const path = `/v2/payments/captures/${encodeURIComponent(receipt.transactionId)}/refund`;
      try {
        return REFUND_OUTCOMES[(await call(path, refundSchema, { body, requestId: refundNo })).status];
      } catch (error) {
        if (refusedWith(error, 'CAPTURE_FULLY_REFUNDED')) return 'done';
        if (error instanceof Refusal && error.status === 422) return 'failed';
        throw error;
      }
    },

    returnsOf: (payment) => returnsOf(call, payment),

    inspect: (notifyUrl) => inspect(call, config.webhookId, notifyUrl),

    async readNotification(notification) {
      if (!(await isGenuine(notification))) throw new ForgedNotification('PayPal did not send this notification');
      const { event_type, resource } = readAnswer(PAYPAL, eventSchema, jsonOf(notification.body.toString()));
      const returned = returnNewsOf(event_type, resource);
      if (returned) return returned;
      const { custom_id, payee } = resource.purchase_units?.[0] ?? resource;
      if (payee?.merchant_id === undefined || !newsOf(custom_id)) return newsOf(custom_id);
      if (payee.merchant_id !== config.merchantId) throw new ForgedNotification('PayPal names another merchant');
      const taken = event_type === 'PAYMENT.CAPTURE.COMPLETED' && readAnswer(PAYPAL, captureSchema, resource);
      return newsOf(custom_id, taken && taken.status === 'COMPLETED' ? receiptOf(taken) : undefined);
    },
  };
}

export const paypal: PaymentProvider<PayPalConfig> = {
  name: PAYPAL,
  by: 'page',
  currencies: ['USD', 'EUR', 'GBP'],
  icon: 'globe',
  prefix: 'PAYPAL_',
  readSettings: (settings) => ({
    url: settings.origin('https://api-m.paypal.com'),
    clientId: settings.required('CLIENT_ID'),
    clientSecret: settings.required('CLIENT_SECRET'),
    merchantId: settings.required('MERCHANT_ID'),
    webhookId: settings.required('WEBHOOK_ID'),
  }),
  connect: payPalGateway,
};
