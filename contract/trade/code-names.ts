// The labels are large, so only pages that are loaded on demand import this file.
import type { Locale, Translated } from '../core/messages.ts';
import { isFieldRef, type FieldRef } from './field-refs.ts';
import type { FieldName } from './fields.ts';
import hs from './hs-labels.json' with { type: 'json' };
import { keyLabel } from './labels.ts';

export interface CodeLabel extends Translated {
  /** Other words that people search for these goods by. */
  words: string[];
}

/** Every chapter and heading, and a few well-known subheadings. Model-written, and not the legal text. */
export const CODE_LABELS: ReadonlyMap<string, CodeLabel> = new Map(
  hs.labels.map((line) => {
    const [code = '', en = '', zh = '', words] = line.split('|');
    return [code, { en, zh, words: words?.split(',') ?? [] }];
  }),
);

/** Ends the name of the most frequent product, where a code's records have several. */
export const AND_OTHER_GOODS = ', …';
const LONGEST_SHORT_NAME = 32;

export const isCodeField = (field: FieldName | FieldRef): boolean => !isFieldRef(field) && field.startsWith('hs');

/** Whether it is one product's everyday name, in the reader's script. A publisher's legal text is not. */
const readsWell = (name: string, locale: Locale): boolean =>
  name.length <= LONGEST_SHORT_NAME &&
  !name.includes(';') &&
  !name.endsWith(AND_OTHER_GOODS) &&
  /\p{Script=Han}/u.test(name) === (locale === 'zh');

/** What to call the goods of a code. `given` is what the data calls them. Failing all else, it is the name of the level above. */
export function codeName(code: string | null, given: string | null | undefined, locale: Locale): string | undefined {
  if (code === null) return undefined;
  if (given && (readsWell(given, locale) || !CODE_LABELS.has(code))) return given;
  const digits = /^[\d. ]+$/.test(code) ? code.replace(/\D/g, '') : '';
  return [6, 4, 2].map((length) => CODE_LABELS.get(digits.slice(0, length))).find(Boolean)?.[locale];
}

/** As `keyLabel`, but no code is a bare number. */
export function namedKey(
  field: FieldName | FieldRef,
  key: string | null,
  given: string | null | undefined,
  locale: Locale,
  separator = ' ',
): string {
  const name = isCodeField(field) && codeName(key, given, locale);
  return keyLabel(field, key, locale) + (name ? separator + name : '');
}
