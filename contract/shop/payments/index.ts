import { z } from 'zod';
import { languageField } from '../../accounts/auth/index.ts';
import { defineCall } from '../../core/call.ts';
import {
  both,
  checked,
  choice,
  defineResource,
  flag,
  money,
  optional,
  ref,
  text,
  time,
} from '../../platform/kit/index.ts';
import { currencySchema, ONLINE_METHODS } from '../../core/money.ts';
import { METHOD_LABELS, orderNoSchema, orderSchema, payOptionSchema } from '../orders/index.ts';

/** Where a provider's own page sends the payer. The return proves nothing: the page asks the server. */
export const PAY_RESULT_PAGE = '/product/ProductPayResult';

export const PAYMENT_STATUSES = {
  applied: both('Applied', '已入账'),
  attention: both('Needs attention', '待处理'),
  kept: both('Kept', '已保留'),
  refunding: both('Being refunded', '退款中'),
  refunded: both('Refunded', '已退款'),
  void: both('Void: simulated', '已作废（模拟）'),
};
export type PaymentStatus = keyof typeof PAYMENT_STATUSES;

export const PAYMENT_REASONS = {
  canceled: both('The order was canceled', '订单已取消'),
  paidBefore: both('The order was paid already', '订单已支付'),
  wrongAmount: both('Another amount or currency', '金额或币种不符'),
  excess: both('More than was due', '超出应付金额'),
  orderRefunded: both('The order was refunded', '订单已退款'),
  unknown: both('No order is known', '找不到对应订单'),
  refundFailed: both('The refund failed', '退款失败'),
};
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
    input: orderNoSchema.extend({ payType: z.enum(['alipay', 'wechat']), ...languageField }),
    output: attemptSchema,
  }),
  getPayLink: defineCall({
    ...paying,
    path: '/business/order/getPayLink',
    summary: "The provider's page that pays an order",
    input: orderNoSchema.extend({ payType: z.enum(['paypal', 'card']), ...languageField }),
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
    input: z.object({ payType: z.enum(ONLINE_METHODS) }),
    output: z.unknown(),
    transport: 'hook',
    fromOutside: true,
  }),
};

export const paymentResource = defineResource({
  name: 'payment',
  path: '/business/pay/admin',
  permission: 'finance:payment',
  title: both('Payments', '收款记录'),
  icon: 'bank-account',
  folder: 'Sales',
  id: 'paymentId',
  namedBy: ['orderNo', 'userId', 'payType', 'amount', 'refunded', 'due'],
  columns: {
    receivedAt: time(both('Received', '到账时间'), { wraps: true }),
    orderNo: text(both('Order', '订单号')),
    userId: ref(both('Customer', '客户'), { filter: true, wraps: true }),
    payType: choice(both('Through', '支付方式'), METHOD_LABELS, { filter: true }),
    amount: money(both('Amount', '金额'), { currencyFrom: 'currency' }),
    refunded: money(both('Refunded', '已退'), { currencyFrom: 'currency' }),
    due: money(both('Order lacks', '订单待收'), { currencyFrom: 'orderCurrency', detail: true }),
    currency: text(both('Currency', '币种'), { detail: true }),
    orderCurrency: text(both("The order's currency", '订单币种'), { detail: true }),
    simulated: flag(both('Simulated money', '模拟付款'), { detail: true }),
    status: choice(both('Status', '状态'), PAYMENT_STATUSES, { filter: true }),
    reason: choice(both('Why', '原因'), PAYMENT_REASONS, { wraps: true }),
    transactionId: text(both("The provider's id", '支付流水号'), { detail: true }),
  },
  form: {},
  can: [],
  actions: {
    accept: {
      label: both('Accept', '接受'),
      explanation: both(
        'Keeps the money. If its order is not paid, this pays and delivers it, whatever the amount. A refunded order needs the full amount.',
        '保留此款项。若订单尚未支付，无论金额多少，均视为已支付并交付。已退款的订单须为全额。',
      ),
      fields: {},
      when: (row) => row.status === 'attention' || (row.status === 'applied' && row.due !== null),
    },
    refund: {
      label: both('Refund', '退款'),
      explanation: both(
        'Refunding all of it ends what it bought, and returns its coupons. After a part, the purchase stays. A transfer you must send back yourself.',
        '全额退款将终止所购内容并退还优惠券；部分退款后所购内容继续有效。线下转账需由您自行退回。',
      ),
      verb: 'refund',
      danger: true,
      fields: {
        amount: optional(
          checked(
            money(both('Amount to refund', '退款金额'), {
              currencyFrom: 'currency',
              blank: true,
              hint: both('Leave it empty to refund all that is left.', '留空则退还全部剩余金额。'),
            }),
            z.int('amountRequired').min(1, 'amountRequired').max(1e12, 'valueTooLarge'),
          ),
        ),
      },
      when: (row) => row.status !== 'refunded' && row.status !== 'void',
    },
  },
});
