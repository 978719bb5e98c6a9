import { useTranslation } from 'react-i18next';
import type { Locale } from '../../../contract/core/messages.ts';
import type { ImportField } from '../../../contract/data/imports/index.ts';
import { countryName } from '../../../contract/trade/labels.ts';
import { formatAmount } from '../../client/format.ts';

export interface Option {
  value: string;
  label: string;
}

const SCALES = [1, 1000, 10_000, 1_000_000, 1_000_000_000];
const WINDOWS_PAGES = [1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258, 874].map((page) => `windows-${page}`);
export const ENCODINGS = [
  'utf-8',
  'utf-16le',
  'utf-16be',
  'gb18030',
  'big5',
  'shift_jis',
  'euc-jp',
  'euc-kr',
  ...WINDOWS_PAGES,
  'iso-8859-2',
  'iso-8859-7',
  'koi8-r',
  'macintosh',
];
const LETTERS = Array.from({ length: 26 }, (_, index) => String.fromCharCode(65 + index));
/** Regions of `Intl` that are groups or placeholders. */
const NO_COUNTRIES = ['EU', 'EZ', 'UN', 'QO', 'XA', 'XB', 'ZZ'];

export function useScaleChoices(): (field: ImportField, present: number) => Option[] {
  const { t } = useTranslation();
  return (field, present) =>
    [...new Set([...SCALES, present])].map((factor) => {
      const times = field === 'weightKg' && factor === 1000 ? t('imports.tonnes') : `× ${formatAmount(factor)}`;
      return { value: String(factor), label: factor === 1 ? t('imports.asWritten') : times };
    });
}

export function monthChoices(locale: Locale): Option[] {
  const names = new Intl.DateTimeFormat(locale, { month: 'long', timeZone: 'UTC' });
  return Array.from({ length: 12 }, (_, index) => ({
    value: String(index + 1),
    label: names.format(Date.UTC(2000, index)),
  }));
}

export function countryChoices(locale: Locale): Option[] {
  const { compare } = new Intl.Collator(locale);
  return LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
    .map((value) => ({ value, label: countryName(value, locale) }))
    .filter(({ value, label }) => label !== value && !NO_COUNTRIES.includes(value))
    .sort((a, b) => compare(a.label, b.label));
}
