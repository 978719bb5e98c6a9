import { monthNamed } from './month-names.ts';
import { fold } from './text.ts';

/** What a label says of a period that may be longer than a month. */
export interface PeriodWords {
  years: string[];
  /** In the order written. */
  months: number[];
  /** A quarter or a half year. */
  part?: { place: number; months: number };
  isFiscal: boolean;
  /** It runs from the beginning of its year. */
  isToDate: boolean;
  /** So many months, of which the named one is the last. */
  ending?: number;
}

const anyOf = (list: string): string => `(?:${fold(list).split(', ').join('|')})`;
/** Chinese, Japanese and Korean put no spaces between words. */
const word = (pattern: string): RegExp => new RegExp(`(?<![a-zа-я])(?:${pattern})(?![a-zа-я])`, 'u');

const QUARTER = anyOf(
  'quarters?, qtr, qrt, quartal, trimestre, trim, kwartaal, kwartał, kuartal, triwulan, tw, çeyrek, quý, квартал, кв, 四半期, 季度, 季, 분기',
);
const HALF = anyOf('half[ -]?year, half, semestre, semester, halbjahr, hj, yarıyıl, полугодие, 半年, 半期, 반기');
const FISCAL = anyOf(
  '(?:fiscal|financial|marketing|crop)[ _-]?(?:years?|yr), fiscal(?= [0-9]), f\\.?y\\.?, año fiscal, ano fiscal, wirtschaftsjahr, 财年, 财政年度, 会計年度, 회계연도',
);
const TO_DATE = anyOf(
  'ytd, year[ -]to[ -]date, cumulative, cumul, acumulado, kumuliert, 累计, 累計, 누계, through, thru, up ?to, until, till, hasta, 截至',
);

export const QUARTER_WORD = word(QUARTER);
export const HALF_WORD = word(HALF);
export const FISCAL_WORD = word(FISCAL);
export const TO_DATE_WORD = word(TO_DATE);

const PLACES = [
  '0?1, i, first, primer, primero, primeiro, premier, erstes, 一, 上, 상',
  '0?2, ii, second, segundo, deuxième, zweites, 二, 下, 하',
  '0?3, iii, third, tercer, tercero, terceiro, troisième, drittes, 三',
  '0?4, iv, fourth, cuarto, quarto, quatrième, viertes, 四',
].map(anyOf);
const PLACE = `(?<!\\d)(${PLACES.join('|')})(?!\\d)`;
const ORDINAL = '(?:st|nd|rd|th|er|eme|[eo°.]|-?и)?\\.?';

const partPatterns = (name: string, letters: string): RegExp[] => [
  word(`(?:第|(?<![\\d]))${PLACE}${ORDINAL}[ -]?${name}\\.?`),
  word(`${name}\\.?[ _-]?${PLACE}`),
  word(`[${letters}](0?[1-4])(?!\\d)`),
  word(`(?<!\\d)([1-4])[${letters}]`),
];
const PARTS = [
  { months: 3, patterns: partPatterns(QUARTER, 'qt') },
  { months: 6, patterns: partPatterns(HALF, 'hs') },
];

const MONTH_SIGN = `(?:月份?|${fold('월')})`;
const NUMBERED_RUN = new RegExp(`(?<!\\d)(\\d\\d?)${MONTH_SIGN}? ?[-–—~〜至到] ?(\\d\\d?)${MONTH_SIGN}`);
const NUMBERED_MONTH = new RegExp(`(?<!\\d)(\\d\\d?)${MONTH_SIGN}`);
const ENDING = word(`(?:(\\d\\d?) months|(year)|(quarter|qtr)) end(?:ed|ing)(?: in)?|(\\d\\d?) months to`);
const LINK = new RegExp(
  `^${anyOf('to, a, al, à, au, bis, s, d, sd, по, с, de, del, do, du, of, from, года?, г, 年, 년')}$`,
);

export function readPeriodWords(folded: string): PeriodWords | undefined {
  let text = folded;
  const take = (pattern: RegExp): (string | undefined)[] | undefined => {
    const found = pattern.exec(text);
    if (found) text = text.replace(pattern, ' ');
    return found?.slice(1);
  };
  const [count, year, quarter, countTo] = take(ENDING) ?? [];
  const said: PeriodWords = {
    years: [],
    months: [],
    ending: year ? 12 : quarter ? 3 : Number(count ?? countTo) || undefined,
    isFiscal: Boolean(take(FISCAL_WORD)),
    isToDate: Boolean(take(TO_DATE_WORD)),
  };
  take(TO_DATE_WORD);
  for (const { months, patterns } of PARTS) {
    const pattern = said.part ? undefined : patterns.find((each) => each.test(text));
    const [written] = (pattern && take(pattern)) ?? [];
    if (written) said.part = { place: PLACES.findIndex((place) => new RegExp(`^${place}$`).test(written)) + 1, months };
  }
  // "March quarter 2024"
  if (!said.part && take(QUARTER_WORD)) said.ending = 3;
  // "2024年前10月"
  const firstMonths = take(/前(\d\d?)个?月/);
  said.isToDate ||= Boolean(firstMonths);
  said.months = (firstMonths ?? take(NUMBERED_RUN) ?? take(NUMBERED_MONTH) ?? []).map(Number);

  if (/[^\p{L}\d\s.,:'’/()_~–—-]/u.test(text)) return undefined;
  for (const token of text.match(/\d+|\p{L}+/gu) ?? []) {
    const month = monthNamed(token);
    if (month) said.months.push(month);
    else if (/^(\d\d){1,2}$/.test(token)) said.years.push(token);
    else if (!LINK.test(token)) return undefined;
  }
  const isSound =
    said.months.every((month) => month >= 1 && month <= 12) &&
    said.months.length <= 2 &&
    said.years.length <= 2 &&
    (said.ending ?? 0) <= 12 &&
    (said.part ? said.part.place * said.part.months <= 12 : true);
  return isSound ? said : undefined;
}

/** The months of a year that the words name: the first, and how many. `start` is the year's own first month. */
export function runOf(said: PeriodWords, start: number): { month: number; months: number } | undefined {
  const { part, ending, isToDate } = said;
  const [first, second] = said.months;
  const wrapped = (month: number): number => ((month + 11) % 12) + 1;
  const between = (from: number, to: number) => ({ month: from, months: wrapped(to - from + 1) });
  if (first && second) return between(first, second);
  if (part) {
    const last = wrapped(start + part.place * part.months - 1);
    return first ? undefined : between(isToDate ? start : wrapped(last - part.months + 1), last);
  }
  if (first) return between(ending ? wrapped(first - ending + 1) : isToDate ? start : first, first);
  // A year to date that does not say where it ends is no year.
  return isToDate || ending ? undefined : { month: start, months: 12 };
}

/** The runs of months that a text names, as in "April-March" or "1-10月". */
export function runsIn(text: string): { first: number; last: number }[] {
  const named = /(\p{L}{3,})\.?(?: \d\d?)? ?(?:[-–—/]|\b(?:to|through|a|bis)\b) ?(?:\d\d? )?(?=(\p{L}{3,}))/gu;
  const numbered = /(?<!\d)(\d\d?)月?[-–—~至](\d\d?)月/g;
  return [
    ...[...fold(text).matchAll(named)].map(([, from = '', to = '']) => [monthNamed(from), monthNamed(to)]),
    ...[...fold(text).matchAll(numbered)].map(([, from, to]) => [Number(from), Number(to)]),
  ].flatMap(([first, last]) => (first && last && first <= 12 && last <= 12 ? [{ first, last }] : []));
}
