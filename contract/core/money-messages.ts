import type { Translated } from './messages.ts';

export const moneyMessages = {
  feeNotSupported: {
    en: 'This way to pay does not support the total. Choose another one.',
    zh: '该支付方式不支持此订单金额，请选择其他支付方式。',
  },
} satisfies Record<string, Translated>;
