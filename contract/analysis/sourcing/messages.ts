import type { Translated } from '../../core/messages.ts';

export const sourcingMessages = {
  shortlistNameLength: { en: "A shortlist's name has 1 to 80 characters.", zh: '名单名称须为 1 至 80 个字符。' },
  shortlistNoteLength: { en: 'A note has at most 2,000 characters.', zh: '备注最多 2,000 个字符。' },
  shortlistNameTaken: { en: 'You already have a shortlist named "{{name}}".', zh: '您已有名为“{{name}}”的名单。' },
  shortlistGone: {
    en: 'This shortlist, or this company on it, is no longer there.',
    zh: '该名单或名单中的该企业已不存在。',
  },
  shortlistFull: {
    en: 'A shortlist holds at most {{limit}} companies. Remove some, or start another.',
    zh: '每份名单最多 {{limit}} 家企业。请移除部分企业或新建名单。',
  },
  tooManyShortlists: {
    en: 'You can keep at most {{limit}} shortlists. Delete one first.',
    zh: '最多可保存 {{limit}} 份名单，请先删除一份。',
  },
} satisfies Record<string, Translated>;
