import { z } from 'zod';
import { line } from '../../accounts/auth/index.ts';
import { defineCall } from '../../core/call.ts';
import { translatedSchema } from '../../core/messages.ts';
import { idSchema } from '../../core/paging.ts';
import {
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
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.coupons.office;

export const MAX_CODES_AT_ONCE = 5000;

export const COUPON_TYPE_LABELS = texts.couponTypes;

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
    text(texts.code, { fixed: true }),
    z
      .string('couponCodeFormat')
      .trim()
      .toUpperCase()
      .regex(/^[A-Z\d]{3,30}$/, 'couponCodeFormat'),
  ),
  type: choice(texts.type, COUPON_TYPE_LABELS, { filter: true, fixed: true }),
  currency: optional(choice(texts.currency, CURRENCY_LABELS, { ...term, hint: texts.hints.currency })),
  amount: optional(money(texts.amount, inItsCurrency)),
  threshold: optional(money(texts.threshold, { ...inItsCurrency, detail: true })),
  percent: optional(
    checked(
      count(texts.percent, { fixed: true }),
      z.int('percentRange').min(1, 'percentRange').max(100, 'percentRange'),
    ),
  ),
  productIds: refs(texts.productIds, term),
  circulation: count(texts.circulation),
  receiveUntil: optional(time(texts.receiveUntil, { detail: true })),
  validFrom: optional(time(texts.validFrom, { detail: true })),
  validUntil: time(texts.validUntil),
  exclusive: flag(texts.exclusive, term),
  inCentre: flag(texts.inCentre, { detail: true, filter: true }),
  openReceive: flag(texts.openReceive, { detail: true, initial: true }),
};

export const couponResource = defineResource({
  name: 'coupon',
  path: '/business/coupon/admin',
  permission: 'shop:coupon',
  title: texts.titles.coupon,
  icon: 'tag',
  folder: 'Sales',
  id: 'couponId',
  columns: {
    ...couponForm,
    claimed: integer(texts.claimed, { live: true }),
    used: integer(texts.used, { live: true }),
  },
  form: couponForm,
  can: EVERY_ABILITY,
  actions: {
    openReceive: { ...texts.actions.openReceive, fields: { openReceive: couponForm.openReceive } },
    code: {
      ...texts.actions.code,
      verb: 'add',
      fields: {
        count: checked(
          count(texts.count, { initial: 10 }),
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
  title: texts.titles.couponCode,
  icon: 'key',
  folder: 'Sales',
  id: 'codeId',
  columns: {
    createTime: time(texts.createTime),
    couponId: ref(texts.couponId, { filter: true }),
    code: text(texts.couponCodeCode),
    usedBy: ref(texts.usedBy),
  },
  form: {},
  can: [],
  actions: {},
});
