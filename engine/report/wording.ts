import type { Locale, MessageParams } from '../../contract/core/messages.ts';
import { unitsIn, type Units } from '../../contract/analysis/indicators/wording.ts';
import { TEXTS, wordingOf } from '../../contract/texts/index.ts';

/** A section's title also names its sheet, so it keeps to Excel's rules for that. */
const WORDING = TEXTS.report.wording;

export type Tell = (word: keyof typeof WORDING, params?: MessageParams) => string;

export function reportWording(units: Units, locale: Locale): Tell {
  return wordingOf(WORDING, locale, unitsIn(units, locale));
}
