import type { FoundCode } from '../../contract/data/codes/index.ts';
import { CODE_LABELS, codeName } from '../../contract/trade/code-names.ts';
import { SUBHEADING_DIGITS } from '../../contract/trade/revisions.ts';
import { isChinese, phraseOf, type Phrase } from './words.ts';

type OfficialNames = ReadonlyMap<string, string>;

interface Entry {
  code: string;
  /** Its labels and its other words. */
  names: Phrase[];
  /** The goods that its labels list: "tea" in "Coffee, tea and spices". */
  parts: Phrase[];
  size: number;
}

const NO_NAMES: OfficialNames = new Map();
/** Headings come first: they change least between revisions, and every source has them. */
const LEVEL_ORDER = [4, 6, 2];

let labelled: Entry[] | undefined;
const labelledEntries = (): Entry[] =>
  (labelled ??= [...CODE_LABELS].map(([code, { en, zh, words }]) => ({
    code,
    names: [en, zh, ...words].map(phraseOf),
    parts: [en, zh].flatMap((label) => label.split(/,| and |[、及等（）()]/)).map(phraseOf),
    size: en.length,
  })));

const officials = new WeakMap<OfficialNames, Entry[]>();
function officialEntries(names: OfficialNames): Entry[] {
  const entries =
    officials.get(names) ??
    [...names].map(([code, name]) => ({ code, names: [phraseOf(name)], parts: [], size: name.length }));
  officials.set(names, entries);
  return entries;
}

const same = (a: string[], b: string[]): boolean => a.length === b.length && a.every((word, at) => word === b[at]);
/** Chinese has no spaces, so a word may stand anywhere in a run. */
const has = ({ stems }: Phrase, word: string): boolean =>
  isChinese(word) ? stems.some((own) => own.includes(word)) : stems.includes(word);
const hasAll = ({ names }: Entry, words: string[]): boolean =>
  words.every((word) => names.some((name) => has(name, word)));

/** The ways to match, best first. */
function testsFor({ words, stems }: Phrase): ((entry: Entry) => boolean)[] {
  const [last = '', ending] = [words.at(-1), stems.join(' ')];
  return [
    ({ names }) => names.some((name) => same(name.words, words)),
    ({ parts }) => parts.some((part) => same(part.words, words)),
    ({ names }) => names.some((name) => same(name.stems, stems)),
    ({ parts }) => parts.some((part) => same(part.stems, stems)),
    // "Instant coffee" is coffee, and "coffee machines" are not.
    ({ parts }) =>
      parts.some((part) =>
        isChinese(ending) ? part.stems.join(' ').endsWith(ending) : same(part.stems.slice(-stems.length), stems),
      ),
    (entry) => hasAll(entry, stems),
    (entry) =>
      hasAll(entry, stems.slice(0, -1)) && entry.names.some((name) => name.words.some((word) => word.startsWith(last))),
  ];
}
/** So many of those tests mean that the search names the goods, unless other goods pass an earlier one. */
const WHOLE_TESTS = 4;

/** For a search that says more than any label, such as "organic coffee beans": the longest name within it. */
function lengthWithin({ names, parts }: Entry, search: Phrase): number {
  const lengths = [...names, ...parts]
    .filter(({ stems }) => stems.every((word) => word.length > 1 && has(search, word)))
    .map(({ stems }) => stems.join('').length);
  return Math.max(0, ...lengths);
}

interface Match {
  code: string;
  isWhole: boolean;
}

function matchWords(text: string, official: OfficialNames): Match[] {
  const search = phraseOf(text);
  if (search.words.length === 0) return [];
  const tests = testsFor(search);
  const levelOf = ({ code }: Entry): number => LEVEL_ORDER.indexOf(code.length);
  const ranked = (entries: Entry[]): Match[] =>
    entries
      .map((entry) => ({ ...entry, rank: tests.findIndex((test) => test(entry)) }))
      .filter(({ rank }) => rank >= 0)
      .sort((a, b) => a.rank - b.rank || levelOf(a) - levelOf(b) || (a.rank < WHOLE_TESTS ? 0 : a.size - b.size))
      // Once "tea" names goods, it is no longer the start of "teaching".
      .filter(({ rank }, _, [best]) => rank < tests.length - 1 || (best?.rank ?? 0) >= WHOLE_TESTS)
      .map(({ code, rank }, _, [best]) => ({ code, isWhole: rank < WHOLE_TESTS && rank === best?.rank }));
  const found = [...ranked(labelledEntries()), ...ranked(officialEntries(official))];
  if (found.length > 0) return found;
  return labelledEntries()
    .map((entry) => ({ ...entry, length: lengthWithin(entry, search) }))
    .filter(({ length }) => length > 0)
    .sort((a, b) => b.length - a.length || levelOf(a) - levelOf(b))
    .map(({ code }) => ({ code, isWhole: false }));
}

/** The code itself, if it can be one, and then those below it. */
function matchDigits(digits: string, official: OfficialNames): Match[] {
  const isCode = digits.length % 2 === 0 && digits.length <= 14 && CODE_LABELS.has(digits.slice(0, 4));
  const below = [...CODE_LABELS.keys(), ...official.keys()]
    .filter((code) => code.startsWith(digits))
    .sort((a, b) => a.length - b.length || a.localeCompare(b));
  return [...(isCode ? [digits] : []), ...below].map((code) => ({ code, isWhole: code === digits }));
}

/** Of a subheading, or of a tariff line's. */
export const officialName = (official: OfficialNames, code: string): string | undefined =>
  official.get(code.slice(0, SUBHEADING_DIGITS));

/** HS codes by words in English or Chinese, or by their first digits. The best comes first. */
export function findCodes(text: string, official = NO_NAMES): FoundCode[] {
  const digits = /^(?:hs)?([\d.\s]+)$/i.exec(text.normalize('NFKC').trim())?.[1]?.replace(/\D/g, '');
  const matches = digits ? matchDigits(digits, official) : matchWords(text, official);
  return [...Map.groupBy(matches, ({ code }) => code)].map(([code, [best]]) => {
    const given = CODE_LABELS.has(code) ? undefined : officialName(official, code);
    const name = { en: codeName(code, given, 'en') ?? '', zh: codeName(code, given, 'zh') ?? '' };
    return { code, name, isWhole: best?.isWhole ?? false };
  });
}
