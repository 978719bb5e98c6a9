import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { translatedSchema, type Translated } from '../../core/messages.ts';
import {
  both,
  checked,
  defineResource,
  EVERY_ABILITY,
  flag,
  integer,
  longText,
  optional,
  text,
  time,
} from '../../platform/kit/index.ts';

/** Each is also its page's path. */
export const LEGAL_PAGES = ['term-of-service', 'privacy-policy', 'cookie-terms-of-use', 'disclaimer'] as const;

const MAX_LEGAL_TEXT = 60_000;

const read = { method: 'GET', access: 'public', reads: ['content'] } as const;

export const pageCalls = {
  readLegalPage: defineCall({
    ...read,
    path: '/business/legal/:slug',
    summary: 'A legal page. It has no time until staff have replaced the text that it came with',
    input: z.object({ slug: z.enum(LEGAL_PAGES) }),
    output: z.object({ title: translatedSchema, content: translatedSchema, updateTime: z.number().nullable() }),
  }),
  helpTopics: defineCall({
    ...read,
    path: '/business/helpTopic/list',
    summary: 'The help topics, with their texts',
    input: z.object({}),
    output: z.array(z.object({ topicId: z.number(), title: translatedSchema, content: translatedSchema })),
  }),
  questions: defineCall({
    ...read,
    path: '/business/faq/list',
    summary: 'The frequently asked questions, with their answers',
    input: z.object({}),
    output: z.array(z.object({ faqId: z.number(), question: translatedSchema, answer: translatedSchema })),
  }),
};

const legalText = (label: Translated) =>
  checked(
    longText(label, {
      detail: true,
      hint: both(
        'Each line is a paragraph. A line that starts with # is a heading.',
        '每行为一段，以 # 开头的行为标题。',
      ),
    }),
    z
      .string('valueRequired')
      .trim()
      .min(1, 'valueRequired')
      .max(MAX_LEGAL_TEXT, 'valueTooLong')
      .refine((value) => !value.includes('\0'), 'valueInvalid'),
  );

const legalForm = {
  titleEn: text(both('English title', '英文标题')),
  titleZh: text(both('Chinese title', '中文标题')),
  contentEn: legalText(both('English text', '英文正文')),
  contentZh: legalText(both('Chinese text', '中文正文')),
};

export const legalResource = defineResource({
  name: 'legal',
  path: '/business/legal/admin',
  permission: 'content:legal',
  title: both('Legal pages', '法律页面'),
  icon: 'take-action',
  folder: 'Content',
  id: 'pageId',
  columns: {
    ...legalForm,
    slug: text(both('Address', '地址')),
    updatedAt: time(both('Text replaced', '正文更新时间')),
  },
  order: { by: 'pageId', direction: 'asc' },
  form: legalForm,
  can: ['edit'],
  actions: {},
  changes: ['content'],
});

const faqForm = {
  questionEn: text(both('English question', '英文问题')),
  questionZh: text(both('Chinese question', '中文问题')),
  answerEn: longText(both('English answer', '英文回答'), { detail: true }),
  answerZh: longText(both('Chinese answer', '中文回答'), { detail: true }),
  position: optional(integer(both('Order', '排序'))),
  hidden: flag(both('Hidden', '隐藏')),
};

export const faqResource = defineResource({
  name: 'faq',
  path: '/business/faq/admin',
  permission: 'content:faq',
  title: both('FAQ', '常见问题'),
  icon: 'help',
  folder: 'Content',
  id: 'faqId',
  columns: faqForm,
  order: { by: 'position', direction: 'asc' },
  form: faqForm,
  can: EVERY_ABILITY,
  actions: {},
  changes: ['content'],
});

const helpTopicForm = { ...legalForm, position: faqForm.position, hidden: faqForm.hidden };

export const helpTopicResource = defineResource({
  name: 'helpTopic',
  path: '/business/helpTopic/admin',
  permission: 'content:helpTopic',
  title: both('Help topics', '帮助主题'),
  icon: 'lifesaver',
  folder: 'Content',
  id: 'topicId',
  columns: helpTopicForm,
  order: { by: 'position', direction: 'asc' },
  form: helpTopicForm,
  can: EVERY_ABILITY,
  actions: {},
  changes: ['content'],
});
