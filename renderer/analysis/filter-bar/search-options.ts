import type { Locale } from '../../../contract/core/messages.ts';
import type { OwnProduct } from '../../../contract/analysis/goods/index.ts';
import type { Suggestion } from '../../../contract/analysis/views/index.ts';
import type { FilterSubject } from '../../../contract/trade/field-refs.ts';
import type { FilterField } from '../../../contract/trade/fields.ts';
import { keyLabel } from '../../../contract/trade/labels.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { codeName, namedKey } from '../../../contract/trade/code-names.ts';
import { forEnds, withOwnProduct, withValue } from '../../../presentation/filter/edit.ts';
import { MAX_WORDS_LENGTH } from '../../../presentation/filter/url.ts';

export const MAX_SEARCH_LENGTH = 200;

/** Among equal matches, the earlier field is offered first. */
const SEARCHED_FIELDS: FilterField[] = [
  ...(['hs', 'product', 'partner', 'reporter', 'destination', 'origin', 'partnerGroup', 'company'] as const),
  ...(['port', 'foreignPort', 'originPlace', 'transport'] as const),
];

export interface SearchOption {
  field: FilterSubject | 'words';
  key: string;
  text: string;
  records?: number;
  named?: Suggestion['named'];
  label?: string | null;
  /** Those of a product of the user's own. */
  codes?: string[];
}

export function suggestRequest(filter: Filter, text: string) {
  return { filter, text, fields: SEARCHED_FIELDS, limitPerField: 4, byName: 'all' as const };
}

export function suggestionText({ field, key, label }: Suggestion, locale: Locale): string {
  return namedKey(field, key, label, locale, ' · ');
}

/**
 * Whole matches, then those that begin with the text, then the rest, then the words in the description. So that Enter
 * still searches for words, codes that have no records, or only a name like the text, come after that.
 */
export function searchOptions(
  typed: string,
  suggestions: Suggestion[],
  own: OwnProduct[],
  locale: Locale,
): SearchOption[] {
  const wanted = typed.toLowerCase();
  const distance = ({ field, key, text, named }: SearchOption): number => {
    const names = [key, text, field === 'words' ? '' : keyLabel(field, key, 'en')].map((name) => name.toLowerCase());
    return names.includes(wanted) ? 0 : named === 'whole' ? 1 : names.some((name) => name.startsWith(wanted)) ? 2 : 3;
  };
  const code = typed.replace(/[.\s]/g, '');
  const isRemote = ({ key, label, records, named }: SearchOption): boolean =>
    records === 0 || (named === 'part' && !key.startsWith(code) && !label?.toLowerCase().includes(wanted));
  const all = suggestions.map((found): SearchOption => ({ ...found, text: suggestionText(found, locale) }));
  const options = all.filter((option) => !isRemote(option));
  const below = options.filter(({ field, key }) => field === 'hs' && key.startsWith(code));
  if (/^\d{2,}$/.test(code) && below.length > 0 && below.every(({ key }) => key !== code)) {
    options.unshift({
      field: 'hs',
      key: code,
      text: [`${code}…`, codeName(code, null, locale)].filter(Boolean).join(' · '),
    });
  }
  const products = own
    .filter(({ name }) => name.toLowerCase().includes(wanted))
    .map(({ name, codes }): SearchOption => ({ field: 'hs', key: name, text: name, codes }));
  return [
    ...[...products, ...options].sort((a, b) => distance(a) - distance(b)),
    { field: 'words', key: typed, text: typed },
    ...all.filter(isRemote).sort((a, b) => distance(a) - distance(b)),
  ];
}

export function applyOption(filter: Filter, { field, key, codes }: SearchOption): Filter {
  if (codes) return withOwnProduct(filter, codes);
  if (field !== 'words') return withValue(forEnds(filter, field), field, key);
  const all = `${filter.words?.all ?? ''} ${key}`.trim().slice(-MAX_WORDS_LENGTH);
  return { ...filter, words: { ...filter.words, all } };
}
