import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { idSchema, pageFields, pageOf } from '../../core/paging.ts';
import { noticeSchema } from '../../platform/messages/index.ts';
import { querySchema } from '../../trade/query.ts';
import { addressSchema, change, nameSchema, read } from '../boards/index.ts';

/** Suppliers are the exporters in the watched records, and customers the importers. */
export const WATCH_EVENTS = ['newSupplier', 'lostSupplier', 'newCustomer', 'lostCustomer', 'priceMove'] as const;
export type WatchEvent = (typeof WATCH_EVENTS)[number];

/** The records that are watched. The filter's dates are ignored, since news comes in later periods. */
export const watchedSchema = querySchema.pick({ filter: true, priceBasis: true, currency: true });
export type Watched = z.output<typeof watchedSchema>;

export const watchRulesSchema = z.object({
  events: z.array(z.enum(WATCH_EVENTS)).min(1, 'watchEventRequired').max(WATCH_EVENTS.length),
  /** Per cent, up or down. */
  threshold: z.number('thresholdInvalid').positive('thresholdInvalid').max(1000, 'thresholdInvalid').default(10),
  /** A company is lost after this many whole months without a record. */
  quietMonths: z.int('quietMonthsInvalid').min(1, 'quietMonthsInvalid').max(24, 'quietMonthsInvalid').default(3),
  mail: z.boolean().default(false),
});
export type WatchRules = z.output<typeof watchRulesSchema>;

export const watchFormSchema = watchRulesSchema.extend({ name: nameSchema });

const watchSchema = watchFormSchema.extend({ watchId: z.number(), path: z.string(), ...watchedSchema.shape });
export type Watch = z.output<typeof watchSchema>;

const ofWatch = z.object({ watchId: idSchema });

export const alertCalls = {
  watches: defineCall({
    ...read,
    path: '/business/watch/list',
    summary: 'What the caller watches, and whether alerts can reach them by mail',
    input: z.object({}),
    output: z.object({ canMail: z.boolean(), rows: z.array(watchSchema) }),
    reads: ['boards', 'session'],
  }),
  addWatch: defineCall({
    ...change,
    path: '/business/watch/add',
    summary: 'Watches records for what later imports bring. An alert links to `path`',
    input: watchFormSchema.extend({ path: addressSchema, ...watchedSchema.shape }),
    output: ofWatch,
  }),
  editWatch: defineCall({
    ...change,
    path: '/business/watch/edit',
    summary: "Replaces a watch's name and rules, for later imports",
    input: watchFormSchema.extend(ofWatch.shape),
  }),
  removeWatch: defineCall({
    ...change,
    path: '/business/watch/remove',
    summary: 'Ends a watch. Its alerts stay',
    input: ofWatch,
  }),
  alerts: defineCall({
    ...read,
    path: '/business/watch/alerts',
    summary: "Those of the caller's messages that are alerts, the newest first",
    input: z.object(pageFields),
    output: pageOf(noticeSchema),
    transport: 'spread',
    reads: ['messages'],
  }),
  announceAlerts: defineCall({
    method: 'POST',
    path: '/business/watch/announce',
    summary: 'Hands out each unread alert once, for a desktop notification',
    access: 'user',
    input: z.object({}),
    output: z.array(noticeSchema),
  }),
};
