import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { pageFields, pageOf } from '../../core/paging.ts';
import {
  both,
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

export const DEMO_MINUTES = 45;

export const DEMO_STATUSES = {
  toBeConfirmed: both('To be confirmed', '待确认'),
  confirmed: both('Confirmed', '已确认'),
  undetermined: both('Not yet determined', '待定'),
  canceled: both('Canceled', '已取消'),
  ended: both('Ended', '已结束'),
};
export type DemoStatus = keyof typeof DEMO_STATUSES;

/** A demo in one of these can still be moved, confirmed or canceled. */
export const OPEN_DEMO: readonly DemoStatus[] = ['toBeConfirmed', 'confirmed', 'undetermined'];
const isOpen = (row: Row): boolean => OPEN_DEMO.some((status) => status === row.status);

const status = choice(both('Status', '状态'), DEMO_STATUSES, { filter: true });
const appointmentTime = time(both('Time', '预约时间'), {
  hint: both('In your own time zone. The customer reads it in theirs.', '按您所在的时区填写，客户将看到其当地时间。'),
});
const designation = text(both('Job title', '职位'), { detail: true });
const description = longText(both('What to show', '演示需求'), { detail: true });
const meetingUrl = optional(
  checked(
    text(both('Meeting link', '会议链接'), { detail: true }),
    z
      .string()
      .trim()
      .max(1000, 'valueTooLong')
      .regex(/^https?:\/\/[^\s\p{Cc}]+$/iu, 'meetingLinkInvalid'),
  ),
);
const remarks = optional(
  longText(both('Remarks', '备注'), { detail: true, hint: both('The customer sees them.', '客户可以看到备注。') }),
);

export const demoResource = defineResource({
  name: 'demo',
  path: '/business/demoApply/admin',
  permission: 'crm:demo',
  title: both('Demos', '演示预约'),
  icon: 'calendar',
  folder: 'Service',
  id: 'id',
  columns: {
    appointmentTime,
    theirTime: text(both("Customer's time", '客户当地时间'), { computed: true }),
    status,
    ...contactColumns,
    designation,
    description,
    timeZone: text(both('Time zone', '时区'), { detail: true }),
    meetingUrl,
    remarks,
    createTime: { ...createTime, detail: true },
  },
  form: {},
  can: ['remove'],
  actions: {
    confirm: {
      label: both('Confirm', '确认'),
      explanation: both('Fixes the time of the demo, and tells the customer.', '确定演示时间并通知客户。'),
      fields: { appointmentTime, meetingUrl, remarks },
      when: isOpen,
    },
    postpone: {
      label: both('Leave the time open', '时间待定'),
      explanation: both('Asks the customer to choose another time.', '请客户另选时间。'),
      fields: { remarks },
      when: (row) => isOpen(row) && row.status !== 'undetermined',
    },
    end: {
      label: both('Mark as ended', '标记为已结束'),
      explanation: both(
        'Closes a demo that has been held. A confirmed one also ends by itself.',
        '结束已举行的演示。已确认的演示到时也会自动结束。',
      ),
      fields: {},
      when: (row) => row.status === 'confirmed',
    },
    cancel: {
      label: both('Cancel the demo', '取消演示'),
      explanation: both('Cancels the demo, and tells the customer.', '取消演示并通知客户。'),
      fields: { remarks },
      danger: true,
      when: isOpen,
    },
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
