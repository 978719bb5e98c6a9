import type { Translated } from '../../core/messages.ts';
import { both, defineResource, longText, ref, text, time } from '../kit/index.ts';

const worded = (name: string, label: Translated) => ({
  [`${name}En`]: longText(label, { language: 'en' }),
  [`${name}Zh`]: longText(label, { language: 'zh' }),
});

export const auditResource = defineResource({
  name: 'audit',
  path: '/system/operlog',
  permission: 'system:operlog',
  title: both('Audit log', '操作日志'),
  icon: 'history',
  folder: 'System',
  id: 'operId',
  columns: {
    createTime: time(both('Time', '时间')),
    userId: ref(both('Who', '操作人'), { filter: true }),
    ...worded('action', both('Did what', '操作')),
    ...worded('target', both('To whom or what', '对象')),
    ...worded('details', both('Details', '内容')),
    ...worded('result', both('Outcome', '结果')),
    operation: text(both('Call', '接口'), { detail: true }),
    input: longText(both('Input', '参数'), { detail: true }),
    outcome: text(both('Code of the outcome', '结果代码'), { detail: true }),
    address: text(both('Network address', '网络地址'), { detail: true }),
  },
  form: {},
  can: [],
  actions: {},
});
