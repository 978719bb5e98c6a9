import type { Translated } from '../../../contract/core/messages.ts';
import { both } from '../../../contract/platform/kit/index.ts';

const LENGTH = 120;

/** The start of what someone wrote, for the message that tells staff of it. */
export function openingOf(text: string): Translated {
  const opening = text.length > LENGTH ? `${text.slice(0, LENGTH).toWellFormed()}…` : text;
  return both(opening, opening);
}
