import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { idSchema } from '../../core/paging.ts';
import {
  choice,
  defineResource,
  EVERY_ABILITY,
  flag,
  integer,
  labelsSchema,
  longText,
  optional,
  ref,
  refs,
  text,
  time,
  type Row,
} from '../../platform/kit/index.ts';
import { richTextSchema, type RichText } from './rich-text.ts';
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.news.office;

export const NEWS_KINDS = texts.newsKinds;
export const NEWS_LEVELS = texts.newsLevels;
export const NEWS_STATUSES = texts.newsStatuses;
export const newsKindSchema = z.enum(['trade', 'company']);
export const newsLevelSchema = z.enum(['public', 'user', 'member']);
export const newsStatusSchema = z.enum(['draft', 'pendingQc', 'published']);
export type NewsLevel = z.infer<typeof newsLevelSchema>;
export type NewsStatus = z.infer<typeof newsStatusSchema>;

const list = { folder: 'Content', changes: ['content'] } as const;
const names = { nameEn: text(texts.nameEn), nameZh: text(texts.nameZh) };
const position = optional(integer(texts.position, { hint: texts.hints.position }));
const labelId = optional(ref(texts.labelId));
const is = (status: NewsStatus) => (row: Row) => row.status === status;

export const newsResource = defineResource({
  ...list,
  name: 'news',
  path: '/business/news/admin',
  permission: 'content:news',
  title: texts.titles.news,
  icon: 'document',
  id: 'newsId',
  columns: {
    titleEn: text(texts.titleEn),
    titleZh: text(texts.titleZh),
    status: choice(texts.status, NEWS_STATUSES, { filter: true }),
    online: flag(texts.online, { filter: true }),
    level: choice(texts.level, NEWS_LEVELS, { filter: true }),
    kind: choice(texts.kind, NEWS_KINDS, { filter: true, detail: true }),
    topicId: ref(texts.topicId, { filter: true, detail: true }),
    industryId: ref(texts.industryId, { detail: true }),
    productIds: refs(texts.productIds, { detail: true, computed: true }),
    labelId,
    position,
    releaseTime: time(texts.releaseTime),
    readCount: integer(texts.readCount, { live: true }),
    revision: integer(texts.revision, { detail: true }),
    updateTime: time(texts.updateTime, { detail: true }),
  },
  form: {},
  can: ['remove'],
  actions: {
    submit: { ...texts.actions.submit, fields: {}, when: is('draft') },
    publish: { ...texts.actions.publish, verb: 'publish', fields: {}, when: is('pendingQc') },
    reject: {
      ...texts.actions.reject,
      verb: 'publish',
      fields: { remarks: longText(texts.remarks) },
      when: is('pendingQc'),
    },
    withdraw: { ...texts.actions.withdraw, verb: 'publish', fields: {}, when: (row) => row.online === true },
    discard: {
      ...texts.actions.discard,
      fields: {},
      danger: true,
      when: (row) => row.online === true && row.status !== 'published',
    },
    label: { ...texts.actions.label, fields: { labelId } },
    sort: { ...texts.actions.sort, fields: { position } },
  },
});

const topicForm = { ...names, position };
export const newsTopicResource = defineResource({
  ...list,
  name: 'newsTopic',
  path: '/business/news/topic/admin',
  permission: 'content:topic',
  title: texts.titles.newsTopic,
  icon: 'bookmark',
  id: 'topicId',
  columns: topicForm,
  order: { by: 'position', direction: 'asc' },
  form: topicForm,
  can: EVERY_ABILITY,
  actions: {},
});

export const newsLabelResource = defineResource({
  ...list,
  name: 'newsLabel',
  path: '/business/news/label/admin',
  permission: 'content:label',
  title: texts.titles.newsLabel,
  icon: 'tag',
  id: 'labelId',
  columns: names,
  form: names,
  can: EVERY_ABILITY,
  actions: {},
});

const line = (max: number) =>
  z
    .string()
    .trim()
    .max(max, 'valueTooLong')
    .refine((value) => !value.includes('\0'), 'valueInvalid')
    .default('');
const maybeId = z.int().min(1).nullable().default(null);

export const writingSchema = z.object({
  titleEn: line(200),
  titleZh: line(200),
  summaryEn: line(500),
  summaryZh: line(500),
  sourceEn: line(200),
  sourceZh: line(200),
  contentEn: richTextSchema,
  contentZh: richTextSchema,
  kind: newsKindSchema.default('trade'),
  level: newsLevelSchema.default('public'),
  topicId: maybeId,
  industryId: maybeId,
  labelId: maybeId,
  productIds: z.array(z.int().min(1)).max(100, 'valueTooLong').default([]),
  pictureId: z.uuid().nullable().default(null),
  releaseTime: z.int('timeRequired').min(0, 'timeRequired').max(32e12, 'timeRequired').nullable().default(null),
});
export type Writing = z.output<typeof writingSchema>;

const saved = z.object({ newsId: z.number(), revision: z.number() });
const storedSchema = writingSchema.extend({
  ...saved.shape,
  contentEn: z.custom<RichText>(),
  contentZh: z.custom<RichText>(),
  status: newsStatusSchema,
  /** A version of it is published. Any other status is that of a change to that version. */
  online: z.boolean(),
  remarks: z.string().nullable(),
  labels: labelsSchema,
});
export type StoredWriting = z.output<typeof storedSchema>;

export const newsroomCalls = {
  readWriting: defineCall({
    method: 'GET',
    path: '/business/news/admin/writing',
    summary: 'An article in any state, as its editor needs it',
    access: 'content:news:query',
    input: z.object({ newsId: idSchema }),
    output: storedSchema,
    reads: ['office'],
  }),
  saveNews: defineCall({
    method: 'POST',
    path: '/business/news/admin/save',
    summary:
      'Stores a new draft, or replaces the given revision of an article. A change to a published one waits for QC',
    access: 'content:news:edit',
    input: writingSchema
      .extend(saved.partial().shape)
      .refine(({ titleEn, titleZh }) => titleEn !== '' || titleZh !== '', {
        path: ['titleEn'],
        error: 'titleRequired',
      }),
    output: saved,
    changes: ['office', 'content'],
  }),
};
