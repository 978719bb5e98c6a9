import { z } from 'zod';
import { languageField } from '../../accounts/auth/index.ts';
import { defineCall } from '../../core/call.ts';
import { translatedSchema } from '../../core/messages.ts';
import { idSchema } from '../../core/paging.ts';
import {
  count,
  createTime,
  defineResource,
  EVERY_ABILITY,
  flag,
  integer,
  longText,
  optional,
  picture,
  ref,
  text,
  time,
} from '../../platform/kit/index.ts';
import { contactColumns, contactFields, timeZoneSchema } from './contact.ts';
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.leads.office.activities;

const activityForm = {
  titleEn: text(texts.titleEn),
  titleZh: text(texts.titleZh),
  placeEn: text(texts.placeEn, { detail: true }),
  placeZh: text(texts.placeZh, { detail: true }),
  descriptionEn: longText(texts.descriptionEn, { detail: true }),
  descriptionZh: longText(texts.descriptionZh, { detail: true }),
  pictureId: optional(picture(texts.pictureId, { detail: true })),
  startTime: time(texts.startTime),
  endTime: time(texts.endTime, { detail: true }),
  deadline: time(texts.deadline),
  capacity: optional(count(texts.capacity, { hint: texts.hints.capacity })),
  published: flag(texts.published, { filter: true }),
};

export const activityResource = defineResource({
  name: 'activity',
  path: '/business/activity/admin',
  permission: 'service:activity',
  title: texts.titles.activity,
  icon: 'timeline-events',
  folder: 'Service',
  id: 'aid',
  columns: { ...activityForm, registered: integer(texts.registered, { live: true }) },
  order: { by: 'startTime', direction: 'desc' },
  form: activityForm,
  can: EVERY_ABILITY,
  actions: {},
  changes: ['content'],
});

const designation = optional(text(texts.designation));
const attended = flag(texts.attended, { filter: true });

export const entryBlankResource = defineResource({
  name: 'entryBlank',
  path: '/business/entryBlank/admin',
  permission: 'service:entryBlank',
  title: texts.titles.entryBlank,
  icon: 'form',
  folder: 'Service',
  id: 'id',
  columns: {
    createTime,
    activityId: ref(texts.activityId, { filter: true }),
    ...contactColumns,
    designation,
    attended,
  },
  form: { attended },
  can: ['edit', 'remove'],
  actions: {},
  changes: ['content'],
});

const activitySchema = z.object({
  aid: z.number(),
  title: translatedSchema,
  place: translatedSchema,
  description: translatedSchema,
  /** An address, or empty. */
  picture: z.string(),
  startTime: z.number(),
  endTime: z.number(),
  deadline: z.number(),
  /** `null` where there is no limit. */
  placesLeft: z.number().nullable(),
  state: z.enum(['open', 'full', 'closed', 'over']),
  /** Whether the caller registered while signed in. */
  registered: z.boolean(),
});
export type Activity = z.infer<typeof activitySchema>;

const one = z.object({ aid: idSchema });
const read = { method: 'GET', access: 'public', reads: ['content', 'session'] } as const;
const change = { method: 'POST', output: z.null(), changes: ['content'] } as const;

export const activityCalls = {
  activities: defineCall({
    ...read,
    path: '/business/activity/list',
    summary: 'The activities to come, the next first, and then the last few that are over',
    input: z.object({}),
    output: z.array(activitySchema),
  }),
  activityDetails: defineCall({
    ...read,
    path: '/business/activity/details/:aid',
    summary: 'An activity, with its free places',
    input: one,
    output: activitySchema,
  }),
  activityCalendar: defineCall({
    method: 'GET',
    path: '/business/activity/calendar/:aid',
    summary: 'An activity as an iCalendar file',
    access: 'public',
    input: one.extend(languageField),
    output: z.unknown(),
    transport: 'media',
  }),
  enterActivity: defineCall({
    ...change,
    path: '/business/entryBlank/add',
    summary: 'Takes a place at an activity, once for an e-mail address',
    access: 'public',
    input: one.extend({ ...contactFields, designation: designation.schema, timeZone: timeZoneSchema.default('UTC') }),
  }),
  leaveActivity: defineCall({
    ...change,
    path: '/business/entryBlank/cancel',
    summary: "Frees the caller's place at an activity that has not begun",
    access: 'user',
    input: one,
  }),
};
