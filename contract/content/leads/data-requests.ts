import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { choice, createTime, defineResource, longText, optional, schemaOf, text } from '../../platform/kit/index.ts';
import { FLOW_LABELS } from '../../trade/labels.ts';
import { contactColumns, contactFields } from './contact.ts';
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.leads.office.dataRequests;

export const REQUESTED_FLOWS = { both: texts.both, ...FLOW_LABELS };

const wanted = {
  product: text(texts.product),
  countries: text(texts.countries),
  ieType: choice(texts.ieType, REQUESTED_FLOWS, { detail: true }),
  period: optional(text(texts.period, { detail: true })),
  description: optional(longText(texts.description, { detail: true })),
};
const answer = {
  status: choice(texts.status, texts.choices.answerStatus, { filter: true }),
  reply: optional(longText(texts.reply, { detail: true, hint: texts.hints.reply })),
};

export const dataRequestResource = defineResource({
  name: 'dataRequest',
  path: '/business/dataRequest/admin',
  permission: 'service:dataRequest',
  title: texts.titles.dataRequest,
  icon: 'search-template',
  folder: 'Service',
  id: 'id',
  columns: { createTime, ...wanted, ...contactColumns, ...answer },
  form: {},
  can: ['remove'],
  actions: { answer: { ...texts.actions.answer, fields: answer } },
});

export const dataRequestCalls = {
  requestData: defineCall({
    method: 'POST',
    path: '/business/dataRequest/add',
    summary: 'Asks for data that the shop does not list',
    access: 'public',
    input: schemaOf(wanted).extend(contactFields),
    output: z.null(),
  }),
};
