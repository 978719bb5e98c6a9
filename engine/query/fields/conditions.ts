import { AppError } from '../../../contract/catalogue.ts';
import {
  COUNTRY_FIELDS,
  FILTER_FIELDS,
  isOneOf,
  NUMBER_FIELDS,
  TIME_DIMENSIONS,
  type Dimension,
  type FilterField,
  type NumberField,
} from '../../../contract/trade/fields.ts';
import type { NameKind } from '../../../contract/trade/merges.ts';
import { addMonths, isMonth, isPeriod, monthNumber, monthSpan, precisionOf } from '../../../contract/trade/periods.ts';
import { monthSchema, type Filter, type OutlierRule } from '../../../contract/trade/query.ts';
import { LAST_MONTH, nameKey, periodCode, WITHIN_A_MONTH } from '../../store/index.ts';
import { groupingKey, nameKindOf } from './dimensions.ts';
import { KEYWORD_TEXT, keywordPattern } from './keyword-pattern.ts';
import type { Parameters } from './parameters.ts';
import { codePrefixes, oncePerList, prefixesOf } from './pruning.ts';
import { byScan, textsOf, type TextTest } from '../sources/word-search.ts';

/** What a filter needs to become SQL. */
export interface Scope {
  parameters: Parameters;
  /** The key that the records of this one have, once merges are applied. */
  mergedKey: (kind: NameKind, key: string) => string;
  /** A table with the ids of the records whose price is an outlier. */
  outliers: (rule: OutlierRule) => string;
  /** Without it, the records' own texts are searched. */
  hasText?: TextTest;
}

export const PRICE_PER_KG = '(CASE WHEN usd > 0 AND weight_kg > 0 THEN usd::DOUBLE / weight_kg::DOUBLE END)';

const NUMBERS: Record<NumberField, string> = {
  valueUsd: 'usd',
  value: 'value',
  weightKg: 'weight_kg',
  quantity: 'quantity',
  priceUsdPerKg: PRICE_PER_KG,
};

export const allOf = (conditions: string[]): string =>
  conditions.length > 0 ? `(${conditions.join(' AND ')})` : 'true';
export const anyOf = (conditions: string[]): string =>
  conditions.length > 0 ? `(${conditions.join(' OR ')})` : 'false';
/** True also where the condition is unknown, so that excluding a value keeps the records that state none. */
export const not = (condition: string): string => `(${condition} IS NOT TRUE)`;

/** Past this, planning a list and trying each value on every record cost more than a join, and than skipping saves. */
const MAX_LISTED = 100;

type Values = (string | null)[];

const nameKeysOf = oncePerList((names: Values) =>
  names.map((name) => (name === null ? null : (nameKey(name)?.toString() ?? null))),
);

/** Values as their dimension's grouping keys. One that cannot be a key gives none, and so matches nothing. */
function keysOf(dimension: Dimension, values: Values, { mergedKey }: Scope): Values {
  const kind = nameKindOf(dimension);
  if (kind) return nameKeysOf(values).map((key) => key && mergedKey(kind, key));
  if (isOneOf(COUNTRY_FIELDS, dimension))
    return values.map((value) => (value === null ? null : mergedKey('country', value)));
  if (!isOneOf(TIME_DIMENSIONS, dimension)) return values;
  return values.flatMap((value) => (value === null ? null : isPeriod(value) ? String(periodCode(value)) : []));
}

function among(dimension: Dimension, keys: Values, parameters: Parameters): string {
  const areNumbers = nameKindOf(dimension) !== undefined || isOneOf(TIME_DIMENSIONS, dimension);
  const stated = keys.filter((key) => key !== null);
  const list = (): string =>
    stated.length > MAX_LISTED
      ? parameters.list(stated, areNumbers ? 'BIGINT' : 'VARCHAR')
      : `(${stated.map((key) => (areNumbers ? key : parameters.text(key))).join(', ')})`;
  return anyOf([
    ...(stated.length > 0 ? [`${groupingKey(dimension)} IN ${list()}`] : []),
    ...(stated.length < keys.length ? [`${groupingKey(dimension)} IS NULL`] : []),
  ]);
}

/** As a range, it can be checked against each row group's least and greatest code. */
const startsWith = (code: string, parameters: Parameters): string =>
  `(hs >= ${parameters.text(code)} AND hs < ${parameters.text(`${code}\u{10ffff}`)})`;

/** Each length is a join, and no code has so many digits. */
const MAX_LENGTHS = 16;

function hsPrefixes(typed: Values, parameters: Parameters): string {
  const codes = prefixesOf(typed).filter((code): code is string => Boolean(code));
  const unstated = typed.includes(null) ? ['hs IS NULL'] : [];
  if (codes.length <= MAX_LISTED) return anyOf([...codes.map((code) => startsWith(code, parameters)), ...unstated]);
  const byLength = [...Map.groupBy(codes, (code) => Array.from(code).length)];
  if (byLength.length > MAX_LENGTHS)
    throw new AppError('invalidInput', { detail: `hs: a long list may have codes of ${MAX_LENGTHS} lengths at most` });
  return anyOf([...byLength.map(([length, own]) => `left(hs, ${length}) IN ${parameters.list(own)}`), ...unstated]);
}

/** A condition on the code alone that the records of all these filters pass, by which a scan can skip row groups. */
export function withinCodes(filters: Filter[], parameters: Parameters): string[] {
  const prefixes = filters.map(codePrefixes);
  const codes = [...new Set(prefixes.flatMap((own) => own ?? []))];
  if (prefixes.includes(undefined) || codes.length > MAX_LISTED) return [];
  return [anyOf(codes.map((code) => startsWith(code, parameters)))];
}

function matchesValues(field: FilterField, values: Values, scope: Scope): string {
  const { parameters } = scope;
  if (field === 'hs') return hsPrefixes(values, parameters);
  if (field !== 'company') {
    const dimension = field === 'hsExact' ? 'hs' : field;
    return among(dimension, keysOf(dimension, values, scope), parameters);
  }
  const roles = ['importer', 'exporter', 'manufacturer'] as const;
  const named = keysOf('importer', values, scope).filter((key) => key !== null);
  const nobody = named.length < values.length ? [allOf(roles.map((role) => among(role, [null], parameters)))] : [];
  return anyOf([...roles.map((role) => among(role, named, parameters)), ...nobody]);
}

const firstDay = (month: string): string => `DATE '${month}-01'`;

function withinMonths({ from, to }: Filter): string[] {
  const conditions = from ? [`date >= ${firstDay(monthSchema.parse(from))}`] : [];
  if (!to) return conditions;
  conditions.push(`date < ${firstDay(addMonths(monthSchema.parse(to), 1))}`);
  // A record is dated at the start of its period, and counts only if the end is in range too.
  return [...conditions, `(${WITHIN_A_MONTH} OR ${LAST_MONTH} <= ${monthNumber(to)})`];
}

/** True for the records of exactly these periods. Far cheaper than a list of month keys. */
export function withinPeriods(periods: string[]): string {
  const runs: { from: string; until: string }[] = [];
  for (const month of periods.filter(isMonth).sort()) {
    const before = runs.at(-1);
    if (before?.until === month) before.until = addMonths(month, 1);
    else runs.push({ from: month, until: addMonths(month, 1) });
  }
  const longer = Map.groupBy(
    periods.filter((period) => !isMonth(period)),
    precisionOf,
  );
  return anyOf([
    ...runs.map(({ from, until }) => `(date >= ${firstDay(from)} AND date < ${firstDay(until)} AND ${WITHIN_A_MONTH})`),
    ...[...longer].map(([precision, own]) => {
      const starts = own.map((period) => firstDay(monthSpan(period).from));
      return `(date_precision = '${precision}' AND date IN (${starts.join(', ')}))`;
    }),
  ]);
}

function withinRanges({ ranges = {} }: Filter, parameters: Parameters): string[] {
  return NUMBER_FIELDS.flatMap((field) => {
    const bound = (operator: string, limit?: number): string[] =>
      limit === undefined ? [] : [`${NUMBERS[field]}::DOUBLE ${operator} ${parameters.text(String(limit))}::DOUBLE`];
    return [...bound('>=', ranges[field]?.min), ...bound('<=', ranges[field]?.max)];
  });
}

function hasWords(filter: Filter, { parameters, hasText = byScan(parameters) }: Scope): string[] {
  const { all, any, none } = textsOf(filter);
  return [...all.map(hasText), ...(any.length > 0 ? [anyOf(any.map(hasText))] : []), ...none.map(hasText).map(not)];
}

/** Over the columns of `Reader.records`. */
export function hasKeyword(keyword: string, parameters: Parameters, text = KEYWORD_TEXT): string {
  return `regexp_matches(${text}, ${parameters.text(keywordPattern(keyword))})`;
}

function byOutlier({ outliers }: Filter, scope: Scope): string[] {
  if (!outliers) return [];
  const { keep, ...rule } = outliers;
  return [`id ${keep === 'only' ? 'IN' : 'NOT IN'} (SELECT id FROM ${scope.outliers(rule)})`];
}

export function filterCondition(filter: Filter, scope: Scope): string {
  const { parameters } = scope;
  const byValues = (valuesByField: Filter['include'] = {}): string[] =>
    FILTER_FIELDS.flatMap((field) => {
      const values = valuesByField[field];
      return values?.length ? [matchesValues(field, values, scope)] : [];
    });
  return allOf([
    ...(filter.include?.hs?.length ? [] : withinCodes([filter], parameters)),
    ...byValues(filter.include),
    ...byValues(filter.exclude).map(not),
    ...withinMonths(filter),
    ...withinRanges(filter, parameters),
    ...hasWords(filter, scope),
    ...(filter.keywords ?? []).map((keyword) => hasKeyword(keyword, parameters)),
    ...byOutlier(filter, scope),
  ]);
}

/**
 * The same, for a scan that skips by code. Left bare, the dates and datasets would be tested first, on whole row groups.
 * DuckDB keeps a condition on two columns out of the scan, and every record that passes has a code.
 */
export function filterConditionAfterCodes({ from, to, include = {}, ...rest }: Filter, scope: Scope): string {
  const { dataset, ...others } = include;
  const broad = filterCondition({ from, to, include: { dataset } }, scope);
  const narrow = filterCondition({ ...rest, include: others }, scope);
  return broad === 'true' ? narrow : allOf([narrow, `CASE WHEN hs IS NOT NULL THEN ${broad} END`]);
}
