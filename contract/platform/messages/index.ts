import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { translatedSchema } from '../../core/messages.ts';
import { idSchema, pageFields, pageOf } from '../../core/paging.ts';
import { createTime, defineResource, flag, longText, optional, ref, text } from '../kit/index.ts';
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.messages.office;

export const noticeSchema = z.object({
  msgId: z.number(),
  title: translatedSchema,
  content: translatedSchema,
  /** A page of the app, without a locale prefix. */
  link: z.string().nullable(),
  read: z.boolean(),
  createTime: z.number(),
});
export type Notice = z.infer<typeof noticeSchema>;

const change = { method: 'GET', access: 'user', output: z.null(), changes: ['messages'] } as const;
const one = z.object({ msgId: idSchema });

// Each acts on the caller's own messages, whatever its name suggests.
export const messageCalls = {
  getMsgNotification: defineCall({
    method: 'GET',
    path: '/msg/message/getMsgNotification',
    summary: "The caller's messages, newest first",
    access: 'user',
    input: z.object({ ...pageFields, only: z.literal('unread').optional() }),
    output: pageOf(noticeSchema),
    transport: 'spread',
    reads: ['messages'],
  }),
  unreadMsgCount: defineCall({
    method: 'GET',
    path: '/msg/message/unreadMsgCount',
    summary: "How many of the caller's messages are unread",
    access: 'user',
    input: z.object({}),
    output: z.number(),
    reads: ['messages'],
  }),
  changeStateByMsgId: defineCall({
    ...change,
    path: '/msg/message/changeStateByMsgId',
    summary: 'Marks a message as read',
    input: one,
  }),
  updateStateByUserId: defineCall({
    ...change,
    path: '/msg/message/updateStateByUserId',
    summary: "Marks all of the caller's messages as read",
    input: z.object({}),
  }),
  deleteMsgById: defineCall({
    ...change,
    path: '/msg/message/deleteMsgById',
    summary: 'Deletes a message',
    input: one,
  }),
  deleteAllMsgByUserId: defineCall({
    ...change,
    path: '/msg/message/deleteAllMsgByUserId',
    summary: "Deletes all of the caller's messages",
    input: z.object({}),
  }),
};

const wording = {
  titleEn: text(texts.titleEn),
  titleZh: text(texts.titleZh),
  contentEn: longText(texts.contentEn, { detail: true }),
  contentZh: longText(texts.contentZh, { detail: true }),
};

export const noticeResource = defineResource({
  name: 'notice',
  path: '/msg/message/admin',
  permission: 'service:notice',
  title: texts.titles.notice,
  icon: 'notifications',
  folder: 'Service',
  id: 'msgId',
  columns: {
    createTime,
    userId: ref(texts.userId, { filter: true }),
    ...wording,
    read: flag(texts.read, { filter: true, live: true }),
  },
  form: {},
  can: ['remove'],
  actions: {
    send: {
      ...texts.actions.send,
      verb: 'add',
      whole: true,
      fields: { userId: optional(ref(texts.userId)), everyone: flag(texts.everyone), ...wording },
    },
  },
  changes: ['messages'],
});
