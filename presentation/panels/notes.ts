import type { Locale, Message } from '../../contract/core/messages.ts';
import { TEXTS } from '../../contract/texts/index.ts';
import { FILTER_FIELDS, isOneOf } from '../../contract/trade/fields.ts';
import { countryName, FIELD_LABELS } from '../../contract/trade/labels.ts';
import { shortened } from '../chart/index.ts';
import { parseFilter } from '../filter/url.ts';
import { I18N, translateMessage } from '../words/i18n.ts';

/** The server names countries and fields by their keys. */
export function noteText({ code, params }: Message, locale: Locale): string {
  const named = Object.entries(params).map(([name, value]): [string, string | number] => {
    if (typeof value !== 'string') return [name, value];
    if (name === 'field' && isOneOf(FILTER_FIELDS, value)) return [name, FIELD_LABELS[value][locale]];
    if (name === 'countries')
      return [
        name,
        value
          .split(', ')
          .map((key) => countryName(key, locale))
          .join(TEXTS.common.listSeparator[locale]),
      ];
    return [name, code === 'bothSidesOfTrade' ? countryName(value, locale) : value];
  });
  return translateMessage({ code, params: Object.fromEntries(named) }, locale);
}

interface Noted {
  notes: Message[];
  /** The codes of those to leave out. */
  expected?: readonly string[];
  currency?: string;
  /** The address, whose faulty parts are named. */
  search: string;
}

/** The caveats that belong beside the figures. */
export function caveatsOf({ notes, expected = [], currency, search }: Noted, locale: Locale): string[] {
  const { t } = I18N[locale];
  const { ignored } = parseFilter(search);
  const muted = [...expected, ...(currency ? ['unconvertedLeftOut'] : [])];
  return [
    ...(ignored.length > 0 ? [t('filter.ignored', { parts: shortened(ignored.join(', '), 200) })] : []),
    ...(currency ? [t('views.declaredOnly', { currency })] : []),
    ...notes.filter(({ code }) => !muted.includes(code)).map((note) => noteText(note, locale)),
  ];
}
