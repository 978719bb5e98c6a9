import type { Translated } from '../../core/messages.ts';

export const reportMessages = {
  nothingToReport: {
    en: 'No records match this filter, so there is nothing to report on.',
    zh: '没有符合筛选条件的记录，无法生成报告。',
  },
} satisfies Record<string, Translated>;
