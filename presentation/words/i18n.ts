import { createInstance, type i18n } from 'i18next';
import { MESSAGES } from '../../contract/catalogue.ts';
import { MESSAGE_PREFIX, type Locale, type Message, type MessageParams } from '../../contract/core/messages.ts';
import { RESOURCES } from '../../contract/texts/index.ts';
import { formatNumber } from './format.ts';

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof RESOURCES.en };
  }
}

function createI18n(locale: Locale): i18n {
  const apiMsg = Object.fromEntries(Object.entries(MESSAGES).map(([code, text]) => [code, text[locale]]));
  const instance = createInstance();
  void instance.init({
    lng: locale,
    resources: { [locale]: { translation: { ...RESOURCES[locale], apiMsg } } },
    initAsync: false,
    // React escapes what it shows.
    interpolation: { escapeValue: false },
  });
  return instance;
}

/** Most windows need one language, and most runs of a server none. */
const made: Partial<Record<Locale, i18n>> = {};

/** One for each language, so that the address alone decides which a page speaks. */
export const I18N: Readonly<Record<Locale, i18n>> = {
  get en() {
    return (made.en ??= createI18n('en'));
  },
  get zh() {
    return (made.zh ??= createI18n('zh'));
  },
};

/** Smaller numbers may be years or statuses, which take no separator. */
const GROUPED_FROM = 10_000;

/** Translates a key that is known only at run time. One that we have no words for reads as a server error. */
export function translateKey(key: string, params: MessageParams, locale: Locale): string {
  const replace = Object.fromEntries(
    Object.entries(params).map(([name, value]) => [
      name,
      typeof value === 'number' && Math.abs(value) >= GROUPED_FROM
        ? formatNumber(value, Number.isInteger(value) ? 0 : 2)
        : value,
    ]),
  );
  return I18N[locale].t(key, { replace, defaultValue: I18N[locale].t('common.serverError') });
}

export function translateMessage({ code, params }: Message, locale: Locale): string {
  return translateKey(MESSAGE_PREFIX + code, params, locale);
}
