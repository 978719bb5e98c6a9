import { z } from 'zod';
import { companySchema, emailSchema, fullNameSchema, languageField, phoneSchema } from '../../accounts/auth/index.ts';
import { defineCall } from '../../core/call.ts';
import { idSchema, pageFields, pageOf } from '../../core/paging.ts';
import {
  choice,
  createTime,
  defineResource,
  files,
  longText,
  optional,
  ref,
  storedFileSchema,
  text,
} from '../../platform/kit/index.ts';
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.service.office;

export const MAX_FEEDBACK_FILES = 5;
export const MAX_FEEDBACK_BYTES = 10_000_000;

const handling = choice(texts.handling, texts.choices.handling, { filter: true });
const content = longText(texts.content);
const reply = optional(longText(texts.reply, { detail: true, hint: texts.hints.reply }));

export const leaveMessageResource = defineResource({
  name: 'leaveMsg',
  path: '/msg/leaveMsg',
  listPath: 'getLeaveMsg',
  permission: 'service:leaveMsg',
  title: texts.titles.leaveMessage,
  icon: 'comment',
  folder: 'Service',
  id: 'id',
  columns: {
    createTime,
    fullName: text(texts.fullName),
    email: text(texts.email),
    phone: text(texts.phone, { detail: true }),
    companyName: text(texts.companyName, { detail: true }),
    content,
    status: handling,
    reply,
  },
  form: {},
  can: ['remove'],
  actions: { updateLeaveMsgById: { ...texts.actions.updateLeaveMsgById, fields: { status: handling, reply } } },
});

export const FEEDBACK_TYPES = texts.feedbackTypes;
export const FEEDBACK_STATUSES = texts.feedbackStatuses;

const feedbackType = choice(texts.feedbackType, FEEDBACK_TYPES, { filter: true });
const description = longText(texts.description);
const feedbackForm = {
  status: choice(texts.status, FEEDBACK_STATUSES, { filter: true }),
  remarks: optional(longText(texts.remarks, { detail: true, hint: texts.hints.remarks })),
};

export const feedbackResource = defineResource({
  name: 'feedback',
  path: '/business/problem-feedback/admin',
  permission: 'service:feedback',
  title: texts.titles.feedback,
  icon: 'issue',
  folder: 'Service',
  id: 'id',
  columns: {
    requirementNo: text(texts.requirementNo),
    createTime,
    userId: ref(texts.userId, { filter: true }),
    type: feedbackType,
    description,
    attachments: files(texts.attachments, { computed: true, detail: true }),
    ...feedbackForm,
  },
  form: feedbackForm,
  can: ['edit'],
  actions: {},
});

export const ownFeedbackSchema = z.object({
  requirementNo: z.string(),
  type: z.enum(['problem', 'data', 'idea', 'other']),
  description: z.string(),
  attachments: z.array(storedFileSchema),
  status: z.enum(['untreated', 'inProgress', 'processed']),
  remarks: z.string().nullable(),
  createTime: z.number(),
});
export type OwnFeedback = z.infer<typeof ownFeedbackSchema>;

export const serviceCalls = {
  sendLeaveMsg: defineCall({
    method: 'POST',
    path: '/msg/leaveMsg/sendLeaveMsg',
    summary: "Leaves a message for the platform's staff",
    access: 'public',
    input: z.object({
      fullName: fullNameSchema,
      email: emailSchema,
      phone: phoneSchema.optional(),
      companyName: companySchema.optional(),
      content: content.schema,
      agreed: z.boolean('mustAgreeToPrivacy').refine(Boolean, 'mustAgreeToPrivacy'),
      ...languageField,
    }),
    output: z.null(),
  }),
  uploadFeedbackFile: defineCall({
    method: 'POST',
    path: '/file/feedback',
    summary: 'Stores a file of up to 10 MB, for feedback that follows within a day',
    access: 'user',
    input: z.object({}),
    output: z.object({ id: z.string() }),
    transport: 'upload',
  }),
  feedbackFile: defineCall({
    method: 'GET',
    path: '/file/feedback/:id',
    summary: 'An attachment of feedback, for its sender and for staff who read feedback',
    access: 'user',
    input: z.object({ id: z.uuid() }),
    output: z.unknown(),
    transport: 'media',
  }),
  addFeedback: defineCall({
    method: 'POST',
    path: '/business/problem-feedback/add',
    summary: 'Sends feedback, with files that the caller uploaded',
    access: 'user',
    input: z.object({
      type: feedbackType.schema,
      description: description.schema,
      attachments: z.array(z.uuid()).max(MAX_FEEDBACK_FILES, 'tooManyAttachments').default([]),
    }),
    output: z.object({ id: idSchema, requirementNo: z.string() }),
    changes: ['messages'],
  }),
  myFeedback: defineCall({
    method: 'GET',
    path: '/business/problem-feedback/my',
    summary: "The caller's feedback with its status, newest first",
    access: 'user',
    input: z.object(pageFields),
    output: pageOf(ownFeedbackSchema),
    transport: 'spread',
    reads: ['messages'],
  }),
};
