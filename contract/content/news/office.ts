import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { idSchema } from '../../core/paging.ts';
import {
  both,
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

export const NEWS_KINDS = { trade: both('Trade news', '贸易资讯'), company: both('Company news', '公司动态') };
export const NEWS_LEVELS = {
  public: both('Everyone', '所有人'),
  user: both('Signed-in users', '登录用户'),
  member: both('Members', '会员'),
};
export const NEWS_STATUSES = {
  draft: both('Draft', '草稿'),
  pendingQc: both('Pending QC', '待质检'),
  published: both('Published', '已发布'),
};
export const newsKindSchema = z.enum(['trade', 'company']);
export const newsLevelSchema = z.enum(['public', 'user', 'member']);
export const newsStatusSchema = z.enum(['draft', 'pendingQc', 'published']);
export type NewsLevel = z.infer<typeof newsLevelSchema>;
export type NewsStatus = z.infer<typeof newsStatusSchema>;

const list = { folder: 'Content', changes: ['content'] } as const;
const names = { nameEn: text(both('English name', '英文名称')), nameZh: text(both('Chinese name', '中文名称')) };
const position = optional(
  integer(both('Order', '排序'), {
    hint: both('Numbered ones come first, the lowest on top.', '有序号的排在最前，序号小的在上。'),
  }),
);
const labelId = optional(ref(both('Label', '标签')));
const is = (status: NewsStatus) => (row: Row) => row.status === status;

export const newsResource = defineResource({
  ...list,
  name: 'news',
  path: '/business/news/admin',
  permission: 'content:news',
  title: both('Articles', '文章'),
  icon: 'document',
  id: 'newsId',
  columns: {
    titleEn: text(both('English title', '英文标题')),
    titleZh: text(both('Chinese title', '中文标题')),
    status: choice(both('Status', '状态'), NEWS_STATUSES, { filter: true }),
    online: flag(both('Online', '已上线'), { filter: true }),
    level: choice(both('Readers', '阅读权限'), NEWS_LEVELS, { filter: true }),
    kind: choice(both('Section', '栏目'), NEWS_KINDS, { filter: true, detail: true }),
    topicId: ref(both('Topic', '专题'), { filter: true, detail: true }),
    industryId: ref(both('Industry', '行业'), { detail: true }),
    productIds: refs(both('Products', '相关产品'), { detail: true, computed: true }),
    labelId,
    position,
    releaseTime: time(both('Release time', '发布时间')),
    readCount: integer(both('Reads', '阅读量'), { live: true }),
    revision: integer(both('Revision', '修订号'), { detail: true }),
    updateTime: time(both('Last saved', '最近保存'), { detail: true }),
  },
  form: {},
  can: ['remove'],
  actions: {
    submit: {
      label: both('Send to QC', '提交质检'),
      explanation: both('Hands the draft over to be checked.', '将草稿提交质检。'),
      fields: {},
      when: is('draft'),
    },
    publish: {
      label: both('Publish', '发布'),
      explanation: both(
        'Passes the check. Readers see it at once, or from its release time.',
        '质检通过。文章将立即发布，或在设定的发布时间发布。',
      ),
      verb: 'publish',
      fields: {},
      when: is('pendingQc'),
    },
    reject: {
      label: both('Send back', '退回'),
      explanation: both('Makes it a draft again, with remarks for its writer.', '退回为草稿，并附上给作者的意见。'),
      verb: 'publish',
      fields: { remarks: longText(both('Remarks', '质检意见')) },
      when: is('pendingQc'),
    },
    withdraw: {
      label: both('Withdraw', '撤回'),
      explanation: both('Takes it from its readers, and makes it a draft again.', '文章将下线并恢复为草稿。'),
      verb: 'publish',
      fields: {},
      when: (row) => row.online === true,
    },
    discard: {
      label: both('Discard the change', '放弃修改'),
      explanation: both(
        'Deletes the change that has not passed yet. The published version stays.',
        '删除尚未通过质检的修改，已发布的版本保持不变。',
      ),
      fields: {},
      danger: true,
      when: (row) => row.online === true && row.status !== 'published',
    },
    label: {
      label: both('Set the label', '设置标签'),
      explanation: both('The label stands beside the title.', '标签显示在标题旁。'),
      fields: { labelId },
    },
    sort: {
      label: both('Set the order', '设置排序'),
      explanation: both('Articles without a number follow by date.', '没有序号的文章按日期排列。'),
      fields: { position },
    },
  },
});

const topicForm = { ...names, position };
export const newsTopicResource = defineResource({
  ...list,
  name: 'newsTopic',
  path: '/business/news/topic/admin',
  permission: 'content:topic',
  title: both('Topics', '专题'),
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
  title: both('Labels', '标签'),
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
