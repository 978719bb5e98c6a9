import type { Locale, MessageParams } from '../../core/messages.ts';
import { UNKNOWN_UNIT } from '../../trade/fields.ts';
import type { Scope } from './questions.ts';
import { TEXTS, wordingOf } from '../../texts/index.ts';
import { basisName } from '../../trade/units.ts';

/** `money`, `unit` and `per` come from the question's currency and price basis. */
const WORDING = TEXTS.indicators.wording;

export type Units = Pick<Scope, 'priceBasis' | 'currency'>;

export function unitsIn({ priceBasis, currency }: Units, locale: Locale): Record<'money' | 'unit' | 'per', string> {
  const money = currency ?? WORDING.usd[locale];
  const declared = basisName(priceBasis);
  const named = declared === UNKNOWN_UNIT ? WORDING.unknownUnit[locale] : declared;
  const unit = priceBasis === 'kg' || priceBasis === 't' ? WORDING[priceBasis][locale] : named;
  return { money, unit, per: `${money}/${unit}` };
}

export type Word = keyof typeof WORDING;
export type Say = (word: Word, params?: MessageParams) => string;

export function indicatorWording(units: Units, locale: Locale): Say {
  return wordingOf(WORDING, locale, unitsIn(units, locale));
}

/** From 1. */
export function monthName(month: number, locale: Locale, length: 'long' | 'short' = 'long'): string {
  const style = locale === 'zh' ? 'short' : length;
  return new Date(Date.UTC(2000, month - 1)).toLocaleString(locale, { month: style, timeZone: 'UTC' });
}
