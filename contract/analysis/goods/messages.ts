import type { Translated } from '../../core/messages.ts';

export const goodsMessages = {
  pivotTooLarge: {
    en: 'This pivot has more than {{limit}} cells. Keep fewer rows, take a field out, or narrow the filter.',
    zh: '此透视表超过 {{limit}} 个单元格。请减少保留的行数、移除一个字段或缩小筛选范围。',
  },
  pivotTooWide: {
    en: 'This pivot has more than {{limit}} columns. Move a field from across to down, or show fewer measures.',
    zh: '此透视表超过 {{limit}} 列。请将一个列字段改为行字段，或减少指标。',
  },
  productNameMissing: { en: 'Give the product a name.', zh: '请填写产品名称。' },
  productNameTooLong: { en: 'A name has at most 80 characters.', zh: '名称最多 80 个字符。' },
  productNameTaken: { en: 'You already have a product called "{{name}}".', zh: '您已有名为“{{name}}”的产品。' },
  productCodesMissing: { en: 'Give at least one HS code.', zh: '请至少填写一个海关编码。' },
  notAnHsCode: { en: 'An HS code has 2 to 14 digits, such as 0901.', zh: '海关编码为 2 至 14 位数字，例如 0901。' },
  tooManyCodes: { en: 'A product has at most 200 codes.', zh: '一个产品最多包含 200 个编码。' },
  tooManyOwnProducts: {
    en: 'You have {{limit}} products of your own, which is the most. Delete one first.',
    zh: '自定义产品已达 {{limit}} 个的上限，请先删除一个。',
  },
} satisfies Record<string, Translated>;
