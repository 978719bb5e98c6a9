import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { localeSchema, messageSchema, translatedSchema } from '../../core/messages.ts';
import { idSchema, pageFields, pageOf } from '../../core/paging.ts';
import type { Resource } from '../../platform/kit/index.ts';
import { listingQuery, listingSchema } from '../../shop/products/listing.ts';
import { webinarResource } from './office.ts';

export { webinarResource };
export const webinarResources: Resource[] = [webinarResource];

export const WEBINAR_STATES = ['upcoming', 'live', 'replay'] as const;
export type WebinarState = (typeof WEBINAR_STATES)[number];

export const MAX_WEBINAR_FILE_BYTES = { video: 4_000_000_000, attachment: 100_000_000 };

const cardSchema = listingSchema.extend({
  webinarId: z.number(),
  title: translatedSchema,
  description: translatedSchema,
  speaker: translatedSchema,
  industry: translatedSchema.nullable(),
  meetingTime: z.number(),
  endTime: z.number(),
  state: z.enum(WEBINAR_STATES),
  held: z.boolean(),
});
export type WebinarCard = z.infer<typeof cardSchema>;

const fileSchema = z.object({ id: z.string(), name: z.string(), bytes: z.number(), url: z.string() });

const detailsSchema = cardSchema.extend({
  /** The caller holds it, or is staff. Only then do its files' addresses answer. */
  unlocked: z.boolean(),
  joinUrl: z.string().nullable(),
  video: fileSchema.nullable(),
  attachments: z.array(fileSchema),
  /** Why it cannot be bought. */
  fault: messageSchema.nullable(),
});
export type WebinarDetails = z.infer<typeof detailsSchema>;

const browse = { method: 'GET', access: 'public', reads: ['content', 'shop', 'session'] } as const;
const staff = { access: 'content:webinar:edit', changes: ['content'] } as const;
const ofWebinar = z.object({ webinarId: idSchema });
const priced = ofWebinar.extend({ currencyCode: listingQuery.currencyCode });
const ofFile = z.object({ id: z.uuid() });
const list = {
  input: z.object({
    ...pageFields,
    ...listingQuery,
    state: z.enum(WEBINAR_STATES).optional(),
    industryId: idSchema.optional(),
  }),
  output: pageOf(cardSchema),
  transport: 'spread',
} as const;

export const webinarCalls = {
  webinars: defineCall({
    ...browse,
    ...list,
    path: '/business/webinar/inSale',
    summary: 'The webinars on sale: the next to be held first, then the newest replays',
  }),
  myWebinars: defineCall({
    ...browse,
    ...list,
    path: '/business/webinar/myList',
    summary: 'The webinars that the caller holds, delisted ones too',
    access: 'user',
  }),
  webinarDashboard: defineCall({
    ...browse,
    path: '/business/webinar/dashboard',
    summary: 'How many webinars on sale are in each state, and their industries',
    input: z.object({}),
    output: z.object({
      counts: z.record(z.enum(WEBINAR_STATES), z.number()),
      industries: z.array(z.object({ id: z.number(), name: translatedSchema })),
    }),
  }),
  webinarDetails: defineCall({
    ...browse,
    path: '/business/webinar/details/:webinarId',
    summary: 'A webinar. The address of its meeting is for those who hold it',
    input: priced,
    output: detailsSchema,
  }),
  webinarUnlockPrice: defineCall({
    ...browse,
    path: '/business/webinar/unlockPrice',
    summary: 'What the caller would pay now: for a seat, or after the end for the replay',
    input: priced,
    output: listingSchema.pick({ currencyCode: true, listPrice: true, price: true }),
  }),
  webinarCalendar: defineCall({
    method: 'GET',
    path: '/file/webinarCalendar/:webinarId',
    summary: 'A webinar as a calendar file',
    access: 'public',
    input: ofWebinar.extend({ locale: localeSchema.default('en') }),
    output: z.unknown(),
    transport: 'media',
  }),
  webinarFile: defineCall({
    method: 'GET',
    path: '/file/webinar/:id',
    summary: 'The replay or an attachment of a webinar that the caller holds. It takes `Range`',
    access: 'user',
    input: ofFile,
    output: z.unknown(),
    transport: 'media',
  }),
  uploadWebinarFile: defineCall({
    ...staff,
    method: 'POST',
    path: '/file/webinar',
    summary: 'Adds an attachment of up to 100 MB, or sets the replay: MP4 or WebM of up to 4 GB',
    input: ofWebinar.extend({ kind: z.enum(['video', 'attachment']) }),
    output: z.object({ id: z.string() }),
    transport: 'upload',
  }),
  removeWebinarFile: defineCall({
    ...staff,
    method: 'DELETE',
    path: '/file/webinar/:id',
    summary: 'Takes a file out of its webinar',
    input: ofFile,
    output: z.null(),
  }),
};
