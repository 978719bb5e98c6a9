import { AppError } from '../../../contract/catalogue.ts';
import {
  areaAtEnd,
  COUNTRY_FIELDS,
  FILTER_FIELDS,
  GROUP_FIELDS,
  isOneOf,
  memberFieldOf,
  NUMBER_FIELDS,
  OTHER_ASIA,
  TAIWAN,
  TIME_DIMENSIONS,
  type Dimension,
} from '../../../contract/trade/fields.ts';
import type { NameKind } from '../../../contract/trade/merges.ts';
import { addMonths, isMonth, isPeriod, monthNumber, monthSpan, precisionOf } from '../../../contract/trade/periods.ts';
import { monthSchema, type Filter, type OutlierRule } from '../../../contract/trade/query.ts';
import { allOf, anyOf, not, sql, TRUE, type Sql } from '../../sql/index.ts';
import { LAST_MONTH, MONTH_OF_DATE, nameKey, periodCode, PRECISION, WITHIN_A_MONTH } from '../../store/index.ts';
import { fieldSql, groupingKey, nameKindOf } from './dimensions.ts';
import { KEYWORD_TEXT, keywordPattern } from './keyword-pattern.ts';
import { codePrefixes, oncePerList, prefixesOf } from './pruning.ts';
import { byScan, textsOf, type TextTest } from './words.ts';
import {
  isFieldRef,
  nameIn,
  refsAmong,
  type FieldRef,
  type FilterSubject,
  type Grouping,
} from '../../../contract/trade/field-refs.ts';
import type { ValueType } from '../../../contract/trade/formulas.ts';
import { COUNTRY_GROUP_NAMES, membersOf, type CountryGroups } from '../../../contract/trade/country-groups.ts';

/** What a filter needs to become SQL. */
export interface Scope {
  /** The key that the records of this one have, once merges are applied. */
  mergedKey: (kind: NameKind, key: string) => string;
  /** A table with the ids of the records whose price is an outlier. Without it, as for a holding, none is told apart. */
  outliers?: (rule: OutlierRule) => Sql;
  /** Without it, the records' own texts are searched. */
  hasText?: TextTest;
  /** The caller's own groups of countries. A holding has none. */
  groups?: CountryGroups;
  /** A field by reference: its value, and that as text. Without it, as for a holding, there is none. */
  added?: (ref: FieldRef) => { type: ValueType | 'measure'; value: Sql; key: Sql };
}

const { column } = sql;
const HS = column('hs');

/** Past this, planning a list and trying each value on every record cost more than a join, and than skipping saves. */
export const MAX_LISTED = 100;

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

function among(field: Grouping, keys: Values, subject = groupingKey(field)): Sql {
  const areNumbers = nameKindOf(field) !== undefined || isOneOf(TIME_DIMENSIONS, field);
  const stated = keys.filter((key) => key !== null);
  const list = (): Sql =>
    stated.length > MAX_LISTED
      ? sql.list(stated, areNumbers ? 'BIGINT' : 'VARCHAR')
      : sql`(${stated.map((key) => (areNumbers ? BigInt(key) : sql.text(key)))})`;
  return anyOf([
    ...(stated.length > 0 ? [sql`${subject} IN ${list()}`] : []),
    ...(stated.length < keys.length ? [sql`${subject} IS NULL`] : []),
  ]);
}

/** As a range, it can be checked against each row group's least and greatest code. */
const startsWith = (code: string): Sql =>
  sql`(${HS} >= ${sql.text(code)} AND ${HS} < ${sql.text(`${code}\u{10ffff}`)})`;

/** Each length is a join, and no code has so many digits. */
const MAX_LENGTHS = 16;

function hsPrefixes(typed: Values): Sql {
  const codes = prefixesOf(typed).filter((code): code is string => Boolean(code));
  const unstated = typed.includes(null) ? [sql`${HS} IS NULL`] : [];
  if (codes.length <= MAX_LISTED) return anyOf([...codes.map(startsWith), ...unstated]);
  const byLength = [...Map.groupBy(codes, (code) => Array.from(code).length)];
  if (byLength.length > MAX_LENGTHS)
    throw new AppError('invalidInput', { detail: `hs: a long list may have codes of ${MAX_LENGTHS} lengths at most` });
  return anyOf([...byLength.map(([length, own]) => sql`left(${HS}, ${length}) IN ${sql.list(own)}`), ...unstated]);
}

/** A condition on the code alone that the records of all these filters pass, by which a scan can skip row groups. */
export function withinCodes(filters: Filter[]): Sql[] {
  const prefixes = filters.map(codePrefixes);
  const codes = [...new Set(prefixes.flatMap((own) => own ?? []))];
  if (prefixes.includes(undefined) || codes.length > MAX_LISTED) return [];
  return [anyOf(codes.map(startsWith))];
}

function addedIn({ added }: Scope, ref: FieldRef) {
  if (!added) throw new AppError('unknownField', { name: nameIn(ref) });
  return added(ref);
}

/** "600.0" is the number 600, and "true" is TRUE. */
function keysOfAdded(ref: FieldRef, values: Values, scope: Scope): Values {
  const { type } = addedIn(scope, ref);
  const written = (value: string): string =>
    type === 'number' && value.trim() ? String(Number(value)) : type === 'boolean' ? value.toUpperCase() : value;
  return [...new Set(values.flatMap((value) => (value === null ? null : [value, written(value)])))];
}

function countriesIn(name: string | null, { groups = {} }: Scope): readonly (string | null)[] {
  const members = name === null ? [null] : membersOf(name, groups);
  if (members) return members;
  const known = [...COUNTRY_GROUP_NAMES, ...Object.keys(groups)].join(', ');
  throw new AppError('unknownCountryGroup', { name: name ?? '', known });
}

/** One side's report of a trade may give way to the other's, which has the other name. */
const withBothNames = (countries: Values): Values =>
  countries.some((country) => country !== null && areaAtEnd(country) === TAIWAN)
    ? [...new Set([...countries, TAIWAN, OTHER_ASIA])]
    : countries;

/** The field by which a filter's values choose records, and the grouping keys that those have. */
export function keysMatching(
  field: Exclude<FilterSubject, 'hs' | 'company'>,
  values: Values,
  scope: Scope,
): [field: Grouping, keys: Values] {
  if (isFieldRef(field)) return [field, keysOfAdded(field, values, scope)];
  if (isOneOf(GROUP_FIELDS, field))
    return keysMatching(memberFieldOf(field), [...new Set(values.flatMap((name) => countriesIn(name, scope)))], scope);
  if (field === 'origin' || field === 'destination') return [field, keysOf(field, withBothNames(values), scope)];
  const dimension = field === 'hsExact' ? 'hs' : field;
  return [dimension, keysOf(dimension, values, scope)];
}

function matchesValues(field: FilterSubject, values: Values, scope: Scope): Sql {
  if (field === 'hs') return hsPrefixes(values);
  if (isFieldRef(field)) return among(...keysMatching(field, values, scope), addedIn(scope, field).key);
  if (field !== 'company') return among(...keysMatching(field, values, scope));
  const roles = ['importer', 'exporter', 'manufacturer'] as const;
  const named = keysOf('importer', values, scope).filter((key) => key !== null);
  const nobody = named.length < values.length ? [allOf(roles.map((role) => among(role, [null])))] : [];
  return anyOf([...roles.map((role) => among(role, named)), ...nobody]);
}

const firstDay = (month: string): Sql => sql`DATE ${sql.literal(`${month}-01`)}`;

function withinMonths({ from, to, period }: Filter): Sql[] {
  if (period) throw new AppError('periodNotTaken');
  const conditions = from ? [sql`${MONTH_OF_DATE} >= ${firstDay(monthSchema.parse(from))}`] : [];
  if (!to) return conditions;
  conditions.push(sql`${MONTH_OF_DATE} < ${firstDay(addMonths(monthSchema.parse(to), 1))}`);
  // A record is dated at the start of its period, and counts only if the end is in range too.
  return [...conditions, sql`(${WITHIN_A_MONTH} OR ${LAST_MONTH} <= ${monthNumber(to)})`];
}

/** True for the records of exactly these periods. Far cheaper than a list of month keys. */
export function withinPeriods(periods: string[]): Sql {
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
    ...runs.map(
      ({ from, until }) =>
        sql`(${MONTH_OF_DATE} >= ${firstDay(from)} AND ${MONTH_OF_DATE} < ${firstDay(until)} AND ${WITHIN_A_MONTH})`,
    ),
    ...[...longer].map(([precision, own]) => {
      const starts = own.map((period) => firstDay(monthSpan(period).from));
      return sql`(${PRECISION} = ${sql.literal(precision)} AND ${MONTH_OF_DATE} IN (${starts}))`;
    }),
  ]);
}

function withinRanges({ ranges = {} }: Filter, scope: Scope): Sql[] {
  return [...NUMBER_FIELDS, ...refsAmong(ranges)].flatMap((field) => {
    const added = isFieldRef(field) ? addedIn(scope, field) : undefined;
    if (added && added.type !== 'number') throw new AppError('fieldIsNoNumber', { name: field.slice(1, -1) });
    const bound = (operator: Sql, limit?: number): Sql[] =>
      limit === undefined
        ? []
        : [sql`${added?.value ?? fieldSql(field)}::DOUBLE ${operator} ${sql.text(String(limit))}::DOUBLE`];
    return [...bound(sql`>=`, ranges[field]?.min), ...bound(sql`<=`, ranges[field]?.max)];
  });
}

function hasWords(filter: Filter, { hasText = byScan }: Scope): Sql[] {
  const { all, any, none } = textsOf(filter);
  return [...all.map(hasText), ...(any.length > 0 ? [anyOf(any.map(hasText))] : []), ...none.map(hasText).map(not)];
}

/** Over the columns of `heldRecords`. */
export function hasKeyword(keyword: string, text = KEYWORD_TEXT): Sql {
  // The pattern has the keyword only as numbers of characters, so it can be written in, which spares a second planning.
  return sql`regexp_matches(${text}, ${sql.literal(keywordPattern(keyword))})`;
}

function byOutlier({ outliers }: Filter, scope: Scope): Sql[] {
  if (!outliers || !scope.outliers) return [];
  const { keep, ...rule } = outliers;
  return [sql`${column('id')} ${keep === 'only' ? '' : sql`NOT `}IN (SELECT id FROM ${scope.outliers(rule)})`];
}

export function filterCondition(filter: Filter, scope: Scope): Sql {
  const byValues = (valuesByField: Filter['include'] = {}): Sql[] =>
    [...FILTER_FIELDS, ...refsAmong(valuesByField)].flatMap((field) => {
      const values = valuesByField[field];
      return values?.length ? [matchesValues(field, values, scope)] : [];
    });
  return allOf([
    ...(filter.include?.hs?.length ? [] : withinCodes([filter])),
    ...byValues(filter.include),
    ...byValues(filter.exclude).map(not),
    ...withinMonths(filter),
    ...withinRanges(filter, scope),
    ...hasWords(filter, scope),
    ...(filter.keywords ?? []).map((keyword) => hasKeyword(keyword)),
    ...byOutlier(filter, scope),
  ]);
}

/**
 * The same, for a scan that skips by code. Left bare, the dates and datasets would be tested first, on whole row groups.
 * DuckDB keeps a condition on two columns out of the scan, and every record that passes has a code.
 */
export function filterConditionAfterCodes({ from, to, include = {}, ...rest }: Filter, scope: Scope): Sql {
  const { dataset, ...others } = include;
  const broad = filterCondition({ from, to, include: { dataset } }, scope);
  const narrow = filterCondition({ ...rest, include: others }, scope);
  return broad === TRUE ? narrow : allOf([narrow, sql`CASE WHEN ${HS} IS NOT NULL THEN ${broad} END`]);
}
