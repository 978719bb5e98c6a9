import { z } from 'zod';
import { emailSchema } from '../auth/index.ts';
import { defineCall } from '../../core/call.ts';
import { translatedSchema } from '../../core/messages.ts';
import {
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
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.enterprises.office;

const detail = { detail: true } as const;

const enterpriseForm = {
  nameEn: nameFields.nameEn,
  nameZh: optional(nameFields.nameZh),
  industryId: optional(ref(texts.industryId, { filter: true })),
  seats: count(texts.seats, { initial: 5, hint: texts.hints.seats }),
  addressEn: optional(text(texts.addressEn, detail)),
  addressZh: optional(text(texts.addressZh, detail)),
  postalCode: optional(text(texts.postalCode, detail)),
  website: optional(text(texts.website, detail)),
  email: optional(checked(text(texts.email), emailSchema)),
  phone: optional(text(texts.phone, detail)),
  fax: optional(text(texts.fax, detail)),
  profile: optional(longText(texts.profile, detail)),
};

export const enterpriseResource = defineResource({
  name: 'enterprise',
  path: '/system/enterprise',
  permission: 'system:enterprise',
  title: texts.titles.enterprise,
  icon: 'office',
  folder: 'People',
  id: 'enterpriseId',
  columns: { ...enterpriseForm, members: integer(texts.members, { live: true }), createTime },
  form: enterpriseForm,
  can: EVERY_ABILITY,
  actions: { addMember: { ...texts.actions.addMember, fields: { userId: ref(texts.userId) } } },
  changes: ['session'],
});

export const memberResource = defineResource({
  name: 'enterpriseMember',
  path: '/system/enterprise/member',
  permission: 'system:enterprise',
  title: texts.titles.member,
  icon: 'people',
  folder: 'People',
  id: 'memberId',
  columns: {
    enterpriseId: ref(texts.enterpriseId, { filter: true }),
    nickName: text(texts.nickName),
    email: text(texts.email),
    createTime: time(texts.createTime),
  },
  form: { enterpriseId: ref(texts.enterpriseId), userId: ref(texts.userId) },
  can: ['add', 'remove'],
  actions: {},
});

export const industryResource = defineResource({
  name: 'industry',
  path: '/system/industry',
  permission: 'system:industry',
  title: texts.titles.industry,
  icon: 'build',
  folder: 'People',
  id: 'industryId',
  columns: { ...nameFields, position },
  order: { by: 'position', direction: 'asc' },
  form: { ...nameFields, position },
  can: EVERY_ABILITY,
  actions: {},
});

export const MEMBER_KINDS = texts.memberKinds;
export const memberKindSchema = z.enum(['individual', 'institutional']);
export type MemberKind = z.infer<typeof memberKindSchema>;

const MAX_MONTHS = 1200;
const months = count(texts.months, { initial: 12 });
const onePerLine = texts.onePerLine;
const memberTypeForm = {
  ...nameFields,
  kind: choice(texts.kind, MEMBER_KINDS, { filter: true, fixed: true }),
  months: checked(months, months.schema.max(MAX_MONTHS, 'valueTooLarge')),
  price: money(texts.price),
  downloads: integer(texts.downloads, { initial: 0 }),
  benefitsEn: optional(longText(texts.benefitsEn, { ...detail, hint: onePerLine })),
  benefitsZh: optional(longText(texts.benefitsZh, { ...detail, hint: onePerLine })),
  onSale: flag(texts.onSale, { initial: true, filter: true }),
};

export const memberTypeResource = defineResource({
  name: 'memberType',
  path: '/business/memberType/admin',
  permission: 'crm:memberType',
  title: texts.titles.memberType,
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
  memberTypeId: ref(texts.memberTypeId, { filter: true, fixed: true }),
  userId: optional(ref(texts.userId, { filter: true, fixed: true, hint: texts.hints.userId })),
  enterpriseId: optional(ref(texts.enterpriseId, { filter: true, fixed: true, hint: texts.hints.enterpriseId })),
};
const validUntil = time(texts.validUntil);

export const membershipResource = defineResource({
  name: 'membership',
  path: '/business/membership/admin',
  permission: 'crm:membership',
  title: texts.titles.membership,
  icon: 'star',
  folder: 'People',
  id: 'membershipId',
  columns: {
    ...membershipForm,
    validFrom: time(texts.validFrom),
    validUntil,
    downloadsLeft: integer(texts.downloadsLeft),
  },
  form: { ...membershipForm, validUntil: optional({ ...validUntil, hint: texts.hints.validUntil }) },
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
