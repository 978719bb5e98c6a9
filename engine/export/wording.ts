import type { Locale, MessageParams } from '../../contract/core/messages.ts';
import { TEXTS, wordingOf } from '../../contract/texts/index.ts';

/** The importer knows our own workbooks by `records` and `about`. */
export const WORDING = TEXTS.exports.wording;

export type Say = (key: keyof typeof WORDING, params?: MessageParams) => string;

export function wordingIn(language: Locale): Say {
  return wordingOf(WORDING, language);
}
