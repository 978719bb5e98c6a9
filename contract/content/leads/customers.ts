import { z } from 'zod';
import { languageField } from '../../accounts/auth/index.ts';
import { defineCall } from '../../core/call.ts';
import { choice, defineResource, integer, longText, optional, ref, text, time } from '../../platform/kit/index.ts';
import { contactColumns } from './contact.ts';
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.leads.office.customers;

const followUp = {
  stage: choice(texts.stage, texts.choices.stage, { filter: true }),
  ownerId: optional(ref(texts.ownerId, { filter: true })),
  followUpAt: optional(time(texts.followUpAt)),
  notes: optional(longText(texts.notes, { detail: true })),
};

export const customerResource = defineResource({
  name: 'customer',
  path: '/business/customerInfo',
  permission: 'crm:customer',
  title: texts.titles.customer,
  icon: 'id-number',
  folder: 'People',
  id: 'userId',
  columns: {
    ...contactColumns,
    createTime: time(texts.createTime, { detail: true }),
    signedInAt: time(texts.signedInAt, { detail: true, live: true }),
    paidOrders: integer(texts.paidOrders, { live: true }),
    trials: integer(texts.trials, { live: true }),
    demos: integer(texts.demos, { live: true }),
    visits: integer(texts.visits, { detail: true, live: true }),
    nextExpiry: time(texts.nextExpiry, { detail: true }),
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
  title: texts.titles.visit,
  icon: 'eye-open',
  folder: 'People',
  id: 'id',
  columns: {
    createTime: time(texts.visitCreateTime),
    path: text(texts.path),
    userId: ref(texts.userId, { filter: true }),
    locale: choice(texts.locale, TEXTS.common.languages, { filter: true }),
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
