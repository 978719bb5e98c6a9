import type { Translated } from '../../core/messages.ts';

export const newsMessages = {
  richTextInvalid: {
    en: 'This text holds something that an article cannot: only text, lists, web and mail links, and uploaded pictures.',
    zh: '正文包含不支持的内容：仅可使用文字、列表、网页或邮件链接以及已上传的图片。',
  },
  hrefInvalid: {
    en: 'Enter an address that starts with https://, http:// or mailto:.',
    zh: '请输入以 https://、http:// 或 mailto: 开头的地址。',
  },
  titleRequired: { en: 'Give it a title in at least one language.', zh: '请至少填写一种语言的标题。' },
  articleIncomplete: {
    en: 'Beyond a draft, an article needs a title and a text in at least one language.',
    zh: '除草稿外，文章须至少有一种语言的标题和正文。',
  },
  articleChanged: {
    en: 'A colleague has saved this article since you opened it. Copy your changes, and open it again.',
    zh: '您打开本文后，已有同事保存了新的版本。请复制您的修改，然后重新打开。',
  },
  ownArticle: {
    en: 'You worked on this text, so another reviewer must pass it.',
    zh: '您参与了本文的撰写，须由其他质检人员通过。',
  },
} satisfies Record<string, Translated>;
