import type { Translated } from '../../core/messages.ts';
import { defineResource, longText, ref, text, time } from '../kit/index.ts';
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.audit.office;

const worded = (name: string, label: Translated) => ({
  [`${name}En`]: longText(label, { language: 'en' }),
  [`${name}Zh`]: longText(label, { language: 'zh' }),
});

export const auditResource = defineResource({
  name: 'audit',
  path: '/system/operlog',
  permission: 'system:operlog',
  title: texts.titles.audit,
  icon: 'history',
  folder: 'System',
  id: 'operId',
  columns: {
    createTime: time(texts.createTime),
    userId: ref(texts.userId, { filter: true }),
    ...worded('action', texts.action),
    ...worded('target', texts.target),
    ...worded('details', texts.details),
    ...worded('result', texts.result),
    operation: text(texts.operation, { detail: true }),
    input: longText(texts.input, { detail: true }),
    outcome: text(texts.outcome, { detail: true }),
    address: text(texts.address, { detail: true }),
  },
  form: {},
  can: [],
  actions: {},
});
