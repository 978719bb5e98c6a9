import type { Translated } from '../../core/messages.ts';

export const boardMessages = {
  keptNameLength: { en: 'Enter a name of 1 to 120 characters.', zh: '请输入 1 至 120 个字符的名称。' },
  viewAddressInvalid: { en: 'This is not the address of a view.', zh: '这不是视图的地址。' },
  viewAddressTooLong: {
    en: "This view's filter is too long to keep. Choose fewer values.",
    zh: '该视图的筛选条件过长，无法保存，请减少所选的值。',
  },
  tooManyKept: {
    en: 'You can keep {{limit}} of these. Remove one first.',
    zh: '最多可保留 {{limit}} 项，请先移除一项。',
  },
  boardFull: {
    en: 'A board holds {{limit}} tiles. Choose another.',
    zh: '每个看板最多 {{limit}} 个图表，请另选看板。',
  },
  watchEventRequired: { en: 'Choose at least one.', zh: '请至少选择一项。' },
  thresholdInvalid: { en: 'Enter a percentage above 0, up to 1000.', zh: '请输入大于 0 且不超过 1000 的百分比。' },
  quietMonthsInvalid: { en: 'Enter a number of months from 1 to 24.', zh: '请输入 1 至 24 之间的月数。' },
  watchTooWide: {
    en: 'These records name more than {{limit}} companies. Narrow the filter.',
    zh: '这些记录涉及的公司超过 {{limit}} 家，请缩小筛选范围。',
  },
  alertArrived: { en: '{{title}}', zh: '{{title}}' },
  alertsArrived: { en: 'You have {{alerts}} new alerts.', zh: '您有 {{alerts}} 条新提醒。' },
} satisfies Record<string, Translated>;
