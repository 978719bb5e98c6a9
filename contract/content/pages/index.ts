import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { translatedSchema, type Translated } from '../../core/messages.ts';
import {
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
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.pages.office;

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
    longText(label, { detail: true, hint: texts.hints.legalText }),
    z
      .string('valueRequired')
      .trim()
      .min(1, 'valueRequired')
      .max(MAX_LEGAL_TEXT, 'valueTooLong')
      .refine((value) => !value.includes('\0'), 'valueInvalid'),
  );

const legalForm = {
  titleEn: text(texts.titleEn),
  titleZh: text(texts.titleZh),
  contentEn: legalText(texts.contentEn),
  contentZh: legalText(texts.contentZh),
};

export const legalResource = defineResource({
  name: 'legal',
  path: '/business/legal/admin',
  permission: 'content:legal',
  title: texts.titles.legal,
  icon: 'take-action',
  folder: 'Content',
  id: 'pageId',
  columns: { ...legalForm, slug: text(texts.slug), updatedAt: time(texts.updatedAt) },
  order: { by: 'pageId', direction: 'asc' },
  form: legalForm,
  can: ['edit'],
  actions: {},
  changes: ['content'],
});

const faqForm = {
  questionEn: text(texts.questionEn),
  questionZh: text(texts.questionZh),
  answerEn: longText(texts.answerEn, { detail: true }),
  answerZh: longText(texts.answerZh, { detail: true }),
  position: optional(integer(texts.position)),
  hidden: flag(texts.hidden),
};

export const faqResource = defineResource({
  name: 'faq',
  path: '/business/faq/admin',
  permission: 'content:faq',
  title: texts.titles.faq,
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
  title: texts.titles.helpTopic,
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
