import { memoised } from './memo.ts';

const UNACCENTED: Record<string, string> = { đ: 'd', ı: 'i', ß: 'ss', ø: 'o', ł: 'l' };

/** Lower case, without accents or full-width forms. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[đıßøł]/g, (letter) => UNACCENTED[letter] ?? letter);
}

/** Only the letters and digits, folded: what two spellings of one word share. */
export const squeeze = memoised((text) => fold(text).replace(/[^\p{L}\p{N}]/gu, ''));

/** Word lists are written as text with commas between the entries. */
export function entries(list: string): string[] {
  return list
    .split(',')
    .map((entry) => entry.trim())
    .filter(Boolean);
}

/** Looks a text up among each key's spellings. */
export function dictionary<Key extends string>(spellings: Record<Key, string>): (text: string) => Key | undefined {
  const keys = new Map<string, Key>();
  for (const [key, list] of Object.entries(spellings) as [Key, string][]) {
    for (const spelling of entries(list)) keys.set(squeeze(spelling), key);
  }
  return (text) => keys.get(squeeze(text));
}

/** What files write for "no value". `NA` is not here, since it is Namibia. */
export const BLANK_PATTERN = '[-–—?.…:*/_ ]*|#?n/a|n\\.a\\.?|null|nan|none|nil|\\\\n|not stated|未注明';
const BLANK = new RegExp(`^(${BLANK_PATTERN})$`, 'i');

export const isBlank = (text: string): boolean => BLANK.test(text.trim());

/** A whole number as a spreadsheet may have rewritten it (`842.0`, `201,401`), as plain digits. */
export function wholeDigits(text: string): string | undefined {
  if (/^\d+([.,]0+)?$/.test(text) && !/^\d{1,3}[.,]000$/.test(text)) return text.replace(/[.,]0+$/, '');
  const grouped = /^([1-9]\d{0,2}([,. '])\d{3}(?:\2\d{3})*)(?:[.,]0{1,2})?$/.exec(text);
  return grouped?.[1]?.replace(/\D/g, '');
}
