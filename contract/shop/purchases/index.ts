import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { translatedSchema } from '../../core/messages.ts';
import { idSchema } from '../../core/paging.ts';
import {
  both,
  choice,
  defineResource,
  EVERY_ABILITY,
  flag,
  integer,
  keys,
  ref,
  text,
  time,
} from '../../platform/kit/index.ts';
import { dataItemSchema, marketSchema, MAX_COPIES } from '../orders/index.ts';
import { filterSchema } from '../../trade/query.ts';
import { lockedPeriodSchema } from './locked.ts';

export { lockedIn, type LockedPeriod } from './locked.ts';

export const VALID_MONTHS = 3;

export const purchaseSchema = z.object({
  item: dataItemSchema,
  title: translatedSchema,
  /** 0 is to renew, 1 is valid. */
  status: z.literal([0, 1]),
  trial: z.boolean(),
  seats: z.number(),
  /** The caller has one. A buyer who gave theirs away still sees the line. */
  seated: z.boolean(),
  /** Of an enterprise's running line: its id, who sits, and whether the caller chooses them. */
  sharing: z.object({ lineId: z.number(), holders: z.array(z.string()), mayChoose: z.boolean() }).nullable(),
  /** Some of its records were taken out of the platform, and staff know. */
  recordsLost: z.boolean(),
  /** With every renewal that is paid for. */
  validUntil: z.number(),
  downloadsLeft: z.number(),
  /** Selects its records. */
  filter: filterSchema,
});
export type Purchase = z.infer<typeof purchaseSchema>;

/** Years of a product and market that the caller holds some of, with records that are on sale and not held. */
export const lockedSchema = marketSchema.extend({
  productId: z.number(),
  title: translatedSchema,
  hs: z.array(z.string()),
  years: z.array(z.number()),
  /** Those years, without the parts that are held. */
  periods: z.array(lockedPeriodSchema),
});
export type Locked = z.infer<typeof lockedSchema>;

const ofLine = z.object({ lineId: idSchema });
export const seatsSchema = z.object({
  seats: z.number(),
  /** `elsewhere` holds the same records by another line. */
  members: z.array(z.object({ userId: z.number(), name: z.string(), state: z.enum(['seated', 'elsewhere', 'free']) })),
});
export type Seats = z.infer<typeof seatsSchema>;

export const purchaseCalls = {
  lineSeats: defineCall({
    method: 'GET',
    path: '/business/product/seats',
    summary: 'Who sits on a line whose seats the caller chooses, and who could',
    access: 'user',
    input: ofLine,
    output: seatsSchema,
    reads: ['orders', 'trade'],
  }),
  chooseSeats: defineCall({
    method: 'PUT',
    path: '/business/product/seats',
    summary: 'Gives the seats of a line to these members of its enterprise. Any others stay free',
    access: 'user',
    input: ofLine.extend({ userIds: z.array(idSchema).max(MAX_COPIES) }),
    output: z.null(),
    changes: ['orders', 'trade'],
  }),
  myPurchases: defineCall({
    method: 'GET',
    path: '/business/product/myPurchases',
    summary: 'The lines that the caller holds or held, and the downloads left beyond their own',
    access: 'user',
    input: z.object({}),
    output: z.object({ lines: z.array(purchaseSchema), extraDownloads: z.number() }),
    reads: ['orders', 'trade', 'jobs'],
  }),
  lockedPeriods: defineCall({
    method: 'GET',
    path: '/business/product/lockedPeriods',
    summary: 'The periods beside what the caller holds that are on sale',
    access: 'user',
    input: z.object({}),
    output: z.array(lockedSchema),
    reads: ['trade', 'shop'],
  }),
};

const held = {
  validUntil: time(both('Until', '到期时间')),
  downloadsLeft: integer(both('Downloads left', '剩余下载次数')),
};

export const entitlementResource = defineResource({
  name: 'entitlement',
  path: '/business/entitlement/admin',
  permission: 'crm:entitlement',
  title: both('Purchases', '客户已购数据'),
  icon: 'unlock',
  folder: 'Sales',
  id: 'entitlementId',
  columns: {
    userId: ref(both('Buyer', '购买人'), { filter: true }),
    productId: ref(both('Product', '产品'), { filter: true }),
    line: text(both('Line', '数据范围'), { computed: true }),
    enterpriseId: ref(both('Shared in', '共享企业'), { detail: true }),
    seats: integer(both('Seats', '席位数')),
    trial: flag(both('Trial', '试用'), { filter: true, detail: true }),
    recordsLost: flag(both('Lost records', '记录缺失'), { filter: true }),
    validFrom: time(both('From', '生效时间'), { detail: true }),
    ...held,
  },
  form: held,
  can: ['edit'],
  actions: {},
  changes: ['trade'],
});
