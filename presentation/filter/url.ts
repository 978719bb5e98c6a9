import {
  fieldRefSchema,
  isFieldRef,
  refsAmong,
  type FieldRef,
  type FilterSubject,
} from '../../contract/trade/field-refs.ts';
import { FILTER_FIELDS, FLOWS, isOneOf, NUMBER_FIELDS, TIME_FIELDS } from '../../contract/trade/fields.ts';
import { LIKE_GOODS } from '../../contract/trade/like-goods.ts';
import { isTimeKey } from '../../contract/trade/periods.ts';
import { keywordsSchema, monthSchema, OUTLIER_CHOICES, type Filter } from '../../contract/trade/query.ts';
import { priceBasisSchema } from '../../contract/trade/units.ts';
import { RELATIVE_PERIODS } from '../../contract/trade/relative-periods.ts';

/*
 * A filter as a query string: `partner=US&partner=BR&not.port=~&from=2024-01&min.valueUsd=1000&words.all=arabica`.
 * Any other field goes by its name in brackets: `[category]=Cups&min.[pieces]=100`.
 */

export const WORD_RULES = ['all', 'any', 'none', 'phrase'] as const;
export const MAX_WORDS_LENGTH = 500;
const MAX_VALUES = 5000;
const MAX_VALUE_LENGTH = 32_767;

/** Stands for "Not stated". A value that itself begins with it gets a second one. */
const NOT_STATED = '~';

function canBeKey(field: FilterSubject, text: string): boolean {
  if (field === 'flow') return isOneOf(FLOWS, text);
  return !isOneOf(TIME_FIELDS, field) || isTimeKey(field, text);
}

const isRef = (name: string): name is FieldRef => fieldRefSchema.safeParse(name).success;

export type Param = [name: string, value: string];

export function isFilterParam(name: string): boolean {
  return (
    /^(from|to|period|fiscalStart|keyword|outliers|subsidiaries)$|^(not|min|max|words|outliers)\./.test(name) ||
    isOneOf(FILTER_FIELDS, name) ||
    isFieldRef(name)
  );
}

function readValue(filter: Filter, side: 'include' | 'exclude', field: string, text: string): boolean {
  if (!(isOneOf(FILTER_FIELDS, field) || isRef(field)) || text === '' || text.length > MAX_VALUE_LENGTH) return false;
  if (!canBeKey(field, text)) return false;
  const value = text === NOT_STATED ? null : text.replace(/^~(?=~)/, '');
  const values = ((filter[side] ??= {})[field] ??= []);
  if (values.length >= MAX_VALUES) return false;
  if (!values.includes(value)) values.push(value);
  return true;
}

function readOutliers(filter: Filter, part: string, text: string): boolean {
  const priceBasis = priceBasisSchema.safeParse(text).data;
  if (part === '' && isOneOf(OUTLIER_CHOICES, text)) filter.outliers = { keep: text };
  else if (filter.outliers && part === 'like' && isOneOf(LIKE_GOODS, text)) filter.outliers.like = text;
  else if (filter.outliers && part === 'per' && priceBasis) filter.outliers.priceBasis = priceBasis;
  else return false;
  return true;
}

/** Adds one parameter to the filter, and tells whether it could. */
function readParam(filter: Filter, [name, text]: Param): boolean {
  const [kind = '', subject = ''] = name.split(/\.(.*)/s);
  if (kind === 'from' || kind === 'to') {
    const [from, to] = kind === 'from' ? [text, filter.to] : [filter.from, text];
    if (!monthSchema.safeParse(text).success || (from && to && from > to)) return false;
    filter[kind] = text;
  } else if (kind === 'period') {
    if (!isOneOf(RELATIVE_PERIODS, text)) return false;
    filter.period = text;
  } else if (kind === 'fiscalStart') {
    if (!/^([1-9]|1[0-2])$/.test(text)) return false;
    filter.fiscalStart = Number(text);
  } else if (kind === 'min' || kind === 'max') {
    if (!(isOneOf(NUMBER_FIELDS, subject) || isRef(subject)) || !text.trim() || !Number.isFinite(Number(text)))
      return false;
    ((filter.ranges ??= {})[subject] ??= {})[kind] = Number(text);
  } else if (kind === 'words') {
    if (!isOneOf(WORD_RULES, subject) || !text.trim() || text.length > MAX_WORDS_LENGTH) return false;
    (filter.words ??= {})[subject] = text;
  } else if (kind === 'keyword') {
    const keywords = keywordsSchema.safeParse([...new Set([...(filter.keywords ?? []), text.trim()])]).data;
    if (!keywords) return false;
    filter.keywords = keywords;
  } else if (kind === 'subsidiaries') {
    if (text !== 'apart') return false;
    filter.subsidiaries = text;
  } else if (kind === 'outliers') {
    return readOutliers(filter, subject, text);
  } else {
    return kind === 'not' ? readValue(filter, 'exclude', subject, text) : readValue(filter, 'include', name, text);
  }
  return true;
}

/** A bad link keeps its valid parts, and `ignored` names each of the others. */
export function parseFilter(search: string): { filter: Filter; ignored: string[] } {
  const filter: Filter = {};
  // How outliers are judged means something only once the link has said what to do with them.
  const isDetail = ([name]: Param): number => Number(name.startsWith('outliers.'));
  const ignored = [...new URLSearchParams(search)]
    .sort((a, b) => isDetail(a) - isDetail(b))
    .filter((param) => isFilterParam(param[0]) && !readParam(filter, param));
  return { filter, ignored: ignored.map(([name, value]) => `${name}=${value}`) };
}

/** In one fixed order, so that equal filters have equal addresses. */
function paramsOf({
  include,
  exclude,
  from,
  to,
  period,
  fiscalStart,
  ranges,
  words,
  keywords = [],
  outliers,
  subsidiaries,
}: Filter): Param[] {
  const optional = (name: string, value: string | number | undefined): Param[] =>
    value === undefined || String(value).trim() === '' ? [] : [[name, String(value)]];
  const values = (prefix: string, byField: Filter['include']): Param[] =>
    [...FILTER_FIELDS, ...refsAmong(byField).sort()].flatMap((field) =>
      (byField?.[field] ?? []).map((value): Param => [prefix + field, value?.replace(/^~/, '~~') ?? NOT_STATED]),
    );
  return [
    ...values('', include),
    ...values('not.', exclude),
    ...optional('from', from),
    ...optional('to', to),
    ...optional('period', period),
    ...optional('fiscalStart', fiscalStart),
    ...[...NUMBER_FIELDS, ...refsAmong(ranges).sort()].flatMap((field) => [
      ...optional(`min.${field}`, ranges?.[field]?.min),
      ...optional(`max.${field}`, ranges?.[field]?.max),
    ]),
    ...WORD_RULES.flatMap((rule) => optional(`words.${rule}`, words?.[rule])),
    ...keywords.flatMap((word) => optional('keyword', word)),
    ...optional('outliers', outliers?.keep),
    ...optional('outliers.like', outliers?.like),
    ...optional('outliers.per', outliers?.priceBasis),
    ...optional('subsidiaries', subsidiaries),
  ];
}

/** With its `?`, or empty. It never holds the text `null`, which is stripped from the address to return to. */
export function toSearch(params: Param[]): string {
  const text = new URLSearchParams(params).toString().replaceAll('%7E', '~').replaceAll('null', '%6Eull');
  return text && `?${text}`;
}

/** The query string with another filter, and the view's own parameters as they were. */
export function withFilter(search: string, filter: Filter): string {
  return toSearch([...paramsOf(filter), ...[...new URLSearchParams(search)].filter(([name]) => !isFilterParam(name))]);
}

/** The query string with some of the view's own parameters set, or dropped by `undefined`. */
export function withParams(search: string, changes: Record<string, string | undefined>): string {
  const kept = [...new URLSearchParams(search)].filter(([name]) => !Object.hasOwn(changes, name));
  const added = Object.entries(changes).filter((param): param is Param => param[1] !== undefined);
  return toSearch([...kept, ...added]);
}

export function isEmptyFilter(filter: Filter): boolean {
  return paramsOf(filter).length === 0;
}

/** The first of a repeated parameter counts, as everywhere. */
export const paramsIn = (search: string): Record<string, string> =>
  Object.fromEntries([...new URLSearchParams(search)].reverse());
