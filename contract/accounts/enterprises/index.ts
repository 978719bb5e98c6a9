import { z } from 'zod';
import { emailSchema } from '../auth/index.ts';
import { defineCall } from '../../core/call.ts';
import { translatedSchema } from '../../core/messages.ts';
import {
  both,
  checked,
  choice,
  count,
  createTime,
  defineResource,
  EVERY_ABILITY,
  flag,
  integer,
  longText,
  money,
  nameFields,
  optional,
  optionSchema,
  position,
  ref,
  text,
  time,
} from '../../platform/kit/index.ts';

const detail = { detail: true } as const;

const enterpriseForm = {
  nameEn: nameFields.nameEn,
  nameZh: optional(nameFields.nameZh),
  industryId: optional(ref(both('Industry', '行业'), { filter: true })),
  seats: count(both('Seats', '席位数'), {
    initial: 5,
    hint: both('How many members it can have.', '可容纳的成员人数。'),
  }),
  addressEn: optional(text(both('English address', '英文地址'), detail)),
  addressZh: optional(text(both('Chinese address', '中文地址'), detail)),
  postalCode: optional(text(both('Postal code', '邮编'), detail)),
  website: optional(text(both('Website', '网站'), detail)),
  email: optional(checked(text(both('E-mail address', '邮箱')), emailSchema)),
  phone: optional(text(both('Phone', '电话'), detail)),
  fax: optional(text(both('Fax', '传真'), detail)),
  profile: optional(longText(both('Profile', '简介'), detail)),
};

export const enterpriseResource = defineResource({
  name: 'enterprise',
  path: '/system/enterprise',
  permission: 'system:enterprise',
  title: both('Enterprises', '企业'),
  icon: 'office',
  folder: 'People',
  id: 'enterpriseId',
  columns: { ...enterpriseForm, members: integer(both('Members', '成员数'), { live: true }), createTime },
  form: enterpriseForm,
  can: EVERY_ABILITY,
  actions: {
    addMember: {
      label: both('Add a member', '添加成员'),
      explanation: both(
        "The user takes a seat, and shares the enterprise's purchases.",
        '该用户将占用一个席位，并共享企业购买的内容。',
      ),
      fields: { userId: ref(both('User', '用户')) },
    },
  },
  changes: ['session'],
});

export const memberResource = defineResource({
  name: 'enterpriseMember',
  path: '/system/enterprise/member',
  permission: 'system:enterprise',
  title: both('Enterprise members', '企业成员'),
  icon: 'people',
  folder: 'People',
  id: 'memberId',
  columns: {
    enterpriseId: ref(both('Enterprise', '企业'), { filter: true }),
    nickName: text(both('Full name', '姓名')),
    email: text(both('E-mail address', '邮箱')),
    createTime: time(both('Joined', '加入时间')),
  },
  form: { enterpriseId: ref(both('Enterprise', '企业')), userId: ref(both('User', '用户')) },
  can: ['add', 'remove'],
  actions: {},
});

export const industryResource = defineResource({
  name: 'industry',
  path: '/system/industry',
  permission: 'system:industry',
  title: both('Industries', '行业'),
  icon: 'build',
  folder: 'People',
  id: 'industryId',
  columns: { ...nameFields, position },
  order: { by: 'position', direction: 'asc' },
  form: { ...nameFields, position },
  can: EVERY_ABILITY,
  actions: {},
});

export const MEMBER_KINDS = {
  individual: both('Individual', '个人会员'),
  institutional: both('Institutional', '机构会员'),
};
export const memberKindSchema = z.enum(['individual', 'institutional']);
export type MemberKind = z.infer<typeof memberKindSchema>;

const MAX_MONTHS = 1200;
const months = count(both('Months', '月数'), { initial: 12 });
const onePerLine = both('One to a line.', '每行一项。');
const memberTypeForm = {
  ...nameFields,
  kind: choice(both('For', '类别'), MEMBER_KINDS, { filter: true, fixed: true }),
  months: checked(months, months.schema.max(MAX_MONTHS, 'valueTooLarge')),
  price: money(both('Price', '价格')),
  downloads: integer(both('Extra downloads', '额外下载次数'), { initial: 0 }),
  benefitsEn: optional(
    longText(both('Other benefits, in English', '其他权益（英文）'), { ...detail, hint: onePerLine }),
  ),
  benefitsZh: optional(
    longText(both('Other benefits, in Chinese', '其他权益（中文）'), { ...detail, hint: onePerLine }),
  ),
  onSale: flag(both('On sale', '在售'), { initial: true, filter: true }),
};

export const memberTypeResource = defineResource({
  name: 'memberType',
  path: '/business/memberType/admin',
  permission: 'crm:memberType',
  title: both('Member types', '会员类型'),
  icon: 'badge',
  folder: 'People',
  id: 'memberTypeId',
  columns: memberTypeForm,
  form: memberTypeForm,
  can: EVERY_ABILITY,
  actions: {},
  changes: ['session'],
});

const membershipForm = {
  memberTypeId: ref(both('Member type', '会员类型'), { filter: true, fixed: true }),
  userId: optional(
    ref(both('User', '用户'), {
      filter: true,
      fixed: true,
      hint: both('For an individual membership.', '个人会员请填写此项。'),
    }),
  ),
  enterpriseId: optional(
    ref(both('Enterprise', '企业'), {
      filter: true,
      fixed: true,
      hint: both('For an institutional one.', '机构会员请填写此项。'),
    }),
  ),
};
const validUntil = time(both('Until', '到期时间'));

export const membershipResource = defineResource({
  name: 'membership',
  path: '/business/membership/admin',
  permission: 'crm:membership',
  title: both('Memberships', '会员资格'),
  icon: 'star',
  folder: 'People',
  id: 'membershipId',
  columns: {
    ...membershipForm,
    validFrom: time(both('From', '生效时间')),
    validUntil,
    downloadsLeft: integer(both('Downloads left', '剩余下载次数')),
  },
  form: {
    ...membershipForm,
    validUntil: optional({
      ...validUntil,
      hint: both("Without one, it lasts the type's months.", '留空则按会员类型的月数计算。'),
    }),
  },
  can: EVERY_ABILITY,
  actions: {},
  changes: ['session'],
});

export const memberInfoSchema = z.object({
  kind: memberKindSchema,
  name: translatedSchema,
  validUntil: z.number(),
  downloadsLeft: z.number(),
  /** Besides member prices and the downloads. One to a line. */
  benefits: translatedSchema,
});
export type MemberInfo = z.infer<typeof memberInfoSchema>;

export const ownEnterpriseSchema = z.object({ enterpriseId: z.number(), name: translatedSchema, seats: z.number() });
export type OwnEnterprise = z.infer<typeof ownEnterpriseSchema>;

const place = z.object({ regionId: z.string(), name: translatedSchema });

export const enterpriseCalls = {
  myColleagues: defineCall({
    method: 'GET',
    path: '/business/enterprise/myMembers',
    summary: "The members of the caller's enterprise, in the order in which they get the seats of a purchase",
    access: 'user',
    input: z.object({}),
    output: z.array(z.object({ nickName: z.string(), email: z.string().nullable() })),
    reads: ['session'],
  }),
  usersWithoutEnterprise: defineCall({
    method: 'GET',
    path: '/system/enterprise/usersWithoutEnterprise',
    summary: 'Users who belong to no enterprise',
    access: 'system:enterprise:list',
    input: z.object({ keyword: z.string().max(200).default('') }),
    output: z.array(optionSchema),
    reads: ['office'],
  }),
  industries: defineCall({
    method: 'GET',
    path: '/business/industry/list',
    summary: 'The industries, in both languages',
    access: 'public',
    input: z.object({}),
    output: z.array(z.object({ industryId: z.number(), name: translatedSchema })),
    reads: ['office'],
  }),
  regions: defineCall({
    method: 'GET',
    path: '/business/region/list',
    summary: "The regions of the world with their countries, in both languages. A country's id is its alpha-2 code",
    access: 'public',
    input: z.object({}),
    output: z.array(place.extend({ countries: z.array(place) })),
  }),
};
