import { z } from 'zod';
import { companySchema, emailSchema, fullNameSchema, languageField, phoneSchema } from '../../accounts/auth/index.ts';
import { defineCall } from '../../core/call.ts';
import { idSchema, pageFields, pageOf } from '../../core/paging.ts';
import {
  both,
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

export const MAX_FEEDBACK_FILES = 5;
export const MAX_FEEDBACK_BYTES = 10_000_000;

const handling = choice(
  both('Status', '状态'),
  { untreated: both('Untreated', '未处理'), processed: both('Processed', '已处理') },
  { filter: true },
);
const content = longText(both('Message', '留言内容'));
const reply = optional(
  longText(both('Reply', '回复'), { detail: true, hint: both('It goes to the sender.', '回复将发送给留言人。') }),
);

export const leaveMessageResource = defineResource({
  name: 'leaveMsg',
  path: '/msg/leaveMsg',
  listPath: 'getLeaveMsg',
  permission: 'service:leaveMsg',
  title: both('Messages left', '留言'),
  icon: 'comment',
  folder: 'Service',
  id: 'id',
  columns: {
    createTime,
    fullName: text(both('From', '留言人')),
    email: text(both('E-mail address', '邮箱')),
    phone: text(both('Phone', '电话'), { detail: true }),
    companyName: text(both('Company', '公司'), { detail: true }),
    content,
    status: handling,
    reply,
  },
  form: {},
  can: ['remove'],
  actions: {
    updateLeaveMsgById: {
      label: both('Answer', '处理'),
      explanation: both(
        'Sets the status of a message, and sends the reply if it is new.',
        '设置留言状态；如有新的回复，将一并发送。',
      ),
      fields: { status: handling, reply },
    },
  },
});

export const FEEDBACK_TYPES = {
  problem: both('Something does not work', '功能故障'),
  data: both('The data is wrong or missing', '数据有误或缺失'),
  idea: both('A suggestion', '功能建议'),
  other: both('Something else', '其他'),
};
export const FEEDBACK_STATUSES = {
  untreated: both('Untreated', '未处理'),
  inProgress: both('In progress', '处理中'),
  processed: both('Processed', '已处理'),
};

const feedbackType = choice(both('Type', '类型'), FEEDBACK_TYPES, { filter: true });
const description = longText(both('Description', '描述'));
const feedbackForm = {
  status: choice(both('Status', '状态'), FEEDBACK_STATUSES, { filter: true }),
  remarks: optional(
    longText(both('Remarks', '备注'), { detail: true, hint: both('The sender sees them.', '提交人可以看到备注。') }),
  ),
};

export const feedbackResource = defineResource({
  name: 'feedback',
  path: '/business/problem-feedback/admin',
  permission: 'service:feedback',
  title: both('Feedback', '问题反馈'),
  icon: 'issue',
  folder: 'Service',
  id: 'id',
  columns: {
    requirementNo: text(both('Number', '需求编号')),
    createTime,
    userId: ref(both('From', '提交人'), { filter: true }),
    type: feedbackType,
    description,
    attachments: files(both('Attachments', '附件'), { computed: true, detail: true }),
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
