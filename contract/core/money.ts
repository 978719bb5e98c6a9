import { z } from 'zod';
import type { Translated } from './messages.ts';

export const CURRENCIES = ['CNY', 'USD', 'EUR', 'GBP'] as const;
export const currencySchema = z.enum(CURRENCIES);
export type Currency = z.infer<typeof currencySchema>;

export const CURRENCY_LABELS = Object.fromEntries(CURRENCIES.map((code) => [code, { en: code, zh: code }])) as Record<
  Currency,
  Translated
>;

/** A way to pay: `offline`, which is a transfer that staff record, or the key of one of the server's payment providers. */
export const payMethodSchema = z.string().regex(/^\w{1,30}$/);
export type PayMethod = z.infer<typeof payMethodSchema>;

/** How a way to pay is offered: `by` a QR code, on the provider's page, or by a transfer. */
export const offerSchema = z.object({
  by: z.enum(['code', 'page', 'transfer']),
  icon: z.enum(['mobile-phone', 'chat', 'globe', 'credit-card', 'bank-account']),
  /** Whose code or page it is. */
  provider: z.string(),
});
export type Offer = z.infer<typeof offerSchema>;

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
