import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import {
  both,
  choice,
  createTime,
  defineResource,
  longText,
  optional,
  schemaOf,
  text,
} from '../../platform/kit/index.ts';
import { FLOW_LABELS } from '../../trade/labels.ts';
import { contactColumns, contactFields } from './contact.ts';

export const REQUESTED_FLOWS = { both: both('Import and export', '进口和出口'), ...FLOW_LABELS };

const wanted = {
  product: text(both('Product or HS code', '产品或海关编码')),
  countries: text(both('Countries', '国家或地区')),
  ieType: choice(both('Flow', '进出口'), REQUESTED_FLOWS, { detail: true }),
  period: optional(text(both('Period', '时间范围'), { detail: true })),
  description: optional(longText(both('Details', '补充说明'), { detail: true })),
};
const answer = {
  status: choice(
    both('Status', '状态'),
    {
      untreated: both('Untreated', '未处理'),
      inProgress: both('In progress', '处理中'),
      processed: both('Processed', '已处理'),
    },
    { filter: true },
  ),
  reply: optional(
    longText(both('Reply', '回复'), { detail: true, hint: both('It goes to the sender.', '回复将发送给提交人。') }),
  ),
};

export const dataRequestResource = defineResource({
  name: 'dataRequest',
  path: '/business/dataRequest/admin',
  permission: 'service:dataRequest',
  title: both('Data requests', '数据需求'),
  icon: 'search-template',
  folder: 'Service',
  id: 'id',
  columns: { createTime, ...wanted, ...contactColumns, ...answer },
  form: {},
  can: ['remove'],
  actions: {
    answer: {
      label: both('Answer', '处理'),
      explanation: both(
        'Sets the status of a request, and sends the reply if it is new.',
        '设置需求状态；如有新的回复，将一并发送。',
      ),
      fields: answer,
    },
  },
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
