import { useTranslation } from 'react-i18next';
import type { Answer } from '../../../contract/data/imports/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { formatAmount } from '../../client/format.ts';

/** Below these, digits are easier to read than words. */
const WORDS_FROM = { en: 1e6, zh: 1e4 };
const DIGITS = [3, 4, 5, 6];

/** "76.7 billion USD", "767亿美元": with as many digits as it takes to tell the totals apart. */
export function useTotalsInWords(totals: Answer['total'][]): (string | null)[] {
  const { t } = useTranslation();
  const locale = useLocale();
  const unitName = (unit: string): string | undefined => {
    if (unit === 'kg') return t('imports.questions.kg');
    return locale === 'zh' && /^[A-Z]{3}$/.test(unit)
      ? new Intl.DisplayNames(locale, { type: 'currency' }).of(unit)
      : unit;
  };
  const written = (digits: number): (string | null)[] => {
    const words = new Intl.NumberFormat(locale, {
      notation: 'compact',
      compactDisplay: 'long',
      maximumSignificantDigits: digits,
    });
    return totals.map((total) => {
      if (!total) return null;
      const amount =
        Math.abs(total.amount) < WORDS_FROM[locale] ? formatAmount(total.amount) : words.format(total.amount);
      return t('imports.questions.total', { amount, unit: unitName(total.unit) }).trim();
    });
  };
  return DIGITS.map(written).reduce((best, texts) => (new Set(texts).size > new Set(best).size ? texts : best));
}
