import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { translatedSchema } from '../../core/messages.ts';
import { idSchema } from '../../core/paging.ts';
import { defineResource, flag, integer, ref, text, time } from '../../platform/kit/index.ts';
import { dataItemSchema, marketSchema, MAX_COPIES } from '../orders/index.ts';
import { filterSchema } from '../../trade/query.ts';
import { lockedPeriodSchema } from './locked.ts';
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.purchases.office;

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

const held = { validUntil: time(texts.validUntil), downloadsLeft: integer(texts.downloadsLeft) };

export const entitlementResource = defineResource({
  name: 'entitlement',
  path: '/business/entitlement/admin',
  permission: 'crm:entitlement',
  title: texts.titles.entitlement,
  icon: 'unlock',
  folder: 'Sales',
  id: 'entitlementId',
  columns: {
    userId: ref(texts.userId, { filter: true }),
    productId: ref(texts.productId, { filter: true }),
    line: text(texts.line, { computed: true }),
    enterpriseId: ref(texts.enterpriseId, { detail: true }),
    seats: integer(texts.seats),
    trial: flag(texts.trial, { filter: true, detail: true }),
    recordsLost: flag(texts.recordsLost, { filter: true }),
    validFrom: time(texts.validFrom, { detail: true }),
    ...held,
  },
  form: held,
  can: ['edit'],
  actions: {},
  changes: ['trade'],
});
