import { z } from 'zod';
import { line } from '../../accounts/auth/index.ts';
import { defineCall } from '../../core/call.ts';
import { translatedSchema } from '../../core/messages.ts';
import { idSchema } from '../../core/paging.ts';
import {
  both,
  checked,
  choice,
  count,
  defineResource,
  EVERY_ABILITY,
  flag,
  integer,
  money,
  nameFields,
  optional,
  ref,
  refs,
  text,
  time,
} from '../../platform/kit/index.ts';
import { COUPON_TYPES } from '../pricing/index.ts';
import { CURRENCY_LABELS, currencySchema } from '../../core/money.ts';

export const MAX_CODES_AT_ONCE = 5000;

export const COUPON_TYPE_LABELS = {
  fullReduction: both('Amount off from a threshold', '满减券'),
  directReduction: both('Amount off', '直减券'),
  discount: both('Percentage off', '折扣券'),
};

/** By the number that the API uses. */
export const COUPON_STATES = ['notUsed', 'used', 'expired', 'frozen', 'notYetEffective'] as const;
export type CouponState = (typeof COUPON_STATES)[number];

export const couponSchema = z.object({
  couponId: z.number(),
  name: translatedSchema,
  type: z.enum(COUPON_TYPES),
  currency: currencySchema.nullable(),
  amount: z.number().nullable(),
  threshold: z.number().nullable(),
  percent: z.number().nullable(),
  productIds: z.array(z.number()),
  products: z.array(translatedSchema),
  exclusive: z.boolean(),
  validFrom: z.number().nullable(),
  validUntil: z.number(),
});
export type Coupon = z.infer<typeof couponSchema>;

export const heldCouponSchema = couponSchema.extend({ userCouponNo: z.string(), state: z.enum(COUPON_STATES) });
export type HeldCoupon = z.infer<typeof heldCouponSchema>;

const claim = { method: 'POST', access: 'user', output: heldCouponSchema, changes: ['cart'] } as const;

export const couponCalls = {
  couponPool: defineCall({
    method: 'GET',
    path: '/business/coupon/pool',
    summary: 'The coupons of the collection centre',
    access: 'public',
    input: z.object({}),
    output: z.array(
      couponSchema.extend({ left: z.number(), receiveUntil: z.number().nullable(), received: z.boolean() }),
    ),
    reads: ['shop', 'cart'],
  }),
  receiveCoupon: defineCall({
    ...claim,
    path: '/business/coupon/receive',
    summary: 'Takes a coupon from the collection centre',
    input: z.object({ couponId: idSchema }),
  }),
  activateCoupon: defineCall({
    ...claim,
    path: '/business/coupon/activate',
    summary: "Takes a coupon by an activation code, or by the coupon's own code if it is open to all",
    input: z.object({ couponCode: line(1, 60, 'couponCodeWrong') }),
  }),
  myCoupons: defineCall({
    method: 'GET',
    path: '/business/coupon/my',
    summary: "The caller's coupons by status: 0 not used, 1 used, 2 expired, 3 frozen, 4 not yet effective",
    access: 'user',
    input: z.object({
      status: z.coerce
        .number<number>()
        .int()
        .min(0)
        .max(COUPON_STATES.length - 1)
        .default(0),
    }),
    output: z.array(heldCouponSchema),
    reads: ['cart'],
  }),
};

const term = { fixed: true, detail: true } as const;
const inItsCurrency = { currencyFrom: 'currency', fixed: true } as const;
const couponForm = {
  ...nameFields,
  nameZh: { ...nameFields.nameZh, detail: true as const },
  code: checked(
    text(both('Code', '优惠券代码'), { fixed: true }),
    z
      .string('couponCodeFormat')
      .trim()
      .toUpperCase()
      .regex(/^[A-Z\d]{3,30}$/, 'couponCodeFormat'),
  ),
  type: choice(both('Type', '类型'), COUPON_TYPE_LABELS, { filter: true, fixed: true }),
  currency: optional(
    choice(both('Currency', '币种'), CURRENCY_LABELS, {
      ...term,
      hint: both('A percentage without one works in all four.', '折扣券留空则适用于所有币种。'),
    }),
  ),
  amount: optional(money(both('Amount off', '减免金额'), inItsCurrency)),
  threshold: optional(money(both('From', '使用门槛'), { ...inItsCurrency, detail: true })),
  percent: optional(
    checked(
      count(both('Per cent off', '减免百分比'), { fixed: true }),
      z.int('percentRange').min(1, 'percentRange').max(100, 'percentRange'),
    ),
  ),
  productIds: refs(both('Only for products', '适用产品'), term),
  circulation: count(both('Circulation', '发行量')),
  receiveUntil: optional(time(both('Can be collected until', '领取截止'), { detail: true })),
  validFrom: optional(time(both('Valid from', '生效时间'), { detail: true })),
  validUntil: time(both('Valid until', '使用截止')),
  exclusive: flag(both('Cannot be combined', '不可叠加'), term),
  inCentre: flag(both('Shown in the collection centre', '加入领券中心'), { detail: true, filter: true }),
  openReceive: flag(both('Anyone can collect it', '开放领取'), { detail: true, initial: true }),
};

export const couponResource = defineResource({
  name: 'coupon',
  path: '/business/coupon/admin',
  permission: 'shop:coupon',
  title: both('Coupons', '优惠券'),
  icon: 'tag',
  folder: 'Sales',
  id: 'couponId',
  columns: {
    ...couponForm,
    claimed: integer(both('Given out', '已发放'), { live: true }),
    used: integer(both('Used', '已使用'), { live: true }),
  },
  form: couponForm,
  can: EVERY_ABILITY,
  actions: {
    openReceive: {
      label: both('Open or close collecting', '开放或关闭领取'),
      explanation: both(
        'While it is closed, only activation codes give this coupon.',
        '关闭后，仅可通过激活码获得此优惠券。',
      ),
      fields: { openReceive: couponForm.openReceive },
    },
    code: {
      label: both('Make activation codes', '生成激活码'),
      explanation: both(
        'Each works once, and counts against the circulation from now on.',
        '每个激活码仅可使用一次，生成后即计入发行量。',
      ),
      verb: 'add',
      fields: {
        count: checked(
          count(both('How many', '数量'), { initial: 10 }),
          z.int('countRequired').min(1, 'countRequired').max(MAX_CODES_AT_ONCE, 'valueTooLarge'),
        ),
      },
    },
  },
  changes: ['shop'],
});

export const couponCodeResource = defineResource({
  name: 'couponCode',
  path: '/business/coupon/admin/codes',
  permission: 'shop:coupon',
  title: both('Activation codes', '激活码'),
  icon: 'key',
  folder: 'Sales',
  id: 'codeId',
  columns: {
    createTime: time(both('Batch', '批次时间')),
    couponId: ref(both('Coupon', '优惠券'), { filter: true }),
    code: text(both('Code', '激活码')),
    usedBy: ref(both('Used by', '使用人')),
  },
  form: {},
  can: [],
  actions: {},
});
