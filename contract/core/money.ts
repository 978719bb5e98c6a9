import { z } from 'zod';
import type { Translated } from './messages.ts';

export const CURRENCIES = ['CNY', 'USD', 'EUR', 'GBP'] as const;
export const currencySchema = z.enum(CURRENCIES);
export type Currency = z.infer<typeof currencySchema>;

export const CURRENCY_LABELS = Object.fromEntries(CURRENCIES.map((code) => [code, { en: code, zh: code }])) as Record<
  Currency,
  Translated
>;

/** The ways to pay, in the order offered. `by` a QR code, on the provider's page, or by a transfer that staff record. */
export const METHODS = {
  alipay: { by: 'code', currencies: ['CNY'], icon: 'mobile-phone' },
  wechat: { by: 'code', currencies: ['CNY'], icon: 'chat' },
  paypal: { by: 'page', currencies: ['USD', 'EUR', 'GBP'], icon: 'globe' },
  card: { by: 'page', currencies: CURRENCIES, icon: 'credit-card' },
  offline: { by: 'transfer', currencies: CURRENCIES, icon: 'bank-account' },
} as const;
export type PayMethod = keyof typeof METHODS;
export const PAY_METHODS = Object.keys(METHODS) as PayMethod[];
export const payMethodSchema = z.enum(PAY_METHODS);

type Way = (typeof METHODS)[PayMethod]['by'];
export type MethodBy<By extends Way> = {
  [Method in PayMethod]: (typeof METHODS)[Method]['by'] extends By ? Method : never;
}[PayMethod];

export const methodsBy = <By extends Way>(...ways: By[]): MethodBy<By>[] =>
  PAY_METHODS.filter((method): method is MethodBy<By> => ways.some((by) => by === METHODS[method].by));

export const ONLINE_METHODS = methodsBy('code', 'page');
export type OnlineMethod = MethodBy<'code' | 'page'>;

export const takesCurrency = (method: PayMethod, currency: Currency): boolean =>
  METHODS[method].currencies.some((own) => own === currency);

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
