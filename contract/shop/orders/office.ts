import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { translatedSchema } from '../../core/messages.ts';
import { unitsPerYuan } from '../../core/exchange.ts';
import {
  checked,
  choice,
  count,
  createTime,
  decimal,
  defineResource,
  EVERY_ABILITY,
  flag,
  integer,
  key,
  longText,
  money,
  optional,
  ref,
  text,
  time,
} from '../../platform/kit/index.ts';
import { FLOW_LABELS } from '../../trade/labels.ts';
import { FREQUENCY_LABELS } from './items.ts';
import { convert } from '../pricing/index.ts';
import { CURRENCY_LABELS, payMethodSchema, toDecimal } from '../../core/money.ts';
import { DELIVERIES, ORDER_STATUSES } from './states.ts';
import { fill, TEXTS } from '../../texts/index.ts';

const texts = TEXTS.orders.office;

export const currencyField = choice(texts.currency, CURRENCY_LABELS, { initial: 'CNY' });
const inOrderCurrency = { currencyFrom: 'currencyCode' };
const orderColumns = {
  orderNo: text(texts.orderNo),
  createTime,
  userId: ref(texts.userId, { filter: true, wraps: true }),
  lines: longText(texts.lines, { computed: true, wraps: true, language: 'en' }),
  linesZh: longText(texts.linesZh, { computed: true, wraps: true, language: 'zh' }),
};
const status = choice(texts.status, ORDER_STATUSES, { filter: true });
const urgeTime = time(texts.urgeTime, { detail: true, live: true });

export const orderResource = defineResource({
  name: 'order',
  path: '/business/order/admin',
  permission: 'shop:order',
  title: texts.titles.order,
  icon: 'shopping-cart',
  folder: 'Sales',
  id: 'orderId',
  namedBy: ['orderNo', 'userId', 'total', 'received', 'due'],
  columns: {
    ...orderColumns,
    // The number begins with its day.
    createTime: { ...createTime, detail: true },
    total: money(texts.total, inOrderCurrency),
    received: money(texts.received, inOrderCurrency),
    due: money(texts.due, inOrderCurrency),
    discount: money(texts.discount, { ...inOrderCurrency, detail: true }),
    currencyCode: { ...currencyField, detail: true },
    exchangeRate: decimal(texts.exchangeRate, { detail: true, reciprocal: true }),
    status,
    deliveryStatus: choice(texts.deliveryStatus, DELIVERIES, { filter: true }),
    payType: key(texts.payType, { filter: true, detail: true }),
    simulated: flag(texts.simulated, { detail: true }),
    refunded: flag(texts.refunded, { detail: true }),
    payTime: time(texts.payTime, { detail: true }),
    urgeTime,
  },
  form: {},
  can: [],
  actions: {
    createOrderFromCRM: {
      ...texts.actions.createOrderFromCRM,
      verb: 'add',
      whole: true,
      fields: {
        userId: ref(texts.userId),
        productId: ref(texts.productId),
        regionId: key(texts.regionId),
        ieType: choice(texts.ieType, FLOW_LABELS),
        year: count(texts.year),
        freqType: choice(texts.freqType, FREQUENCY_LABELS, { initial: 'year' }),
        part: count(texts.part, { initial: 1 }),
        copy: count(texts.copy, { initial: 1 }),
        currencyCode: currencyField,
        renew: flag(texts.renew),
      },
    },
    confirmPay: {
      ...texts.actions.confirmPay,
      permission: 'finance:payment:add',
      fields: {
        amount: checked(
          money(texts.amount, inOrderCurrency),
          z.int('amountRequired').min(1, 'amountNotZero').max(1e12, 'valueTooLarge'),
        ),
        currencyCode: currencyField,
        receivedAt: time(texts.receivedAt),
        reference: optional(text(texts.reference)),
      },
    },
    acceptShort: {
      ...texts.actions.acceptShort,
      permission: 'finance:payment:edit',
      fields: {},
      when: (row) => row.status === 'pending' && Number(row.received) > 0,
    },
    deliver: { ...texts.actions.deliver, fields: {}, when: (row) => row.deliveryStatus === 'inProgress' },
    cancel: { ...texts.actions.cancel, danger: true, fields: {}, when: (row) => row.status === 'pending' },
  },
});

export const trialResource = defineResource({
  name: 'trial',
  path: '/business/trial/admin',
  permission: 'shop:trial',
  title: texts.titles.trial,
  icon: 'lab-test',
  folder: 'Sales',
  id: 'orderId',
  columns: {
    ...orderColumns,
    fieldOfWork: text(texts.fieldOfWork),
    status: choice(status.label, texts.choices.trialStatus, { filter: true }),
    urgeTime,
  },
  form: {},
  can: [],
  actions: {
    approve: { ...texts.actions.approve, fields: {}, when: (row) => row.status === 'pending' },
    decline: { ...texts.actions.decline, danger: true, fields: {}, when: (row) => row.status === 'pending' },
  },
});

export const EXAMPLE_CNY = 100_000;

const rateForm = {
  currency: choice(
    texts.currency,
    { USD: CURRENCY_LABELS.USD, EUR: CURRENCY_LABELS.EUR, GBP: CURRENCY_LABELS.GBP },
    { fixed: true },
  ),
  rate: checked(
    decimal(texts.rate, {
      reciprocal: true,
      hint: texts.hints.rate,
      example({ currency, rate }) {
        const units = unitsPerYuan(Number(rate));
        if (units === undefined || typeof currency !== 'string') return undefined;
        const [cny, price] = [toDecimal(EXAMPLE_CNY), `${toDecimal(convert(EXAMPLE_CNY, units))} ${currency}`];
        return fill(texts.rateExample, { cny, price });
      },
    }),
    z.number('exchangeRateRequired').positive('exchangeRateRequired'),
  ),
};

export const shopRateResource = defineResource({
  name: 'shopRate',
  path: '/business/currency/admin',
  permission: 'finance:rate',
  title: texts.titles.shopRate,
  icon: 'exchange',
  folder: 'Sales',
  id: 'rateId',
  namedBy: ['currency'],
  columns: {
    ...rateForm,
    example: money(texts.example, {
      computed: true,
      currencyFrom: 'currency',
    }),
  },
  form: rateForm,
  can: EVERY_ABILITY,
  actions: {},
  changes: ['shop'],
});

const wide = { detail: true } as const;
const settingsForm = {
  orderMinutes: count(texts.orderMinutes),
  offlineDays: count(texts.offlineDays),
  trialDays: count(texts.trialDays),
  trialRecords: checked(
    integer(texts.trialRecords, { hint: texts.hints.trialRecords }),
    z.int('wholeNumberRequired').min(0, 'wholeNumberRequired').max(10_000, 'valueTooLarge'),
  ),
  downloadsPerLine: count(texts.downloadsPerLine),
  downloadPrice: money(texts.downloadPrice),
  cardMinimum: money(texts.cardMinimum, { hint: texts.hints.cardMinimum }),
  transferEn: optional(longText(texts.transferEn, { ...wide, hint: texts.hints.transferEn })),
  transferZh: optional(longText(texts.transferZh, wide)),
  sellerEn: optional(longText(texts.sellerEn, wide)),
  sellerZh: optional(longText(texts.sellerZh, wide)),
};

export const shopSettingsResource = defineResource({
  name: 'shopSettings',
  path: '/business/shopSettings',
  permission: 'finance:settings',
  title: texts.titles.shopSettings,
  icon: 'settings',
  folder: 'Sales',
  id: 'settingsId',
  namedBy: [],
  columns: settingsForm,
  form: settingsForm,
  can: ['edit'],
  actions: {},
  changes: ['shop'],
});

const sold = { orders: z.number(), cny: z.number() };
export const overviewSchema = z.object({
  /** What was kept of paid orders, each in CNY at its own rate. */
  total: z.object(sold),
  byDay: z.array(z.object({ day: z.string(), ...sold })),
  byProduct: z.array(z.object({ title: translatedSchema, ...sold })),
  byMethod: z.array(z.object({ payType: payMethodSchema.nullable(), ...sold })),
  /** Every payment in the span, in its own currency. */
  money: z.array(
    z.object({
      currency: z.string(),
      received: z.number(),
      refunded: z.number(),
      chargedBack: z.number(),
      disputed: z.number(),
    }),
  ),
  waiting: z.object({
    payments: z.number(),
    disputes: z.number(),
    transfers: z.number(),
    deliveries: z.number(),
    trials: z.number(),
    losses: z.number(),
  }),
});
export type Overview = z.infer<typeof overviewSchema>;

export const salesCalls = {
  salesOverview: defineCall({
    method: 'GET',
    path: '/business/order/overview',
    summary: 'Sales of the last days, by UTC day, and what waits for staff',
    access: 'shop:overview:list',
    input: z.object({ days: z.coerce.number<number>().int().min(1).max(366).default(30) }),
    output: overviewSchema,
    reads: ['office'],
  }),
};
