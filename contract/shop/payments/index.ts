import { z } from 'zod';
import { languageField } from '../../accounts/auth/index.ts';
import { defineCall } from '../../core/call.ts';
import {
  checked,
  choice,
  defineResource,
  flag,
  key,
  money,
  optional,
  ref,
  text,
  time,
} from '../../platform/kit/index.ts';
import { currencySchema, payMethodSchema } from '../../core/money.ts';
import { orderNoSchema, orderSchema, payOptionSchema } from '../orders/index.ts';
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.payments.office;

/** Where a provider's own page sends the payer. The return proves nothing: the page asks the server. */
export const PAY_RESULT_PAGE = '/product/ProductPayResult';

export const PAYMENT_STATUSES = texts.paymentStatuses;
/** As it is stored. The other two are read off its amounts. */
export type PaymentStatus = Exclude<keyof typeof PAYMENT_STATUSES, 'disputed' | 'chargedBack'>;

export const PAYMENT_REASONS = texts.paymentReasons;
export type PaymentReason = keyof typeof PAYMENT_REASONS;

const paying = { method: 'POST', access: 'user', changes: ['orders'] } as const;
const attemptSchema = z.object({ url: z.string(), returnUrl: z.string(), secondsLeft: z.number() });
export type PayAttempt = z.infer<typeof attemptSchema>;
const checking = { access: 'user', input: orderNoSchema, output: orderSchema } as const;

export const paymentCalls = {
  payTypes: defineCall({
    method: 'GET',
    path: '/business/pay/payTypes',
    summary: 'The ways to pay in a currency',
    access: 'public',
    input: z.object({ currencyCode: currencySchema.default('CNY') }),
    output: z.array(payOptionSchema),
    reads: ['shop'],
  }),
  createNative: defineCall({
    ...paying,
    path: '/business/pay/createNative',
    summary: 'The text of a QR code that pays an order. Once it has run out, asking again gives a new one',
    input: orderNoSchema.extend({ payType: payMethodSchema, ...languageField }),
    output: attemptSchema,
  }),
  getPayLink: defineCall({
    ...paying,
    path: '/business/order/getPayLink',
    summary: "The provider's page that pays an order",
    input: orderNoSchema.extend({ payType: payMethodSchema, ...languageField }),
    output: attemptSchema,
  }),
  payOffline: defineCall({
    ...paying,
    path: '/business/pay/offline',
    summary: 'Keeps an order open for the days that a transfer takes',
    input: orderNoSchema,
    output: z.null(),
  }),
  checkPayState: defineCall({
    ...checking,
    method: 'GET',
    path: '/business/order/checkPayStateByOrderNo',
    summary: 'Asks the providers about an order, and gives it as it then stands',
  }),
  capturePayPal: defineCall({
    ...checking,
    method: 'POST',
    path: '/business/pay/capturePayPal',
    summary: 'As `checkPayStateByOrderNo`, which also takes a payment that the buyer approved',
    output: orderSchema.extend({
      /** Every provider has just said that it holds no money for the order, as after the payer declined. */
      nothingPaid: z.boolean(),
    }),
  }),
  payNotify: defineCall({
    method: 'POST',
    path: '/business/pay/notify/:payType',
    summary: "A provider's signed notification",
    access: 'public',
    input: z.object({ payType: payMethodSchema }),
    output: z.unknown(),
    transport: 'hook',
    fromOutside: true,
  }),
};

const someMoney = z.int('amountRequired').min(1, 'amountRequired').max(1e12, 'valueTooLarge');

export const paymentResource = defineResource({
  name: 'payment',
  path: '/business/pay/admin',
  permission: 'finance:payment',
  title: texts.titles.payment,
  icon: 'bank-account',
  folder: 'Sales',
  id: 'paymentId',
  namedBy: ['orderNo', 'userId', 'payType', 'amount', 'refunded', 'due'],
  columns: {
    receivedAt: time(texts.receivedAt, { wraps: true }),
    orderNo: text(texts.orderNo),
    userId: ref(texts.userId, { filter: true, wraps: true }),
    payType: key(texts.payType, { filter: true }),
    amount: money(texts.amount, { currencyFrom: 'currency' }),
    refunded: money(texts.refunded, { currencyFrom: 'currency' }),
    chargedBack: money(texts.chargedBack, { currencyFrom: 'currency' }),
    disputed: money(texts.disputed, { currencyFrom: 'currency', detail: true }),
    due: money(texts.due, { currencyFrom: 'orderCurrency', detail: true }),
    currency: text(texts.currency, { detail: true }),
    orderCurrency: text(texts.orderCurrency, { detail: true }),
    simulated: flag(texts.simulated, { detail: true }),
    status: choice(texts.status, PAYMENT_STATUSES, { filter: true }),
    reason: choice(texts.reason, PAYMENT_REASONS, { wraps: true }),
    transactionId: text(texts.transactionId, { detail: true }),
    reviewedAt: time(texts.reviewedAt, { detail: true, live: true }),
  },
  form: {},
  can: [],
  actions: {
    accept: {
      ...texts.actions.accept,
      fields: {},
      when: (row) => row.status === 'attention' || (row.status === 'applied' && row.due !== null),
    },
    refund: {
      ...texts.actions.refund,
      verb: 'refund',
      danger: true,
      fields: {
        amount: optional(
          checked(
            money(texts.refundAmount, { currencyFrom: 'currency', blank: true, hint: texts.hints.amount }),
            someMoney,
          ),
        ),
      },
      when: (row) => ['applied', 'attention', 'kept', 'refunding'].some((status) => status === row.status),
    },
    recordRefund: {
      ...texts.actions.recordRefund,
      verb: 'refund',
      danger: true,
      fields: { amount: checked(money(texts.refundedAmount, { currencyFrom: 'currency', blank: true }), someMoney) },
      when: (row) => row.status === 'attention' && row.reason === 'returned',
    },
  },
});
