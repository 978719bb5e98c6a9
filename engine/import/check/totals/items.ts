import { OF_WHICH, resolveCountry } from '../../values/countries.ts';
import { readHeader } from '../../detect/header-words.ts';
import { chapterRun } from '../../values/hs.ts';
import { placeOf, type Place } from '../../values/places.ts';
import { fold } from '../../values/text.ts';
import { TOTAL_PATTERN } from '../../values/vocabulary.ts';
import { NOBODY } from '../statistics.ts';
import type { Item } from './proofs.ts';
import type { Named } from './series.ts';

/* What the words of each name say. They only guide the arithmetic, which has the last word. */

const TOTAL_WORD = new RegExp(
  `(?<!\\p{Script=Latin})(${TOTAL_PATTERN}|world|alle?|tous|toutes|tod[oa]s|tutti|totaal|totalt|overall)(?!\\p{Script=Latin})`,
  'giu',
);
const OF_EVERYTHING =
  /\b(grand|merchandise|trade|commodities|countries|partners|destinations|origins|markets|items|sectors|of|for|all)\b/gi;

function saysOf(label: string): Item['says'] {
  const others = label.replace(TOTAL_WORD, ' ');
  if (/rest|other/i.test(label)) return undefined;
  if (/excl/i.test(label)) return others === label ? undefined : 'something';
  const { unknownWords, tags } = readHeader(others.replace(OF_EVERYTHING, ' '));
  // "India's total exports" names the reporter.
  const isOfTrade = tags.has('import') || tags.has('export');
  const isPlain =
    unknownWords.every((word) => isOfTrade && resolveCountry(word, false, 4)) &&
    !tags.has('numbered') &&
    !tags.has('other');
  // "Merchandise exports" names no goods in particular.
  if (others === label)
    return isOfTrade && isPlain && unknownWords.length === 0 && !/re-?|domestic|foreign/i.test(label)
      ? 'everything'
      : undefined;
  return isPlain && !/sub|sous|zwischen|小计|소계/i.test(label) ? 'everything' : 'something';
}

const codesOf = (place: Place | undefined): string[] =>
  place?.kind === 'group' ? place.codes : place?.kind === 'country' && place.code ? [place.code] : [];

export function countryItems(series: Named[]): Item[] {
  const places = new Map(
    series.map(({ key }) => [key, key === NOBODY ? ({ kind: 'residual' } as const) : placeOf(key)]),
  );
  // A column with no country in it holds something else, such as provinces.
  const hasCountries = [...places.values()].some((place) => codesOf(place).length > 0);
  return series.map((own, order): Item => {
    const place = places.get(own.key);
    if (place?.kind === 'world') return { ...own, kind: 'world' };
    const says = place?.kind === 'unknown' ? saysOf(own.label) : undefined;
    if (place?.kind === 'unknown') return { ...own, kind: hasCountries || says ? 'suspect' : 'named', says };
    if (place?.kind !== 'group') return { ...own, kind: 'single', isResidual: place?.kind === 'residual' };
    const holds = ({ key, label }: Item): boolean => {
      const other = places.get(key);
      if (other?.kind === 'residual')
        return (
          label.length > own.label.length &&
          new RegExp(`\\b${fold(own.label).replace(/\W+/g, '\\W+')}\\b`).test(fold(label)) &&
          /\w/.test(own.label)
        );
      const codes = codesOf(other);
      const isLater = series.findIndex((each) => each.key === key) > order;
      return (
        codes.length > 0 &&
        codes.every((code) => place.codes.includes(code)) &&
        (codes.length < place.codes.length || isLater)
      );
    };
    const meets = ({ key }: Item): boolean => codesOf(places.get(key)).some((code) => place.codes.includes(code));
    return { ...own, kind: 'group', holds, meets };
  });
}

const leadingCode = (label: string): string | undefined => /^\d[\d.]*(?=\W|$)/.exec(label)?.[0].replaceAll('.', '');

/** Goods, ports and the like. `isCoded` tells the names that are codes of a known list. */
export function namedItems(series: Named[], all: string, isCoded: (key: string) => boolean): Item[] {
  const codes = series.flatMap(({ label }) => leadingCode(label) ?? []);
  const parents = new Set(
    codes.flatMap((code) => Array.from({ length: code.length - 1 }, (_, at) => code.slice(0, at + 1))),
  );
  const hasCoded = series.some(({ key }) => isCoded(key));
  return series.map((own, order): Item => {
    if (own.key === all) return { ...own, kind: 'world' };
    if (isCoded(own.key)) return { ...own, kind: 'single' };
    const [first = '', last] = chapterRun(own.label) ?? [];
    if (last)
      return {
        ...own,
        kind: 'group',
        holds: ({ key }) => /^\d\d/.test(key) && key.slice(0, 2) >= first && key.slice(0, 2) <= last,
      };
    const outline = /^\d+(\.\d+)*(?=\.? )/.exec(own.label)?.[0];
    if (
      outline &&
      series.some(({ label }) => label.startsWith(`${outline}.`) && /^\d/.test(label.slice(outline.length + 1)))
    )
      return { ...own, kind: 'group', holds: ({ label }) => label.startsWith(`${outline}.`) };
    if (own.headsList) return { ...own, kind: 'suspect' };
    const end = series.findIndex(({ label }, at) => at > order && !OF_WHICH.test(label));
    const ofWhich = OF_WHICH.test(own.label) ? [] : series.slice(order + 1, end < 0 ? undefined : end);
    // Where only the first member says "of which", the next row may be another.
    if (ofWhich.length === 1 && (series[end]?.sum ?? Infinity) <= own.sum - (ofWhich[0]?.sum ?? 0))
      return { ...own, kind: 'suspect' };
    if (ofWhich.length > 0)
      return { ...own, kind: 'group', holds: ({ key }) => ofWhich.some((each) => each.key === key) };
    const [code, says] = [leadingCode(own.label), saysOf(own.label)];
    // A code that others begin with may be their parent, or only a number in the same list.
    if (code && parents.has(code) && !says)
      return { ...own, kind: 'suspect', holds: ({ label }) => leadingCode(label)?.startsWith(code) === true };
    return {
      ...own,
      kind: (says ?? (hasCoded && /section|chapter|group|类|章/i.test(own.label))) ? 'suspect' : 'named',
      says,
    };
  });
}
