import { z } from 'zod';
import { languageField } from '../../accounts/auth/index.ts';
import { defineCall } from '../../core/call.ts';
import {
  both,
  choice,
  defineResource,
  integer,
  longText,
  optional,
  ref,
  text,
  time,
} from '../../platform/kit/index.ts';
import { contactColumns } from './contact.ts';

const followUp = {
  stage: choice(
    both('Stage', '阶段'),
    {
      new: both('New', '新客户'),
      contacted: both('Contacted', '已联系'),
      negotiating: both('Negotiating', '洽谈中'),
      won: both('Won', '已成交'),
      lost: both('Lost', '已流失'),
    },
    { filter: true },
  ),
  ownerId: optional(ref(both('Looked after by', '负责人'), { filter: true })),
  followUpAt: optional(time(both('Follow up', '下次跟进'))),
  notes: optional(longText(both('Notes', '跟进记录'), { detail: true })),
};

export const customerResource = defineResource({
  name: 'customer',
  path: '/business/customerInfo',
  permission: 'crm:customer',
  title: both('Customer information', '客户信息'),
  icon: 'id-number',
  folder: 'People',
  id: 'userId',
  columns: {
    ...contactColumns,
    createTime: time(both('Registered', '注册时间'), { detail: true }),
    signedInAt: time(both('Last sign-in', '最近登录'), { detail: true, live: true }),
    paidOrders: integer(both('Paid orders', '已付订单'), { live: true }),
    trials: integer(both('Trials', '试用'), { live: true }),
    demos: integer(both('Demos', '演示'), { live: true }),
    visits: integer(both('Pages seen', '页面访问'), { detail: true, live: true }),
    nextExpiry: time(both('Next purchase to expire', '最近到期的数据'), { detail: true }),
    ...followUp,
  },
  form: followUp,
  can: ['edit'],
  actions: {},
});

export const VISIT_DAYS = 90;
/** Holds `all` once the user has agreed to the page access log, and `necessary` once they have declined. */
export const CONSENT_COOKIE = 'portolan_consent';

export const visitResource = defineResource({
  name: 'pageAccess',
  path: '/business/pageAccessLog/admin',
  permission: 'crm:pageAccess',
  title: both('Page access log', '页面访问日志'),
  icon: 'eye-open',
  folder: 'People',
  id: 'id',
  columns: {
    createTime: time(both('Time', '时间')),
    path: text(both('Page', '页面')),
    userId: ref(both('User', '用户'), { filter: true }),
    locale: choice(
      both('Language', '语言'),
      { en: both('English', '英文'), zh: both('Chinese', '中文') },
      { filter: true },
    ),
  },
  form: {},
  can: [],
  actions: {},
});

export const visitCalls = {
  logPageAccess: defineCall({
    method: 'POST',
    path: '/business/pageAccessLog/add',
    summary: 'Notes that a page was opened, if the consent cookie allows it. The query is not kept',
    access: 'public',
    input: z.object({
      path: z
        .string()
        .max(300, 'valueTooLong')
        .regex(/^\/\P{Cc}*$/u, 'valueInvalid'),
      ...languageField,
    }),
    output: z.null(),
  }),
};
