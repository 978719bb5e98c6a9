import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { translatedSchema } from '../../core/messages.ts';
import { unitsPerYuan } from '../../core/exchange.ts';
import {
  both,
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
import { DELIVERIES, METHOD_LABELS, ORDER_STATUSES } from './states.ts';

export const currencyField = choice(both('Currency', '币种'), CURRENCY_LABELS, { initial: 'CNY' });
const inOrderCurrency = { currencyFrom: 'currencyCode' };
const orderColumns = {
  orderNo: text(both('Number', '订单号')),
  createTime,
  userId: ref(both('Customer', '客户'), { filter: true, wraps: true }),
  lines: longText(both('Lines', '商品'), { computed: true, wraps: true, language: 'en' }),
  linesZh: longText(both('Lines', '商品'), { computed: true, wraps: true, language: 'zh' }),
};
const status = choice(both('Status', '状态'), ORDER_STATUSES, { filter: true });
const urgeTime = time(both('Urged', '催单时间'), { detail: true, live: true });

export const orderResource = defineResource({
  name: 'order',
  path: '/business/order/admin',
  permission: 'shop:order',
  title: both('Orders', '订单'),
  icon: 'shopping-cart',
  folder: 'Sales',
  id: 'orderId',
  namedBy: ['orderNo', 'userId', 'total', 'received', 'due'],
  columns: {
    ...orderColumns,
    // The number begins with its day.
    createTime: { ...createTime, detail: true },
    total: money(both('Total', '应付金额'), inOrderCurrency),
    received: money(both('Received', '已收'), inOrderCurrency),
    due: money(both('Due', '待收'), inOrderCurrency),
    discount: money(both('Coupons', '优惠金额'), { ...inOrderCurrency, detail: true }),
    currencyCode: { ...currencyField, detail: true },
    exchangeRate: decimal(both('CNY for 1 unit', '1 单位折合人民币'), { detail: true, reciprocal: true }),
    status,
    deliveryStatus: choice(both('Delivery', '交付状态'), DELIVERIES, { filter: true }),
    payType: choice(both('Paid by', '支付方式'), METHOD_LABELS, { filter: true, detail: true }),
    simulated: flag(both('Simulated money', '模拟付款'), { detail: true }),
    refunded: flag(both('Refunded', '已退款'), { detail: true }),
    payTime: time(both('Paid', '支付时间'), { detail: true }),
    urgeTime,
  },
  form: {},
  can: [],
  actions: {
    createOrderFromCRM: {
      label: both('Order for a customer', '代客下单'),
      explanation: both(
        "Makes an order at the customer's prices, and tells them. They pay it like any other.",
        '按该客户的价格创建订单并通知客户，客户可照常支付。',
      ),
      verb: 'add',
      whole: true,
      fields: {
        userId: ref(both('Customer', '客户')),
        productId: ref(both('Product', '产品')),
        regionId: key(both('Reporting country', '申报国')),
        ieType: choice(both('Flow', '进出口类型'), FLOW_LABELS),
        year: count(both('Year', '年份')),
        freqType: choice(both('Period', '周期'), FREQUENCY_LABELS, { initial: 'year' }),
        part: count(both('Which half, quarter or month', '第几个半年、季度或月'), { initial: 1 }),
        copy: count(both('Seats', '席位数'), { initial: 1 }),
        currencyCode: currencyField,
        renew: flag(both('It renews a line that the customer holds', '为客户已持有的数据续费')),
      },
    },
    confirmPay: {
      label: both('Record a transfer', '确认收款'),
      explanation: both(
        'Records money that came by transfer. The order is delivered once the full amount is in.',
        '登记线下转账的到账金额。款项全部到账后自动交付。',
      ),
      permission: 'finance:payment:add',
      fields: {
        amount: checked(
          money(both('Amount received', '实收金额'), inOrderCurrency),
          z.int('amountRequired').min(1, 'amountNotZero').max(1e12, 'valueTooLarge'),
        ),
        currencyCode: currencyField,
        receivedAt: time(both('Received at', '到账时间')),
        reference: optional(text(both("The bank's reference", '银行流水号'))),
      },
    },
    acceptShort: {
      label: both('Accept as paid', '视为已付清'),
      explanation: both(
        "Lets go of what is still due, such as a bank's fee, and delivers the order.",
        '免除尚欠的金额（如银行手续费），并交付订单。',
      ),
      permission: 'finance:payment:edit',
      fields: {},
      when: (row) => row.status === 'pending' && Number(row.received) > 0,
    },
    deliver: {
      label: both('Deliver now', '立即交付'),
      explanation: both(
        'Starts the term although some of the records are not there.',
        '即使部分记录尚未入库，也立即交付并开始计算有效期。',
      ),
      fields: {},
      when: (row) => row.deliveryStatus === 'inProgress',
    },
    cancel: {
      label: both('Cancel the order', '取消订单'),
      explanation: both('Cancels it and frees its coupons.', '取消订单并释放其优惠券。'),
      danger: true,
      fields: {},
      when: (row) => row.status === 'pending',
    },
  },
});

export const trialResource = defineResource({
  name: 'trial',
  path: '/business/trial/admin',
  permission: 'shop:trial',
  title: both('Trials', '试用申请'),
  icon: 'lab-test',
  folder: 'Sales',
  id: 'orderId',
  columns: {
    ...orderColumns,
    fieldOfWork: text(both('Field of work', '从事领域')),
    status: choice(
      status.label,
      {
        pending: both('Waiting', '待审核'),
        paid: both('Approved', '已通过'),
        canceled: both('Declined or withdrawn', '未通过或已撤回'),
      },
      { filter: true },
    ),
    urgeTime,
  },
  form: {},
  can: [],
  actions: {
    approve: {
      label: both('Approve', '通过'),
      explanation: both(
        'Opens the line for the days of a trial, without downloads.',
        '在试用期内开放该数据，不含下载。',
      ),
      fields: {},
      when: (row) => row.status === 'pending',
    },
    decline: {
      label: both('Decline', '拒绝'),
      explanation: both('Declines it, and tells the applicant.', '拒绝申请并通知申请人。'),
      danger: true,
      fields: {},
      when: (row) => row.status === 'pending',
    },
  },
});

export const EXAMPLE_CNY = 100_000;

const rateForm = {
  currency: choice(
    both('Currency', '币种'),
    { USD: CURRENCY_LABELS.USD, EUR: CURRENCY_LABELS.EUR, GBP: CURRENCY_LABELS.GBP },
    { fixed: true },
  ),
  rate: checked(
    decimal(both('CNY for 1 unit', '1 单位折合人民币'), {
      reciprocal: true,
      hint: both('As banks quote it, such as 7.1 for USD.', '与银行牌价方向一致，例如美元填 7.1。'),
      example({ currency, rate }) {
        const units = unitsPerYuan(Number(rate));
        if (units === undefined || typeof currency !== 'string') return undefined;
        const [cny, price] = [toDecimal(EXAMPLE_CNY), `${toDecimal(convert(EXAMPLE_CNY, units))} ${currency}`];
        return both(`A line of ${cny} CNY will cost ${price}.`, `标价 ${cny} 元的数据将售 ${price}。`);
      },
    }),
    z.number('exchangeRateRequired').positive('exchangeRateRequired'),
  ),
};

export const shopRateResource = defineResource({
  name: 'shopRate',
  path: '/business/currency/admin',
  permission: 'finance:rate',
  title: both('Shop currencies', '商城汇率'),
  icon: 'exchange',
  folder: 'Sales',
  id: 'rateId',
  namedBy: ['currency'],
  columns: {
    ...rateForm,
    example: money(both('A line of 1,000 CNY costs', '标价 1,000 元的售价'), {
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
  orderMinutes: count(both('Minutes to pay', '支付时限（分钟）')),
  offlineDays: count(both('Days for a transfer', '转账时限（天）')),
  trialDays: count(both('Days of a trial', '试用天数')),
  trialRecords: checked(
    integer(both('Records of a trial', '试用可查看的记录数'), {
      hint: both(
        'A trial lists this many. Its figures count them all.',
        '试用仅列出这么多条记录，统计数字仍包含全部记录。',
      ),
    }),
    z.int('wholeNumberRequired').min(0, 'wholeNumberRequired').max(10_000, 'valueTooLarge'),
  ),
  downloadsPerLine: count(both('Downloads with a line', '每项数据的下载次数')),
  downloadPrice: money(both('An extra download', '额外下载单价')),
  cardMinimum: money(both('Least by card', '银行卡最低金额'), {
    hint: both('Converted for other currencies.', '其他币种按汇率折算。'),
  }),
  transferEn: optional(
    longText(both('Where to transfer, in English', '转账信息（英文）'), {
      ...wide,
      hint: both('Transfers are offered once this is filled in.', '填写后才会提供线下转账。'),
    }),
  ),
  transferZh: optional(longText(both('Where to transfer, in Chinese', '转账信息（中文）'), wide)),
  sellerEn: optional(longText(both('The seller on receipts, in English', '收据上的销售方（英文）'), wide)),
  sellerZh: optional(longText(both('The seller on receipts, in Chinese', '收据上的销售方（中文）'), wide)),
};

export const shopSettingsResource = defineResource({
  name: 'shopSettings',
  path: '/business/shopSettings',
  permission: 'finance:settings',
  title: both('Shop settings', '商城设置'),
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
  money: z.array(z.object({ currency: z.string(), received: z.number(), refunded: z.number() })),
  waiting: z.object({
    payments: z.number(),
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
