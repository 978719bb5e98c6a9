import { z } from 'zod';
import type { Translated } from './messages.ts';

export const CURRENCIES = ['CNY', 'USD', 'EUR', 'GBP'] as const;
export const currencySchema = z.enum(CURRENCIES);
export type Currency = z.infer<typeof currencySchema>;

export const CURRENCY_LABELS = Object.fromEntries(CURRENCIES.map((code) => [code, { en: code, zh: code }])) as Record<
  Currency,
  Translated
>;

export const ONLINE_METHODS = ['alipay', 'wechat', 'paypal', 'card'] as const;
export type OnlineMethod = (typeof ONLINE_METHODS)[number];
export const PAY_METHODS = [...ONLINE_METHODS, 'offline'] as const;
export const payMethodSchema = z.enum(PAY_METHODS);
export type PayMethod = z.infer<typeof payMethodSchema>;

export const METHOD_CURRENCIES: Record<PayMethod, readonly Currency[]> = {
  alipay: ['CNY'],
  wechat: ['CNY'],
  paypal: ['USD', 'EUR', 'GBP'],
  card: CURRENCIES,
  offline: CURRENCIES,
};

/** 1230 as `12.30`. Every amount is a whole number of minor units, and all four currencies have 100. */
export function toDecimal(minor: number): string {
  const digits = String(Math.abs(minor)).padStart(3, '0');
  return `${minor < 0 ? '-' : ''}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}

/** `12.3` as 1230, by its digits and not through a float. Anything else gives `undefined`. */
export function toMinor(decimal: string): number | undefined {
  const [, whole, cents = ''] = /^(\d{1,13})(?:\.(\d{1,2}))?$/.exec(decimal) ?? [];
  return whole === undefined ? undefined : Number(whole + cents.padEnd(2, '0'));
}
