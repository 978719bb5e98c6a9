import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { pageFields, pageOf } from '../../core/paging.ts';
import {
  checked,
  choice,
  createTime,
  defineResource,
  longText,
  optional,
  text,
  time,
  type Row,
} from '../../platform/kit/index.ts';
import { contactColumns, contactFields, timeZoneSchema } from './contact.ts';
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.leads.office.demos;

export const DEMO_MINUTES = 45;

export const DEMO_STATUSES = texts.demoStatuses;
export type DemoStatus = keyof typeof DEMO_STATUSES;

/** A demo in one of these can still be moved, confirmed or canceled. */
export const OPEN_DEMO: readonly DemoStatus[] = ['toBeConfirmed', 'confirmed', 'undetermined'];
const isOpen = (row: Row): boolean => OPEN_DEMO.some((status) => status === row.status);

const status = choice(texts.status, DEMO_STATUSES, { filter: true });
const appointmentTime = time(texts.appointmentTime, { hint: texts.hints.appointmentTime });
const designation = text(texts.designation, { detail: true });
const description = longText(texts.description, { detail: true });
const meetingUrl = optional(
  checked(
    text(texts.meetingUrl, { detail: true }),
    z
      .string()
      .trim()
      .max(1000, 'valueTooLong')
      .regex(/^https?:\/\/[^\s\p{Cc}]+$/iu, 'meetingLinkInvalid'),
  ),
);
const remarks = optional(longText(texts.remarks, { detail: true, hint: texts.hints.remarks }));

export const demoResource = defineResource({
  name: 'demo',
  path: '/business/demoApply/admin',
  permission: 'crm:demo',
  title: texts.titles.demo,
  icon: 'calendar',
  folder: 'Service',
  id: 'id',
  columns: {
    appointmentTime,
    theirTime: text(texts.theirTime, { computed: true }),
    status,
    ...contactColumns,
    designation,
    description,
    timeZone: text(texts.timeZone, { detail: true }),
    meetingUrl,
    remarks,
    createTime: { ...createTime, detail: true },
  },
  form: {},
  can: ['remove'],
  actions: {
    confirm: { ...texts.actions.confirm, fields: { appointmentTime, meetingUrl, remarks }, when: isOpen },
    postpone: {
      ...texts.actions.postpone,
      fields: { remarks },
      when: (row) => isOpen(row) && row.status !== 'undetermined',
    },
    end: { ...texts.actions.end, fields: {}, when: (row) => row.status === 'confirmed' },
    cancel: { ...texts.actions.cancel, fields: { remarks }, danger: true, when: isOpen },
  },
  changes: ['messages'],
});

const demoSchema = z.object({
  /** Random. Whoever has it can see and change the booking, so that a visitor can too. */
  reference: z.string(),
  appointmentTime: z.number(),
  timeZone: z.string(),
  status: status.schema,
  companyName: z.string(),
  designation: z.string(),
  description: z.string(),
  meetingUrl: z.string().nullable(),
  remarks: z.string().nullable(),
});
export type Demo = z.infer<typeof demoSchema>;

const booking = z.object({ reference: z.uuid() });
const when = { appointmentTime: appointmentTime.schema, timeZone: timeZoneSchema };
const change = { method: 'POST', access: 'public', output: demoSchema, changes: ['messages'] } as const;

export const demoPath = (reference: string): string => `/schedule?booking=${reference}`;

export const demoCalls = {
  bookDemo: defineCall({
    ...change,
    path: '/business/demoApply/add',
    summary: 'Asks for a demo at an instant, which staff confirm',
    input: z.object({ ...when, ...contactFields, designation: designation.schema, description: description.schema }),
  }),
  moveDemo: defineCall({
    ...change,
    path: '/business/demoApply/reschedule',
    summary: 'Asks for another time, which staff confirm anew',
    input: booking.extend(when),
  }),
  cancelDemo: defineCall({
    ...change,
    path: '/business/demoApply/cancel',
    summary: 'Cancels a demo',
    input: booking,
  }),
  bookedDemo: defineCall({
    method: 'GET',
    path: '/business/demoApply/details/:reference',
    summary: 'A demo, for whoever has its reference',
    access: 'public',
    input: booking,
    output: demoSchema,
    reads: ['messages'],
  }),
  myDemos: defineCall({
    method: 'GET',
    path: '/business/demoApply/my',
    summary: "The caller's demos, the latest first",
    access: 'user',
    input: z.object(pageFields),
    output: pageOf(demoSchema),
    transport: 'spread',
    reads: ['messages'],
  }),
  demoCalendar: defineCall({
    method: 'GET',
    path: '/business/demoApply/calendar/:reference',
    summary: 'A confirmed demo as an iCalendar file',
    access: 'public',
    input: booking,
    output: z.unknown(),
    transport: 'media',
  }),
};
