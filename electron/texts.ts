import { fillPlaceholders, type Locale, type MessageParams } from '../contract/core/messages.ts';
import { TEXTS } from '../contract/texts/index.ts';

export type TextName = keyof typeof TEXTS.desktop.native;

/** The words of native menus and dialogs. */
export function text(name: TextName, locale: Locale, params: MessageParams = {}): string {
  return fillPlaceholders(TEXTS.desktop.native[name][locale], params);
}
