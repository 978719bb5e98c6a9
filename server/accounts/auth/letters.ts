import { CODE_MINUTES } from '../../../contract/accounts/auth/index.ts';
import type { Locale, MessageParams } from '../../../contract/core/messages.ts';
import { TEXTS, wordingOf } from '../../../contract/texts/index.ts';

const texts = TEXTS.auth.letters;

export type CodePurpose = keyof typeof texts.purposes;
export type SecurityChange = keyof typeof texts.changes;

function letter(kind: 'code' | 'activation' | 'change', params: MessageParams, locale: Locale) {
  const say = wordingOf(texts[kind], locale, params);
  return { subject: say('subject'), text: say('text') };
}

/** Short enough for a text message, and without a link, which China bars in those. */
export const codeLetter = (purpose: CodePurpose, code: string, locale: Locale) =>
  letter('code', { use: texts.purposes[purpose][locale], code, minutes: CODE_MINUTES }, locale);

export const activationLetter = (link: string, days: number, locale: Locale) =>
  letter('activation', { link, days }, locale);

export const changeLetter = (change: SecurityChange, locale: Locale) =>
  letter('change', { what: texts.changes[change][locale] }, locale);
