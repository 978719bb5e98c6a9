import type { Translated } from '../../core/messages.ts';

export const exportMessages = {
  nothingHeld: {
    en: 'This account holds no records, so there is nothing to export.',
    zh: '此账户未持有任何记录，无可导出的内容。',
  },
  exportGone: {
    en: 'This export is not ready, or is more than a day old. Export again.',
    zh: '此导出尚未完成或已超过一天，请重新导出。',
  },
  templateNotFound: {
    en: 'There is no export template named "{{name}}". There are: {{known}}.',
    zh: '不存在名为“{{name}}”的导出模板。现有模板：{{known}}。',
  },
  templateNameReserved: {
    en: '"{{name}}" is a built-in template. Choose another name.',
    zh: '“{{name}}”是内置模板，请使用其他名称。',
  },
  exportNoLongerHeld: {
    en: 'This file has records that you no longer hold. Export again to get those that you do.',
    zh: '此文件包含您已不再持有的记录。请重新导出您现有的数据。',
  },
} satisfies Record<string, Translated>;
