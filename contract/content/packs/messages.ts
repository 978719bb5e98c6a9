import type { Translated } from '../../core/messages.ts';

export const packMessages = {
  packWithoutLines: { en: 'This pack has no lines of records yet.', zh: '该数据包尚未包含任何数据。' },
  packLineOverlaps: { en: 'The pack has some of these records already.', zh: '该数据包已包含其中的部分记录。' },
  noSuchPart: { en: 'The year has no such part.', zh: '该年份没有这一期。' },
  yearOutOfRange: { en: 'Enter a year, such as 2024.', zh: '请输入年份，例如 2024。' },
  packAlreadyBought: {
    en: 'You have already bought this pack. You can renew it on its page.',
    zh: '您已购买该数据包，可在其详情页续费。',
  },
} satisfies Record<string, Translated>;
