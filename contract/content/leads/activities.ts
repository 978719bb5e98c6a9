import { z } from 'zod';
import { languageField } from '../../accounts/auth/index.ts';
import { defineCall } from '../../core/call.ts';
import { translatedSchema } from '../../core/messages.ts';
import { idSchema } from '../../core/paging.ts';
import {
  both,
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

const activityForm = {
  titleEn: text(both('English title', '英文标题')),
  titleZh: text(both('Chinese title', '中文标题')),
  placeEn: text(both('English place', '英文地点'), { detail: true }),
  placeZh: text(both('Chinese place', '中文地点'), { detail: true }),
  descriptionEn: longText(both('English description', '英文介绍'), { detail: true }),
  descriptionZh: longText(both('Chinese description', '中文介绍'), { detail: true }),
  pictureId: optional(picture(both('Picture', '图片'), { detail: true })),
  startTime: time(both('Starts', '开始时间')),
  endTime: time(both('Ends', '结束时间'), { detail: true }),
  deadline: time(both('Registration closes', '报名截止')),
  capacity: optional(count(both('Places', '名额'), { hint: both('Empty for no limit.', '留空表示不限名额。') })),
  published: flag(both('Published', '已发布'), { filter: true }),
};

export const activityResource = defineResource({
  name: 'activity',
  path: '/business/activity/admin',
  permission: 'service:activity',
  title: both('Activities', '活动'),
  icon: 'timeline-events',
  folder: 'Service',
  id: 'aid',
  columns: { ...activityForm, registered: integer(both('Registered', '已报名'), { live: true }) },
  order: { by: 'startTime', direction: 'desc' },
  form: activityForm,
  can: EVERY_ABILITY,
  actions: {},
  changes: ['content'],
});

const designation = optional(text(both('Job title', '职位')));
const attended = flag(both('Attended', '已到场'), { filter: true });

export const entryBlankResource = defineResource({
  name: 'entryBlank',
  path: '/business/entryBlank/admin',
  permission: 'service:entryBlank',
  title: both('Registrations', '活动报名'),
  icon: 'form',
  folder: 'Service',
  id: 'id',
  columns: {
    createTime,
    activityId: ref(both('Activity', '活动'), { filter: true }),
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
