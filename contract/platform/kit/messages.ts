import type { Translated } from '../../core/messages.ts';

export const kitMessages = {
  valueRequired: { en: 'Fill this in.', zh: '此项为必填。' },
  valueTooLong: { en: 'This is too long.', zh: '内容过长。' },
  valueInvalid: { en: 'This holds a character that cannot be stored.', zh: '包含无法保存的字符。' },
  valueTooLarge: { en: 'This number is too large.', zh: '数值过大。' },
  wholeNumberRequired: { en: 'Enter a whole number, 0 or more.', zh: '请输入不小于 0 的整数。' },
  countRequired: { en: 'Enter a whole number, 1 or more.', zh: '请输入不小于 1 的整数。' },
  numberRequired: { en: 'Enter a number above 0.', zh: '请输入大于 0 的数字。' },
  amountRequired: { en: 'Enter an amount, such as 1200 or 12.50.', zh: '请输入金额，例如 1200 或 12.50。' },
  timeRequired: { en: 'Enter a date and a time.', zh: '请输入日期和时间。' },
  choiceUnknown: { en: 'This choice is no longer there. Choose again.', zh: '所选项已不存在，请重新选择。' },
  alreadyExists: { en: '"{{value}}" exists already.', zh: '“{{value}}”已存在。' },
  stillInUse: { en: 'This is still in use, so it cannot be deleted.', zh: '此项仍在使用中，无法删除。' },
  changedMeanwhile: { en: 'This changed in the meantime. Look at it again.', zh: '此项已发生变化，请重新查看。' },
  belowItself: { en: 'It cannot be a part of itself.', zh: '不能将其设为自身或其下级的子项。' },
  builtInIsFixed: { en: 'This is built in, and must stay.', zh: '此为内置项，必须保留。' },
  tooManyToExport: {
    en: 'A list exports at most {{limit}} rows. Narrow the filter.',
    zh: '列表最多导出 {{limit}} 行，请缩小筛选范围。',
  },
  nothingChanged: {
    en: 'This is how it is already. Change something, or cancel.',
    zh: '内容没有任何变化。请修改后再提交，或取消。',
  },
} satisfies Record<string, Translated>;
