import { IMPORT_FIELDS, type ImportField } from '../../../contract/data/imports/index.ts';
import { isOneOf, type DatePrecision } from '../../../contract/trade/fields.ts';
import { parseDate } from '../values/dates.ts';
import { looksLikeHs } from '../values/hs.ts';
import { runsIn } from '../values/period-words.ts';
import { resolveCountry } from '../values/countries.ts';
import { placeOf } from '../values/places.ts';
import { flowOfRegime, parseFlow } from '../values/vocabulary.ts';
import { readHeader, saysSomething } from './header-words.ts';
import { readPeriodHeader } from '../values/period-headers.ts';
import { namesShipments, usedColumns, type Plan } from './plan.ts';
import type { Role } from '../layouts/roles.ts';
import { RULES, scoreOf, type Kind, type Rule } from './rules.ts';
import type { Column } from './table.ts';
import { holdsMostlyCountries, mayBe, sameCells, shareOf, surelyHoldsDates, surelyIs } from './value-kinds.ts';

interface Candidate {
  role: Role;
  column: Column;
  score: number;
}

const SHOWN_AS: Partial<Record<Role, ImportField>> = {
  origin: 'partner',
  destination: 'partner',
  country: 'partner',
  sellerCountry: 'partner',
  buyerCountry: 'partner',
  loadingPort: 'port',
  dischargePort: 'port',
  grossWeight: 'weightKg',
};

export function doubt(plan: Plan, column: Column, role: Role): void {
  const field = isOneOf(IMPORT_FIELDS, role) ? role : SHOWN_AS[role];
  if (field && !plan.doubtful.some((known) => known.column.index === column.index))
    plan.doubtful.push({ column, field });
}

/** Kinds whose values can vouch for a header that has unknown words. */
const TELLING: Kind[] = ['date', 'year', 'month', 'flow', 'country', 'unit', 'currency', 'transport', 'incoterm'];
const PRECISION_BONUS: Partial<Record<DatePrecision, number>> = { day: 12, month: 0, quarter: -20 };

function valueBonus({ kind, role }: Rule, column: Column): number {
  const { number, tags } = column.words;
  if (kind === 'country' || kind === 'unit') return Math.round(shareOf(column, kind) * 4);
  if (kind === 'hs' && tags.has('otherCodes')) return -20;
  if (kind === 'hs')
    return Math.min(12, Math.max(...column.values.map((cell) => cell.replace(/\D/g, '').length), number ?? 0));
  if (role !== 'date') return 0;
  const [first] = column.values.flatMap((cell) => parseDate(cell, 'dmy') ?? parseDate(cell, 'mdy') ?? []);
  return (
    (PRECISION_BONUS[first?.precision ?? 'month'] ?? -30) +
    (tags.has('moved') ? -1 : 0) +
    (surelyIs(column, 'date') ? 0 : -10)
  );
}

function holdsCountries(rule: Rule, column: Column, plan: Plan): boolean {
  const { tags } = column.words;
  // "Importer" and "Origin" may head companies and places.
  const isPlain = tags.has('country') || tags.has('reporter') || tags.has('partner');
  if (!isPlain)
    return ['sellerCountry', 'buyerCountry'].includes(rule.role)
      ? holdsMostlyCountries(column)
      : mayBe(column, 'country');
  return !column.isEmpty && (column.values.length > 0 || plan.table.rows > column.sample.length);
}

function candidatesFor(plan: Plan, rule: Rule, columns: Column[]): Candidate[] {
  const { role, kind } = rule;
  if (role === 'money' || kind === 'number' || role in plan.sources || plan.unread.has(role)) return [];
  return columns.flatMap((column) => {
    const score = scoreOf(rule, column.words);
    if (score === undefined) return [];
    if (!(kind === 'country' ? holdsCountries(rule, column, plan) : mayBe(column, kind))) {
      // Without its codes, a file's chapters and headings would count twice.
      if (kind === 'hs' && column.words.tags.has('hs') && column.values.length > 0) doubt(plan, column, role);
      return [];
    }
    if (
      column.words.unknown > 0 &&
      !(
        TELLING.includes(kind) &&
        surelyIs(column, kind) &&
        (kind === 'date' || column.words.unknown === 1 || runsIn(column.label).length > 0)
      )
    ) {
      if (column.words.unknown === 1) doubt(plan, column, role);
      return [];
    }
    // Numbers that stand for countries come after any column of names.
    const isNumbered = kind === 'country' && shareOf(column, 'text') < 0.5;
    return [{ role, column, score: score + valueBonus(rule, column) - (isNumbered ? 30 : 0) }];
  });
}

function detectByName(plan: Plan, columns: Column[]): void {
  const candidates = RULES.flatMap((rule) => candidatesFor(plan, rule, columns)).sort((a, b) => b.score - a.score);
  const taken = new Set<Column>();
  const settled = new Set<Role>();
  for (const { role, column, score } of candidates) {
    if (taken.has(column) || settled.has(role)) continue;
    settled.add(role);
    const isVague = column.words.unknown > 0;
    const rivals = candidates.filter(
      (other) => other.role === role && (other.score === score || isVague) && !taken.has(other.column),
    );
    // The wrong date moves trade to another month, so the first of several is not good enough.
    if (role === 'date' && rivals.some((rival) => !sameCells(rival.column, column))) {
      for (const rival of rivals) doubt(plan, rival.column, role);
      continue;
    }
    taken.add(column);
    plan.sources[role] = { column, origin: 'name' };
  }
}

const COUNTRY_ROLES: Role[] = ['partner', 'origin', 'destination', 'country', 'sellerCountry', 'buyerCountry'];
const longerThan = (length: number, { values }: Column): boolean => values.some((cell) => cell.length > length);

/** For headers that say nothing: a role, the roles that make it needless, and what its values look like. */
const BY_VALUES: [Role, Role[], (column: Column) => boolean][] = [
  ['date', ['year', 'month'], surelyHoldsDates],
  [
    'flow',
    [],
    (column) =>
      surelyIs(column, 'flow') && column.values.some((cell) => /.{4}|[进出]口/.test(cell) && !/total/i.test(cell)),
  ],
  ['currency', [], (column) => shareOf(column, 'currency') === 1 && !surelyIs(column, 'country')],
  [
    'partner',
    COUNTRY_ROLES,
    (column) => surelyIs(column, 'country') && (longerThan(3, column) || column.values.length > 3),
  ],
  ['incoterm', [], (column) => surelyIs(column, 'incoterm') && !longerThan(3, column)],
  [
    'unit',
    [],
    (column) =>
      surelyIs(column, 'unit') &&
      longerThan(1, column) &&
      !surelyIs(column, 'country') &&
      !column.values.some((cell) => /^no$/i.test(cell)),
  ],
  [
    'transport',
    [],
    (column) => shareOf(column, 'transport') === 1 && !longerThan(9, column) && column.values.length > 1,
  ],
];

function detectByValues(plan: Plan, columns: Column[]): void {
  for (const [role, others, fits] of BY_VALUES) {
    if ([role, ...others].some((known) => known in plan.sources) || plan.unread.has(role)) continue;
    if (role === 'date' && plan.doubtful.some(({ field }) => field === 'date')) continue;
    const used = usedColumns(plan);
    const isVague = ({ words }: Column): boolean => !saysSomething(words) || (role === 'flow' && words.tags.size === 1);
    const found = columns.filter((column) => !used.has(column.index) && isVague(column) && fits(column));
    if (found.length === 1) plan.sources[role] = { column: found[0], origin: 'values' };
    else for (const column of found) doubt(plan, column, role);
  }
}

/** Some portals write code and name in one cell: "0901 Coffee". */
function detectCodeInProduct({ sources, unread }: Plan): void {
  const column = sources.product?.column;
  const isCoded = (cell: string): boolean =>
    /^\[?'?\d[\d.]{0,13}(\]? +|\s*[-:–]\s*)\p{L}|^(\d\d){2,5}$/u.test(cell) || (looksLikeHs(cell) && !/\d/.test(cell));
  if (!column || sources.hs || unread.has('hs')) return;
  const coded = column.values.filter(isCoded);
  // "52 Cotton" is a chapter where the other rows have codes too, and "52 inch screens" is not.
  const isList = coded.some((cell) => /^\d{4}/.test(cell)) || coded.every((cell) => !/^\d+\W+\p{Ll}/u.test(cell));
  // "1. Food" and "1.1 Wheat" are an outline.
  if (coded.some((cell) => /^\d(\.\d?)+[ .]/.test(cell))) return;
  const uncoded = column.values.filter((cell) => !isCoded(cell));
  if (!coded.some((cell) => /^\d/.test(cell)) || !isList || uncoded.length > coded.length / 3) return;
  sources.hs = { column, origin: 'values' };
}

/** A column that is headed as the flow's holds it, also in codes that only the user can explain. */
function detectCodedFlow(plan: Plan, columns: Column[]): void {
  const used = usedColumns(plan);
  const column = columns.find((each) => !used.has(each.index) && isHeadedFlow(each));
  if (column && !plan.sources.flow && !plan.unread.has('flow')) plan.sources.flow = { column, origin: 'name' };
}

export const isHeadedFlow = ({ words: { tags, unknown }, values, label }: Column): boolean =>
  tags.has('flow') &&
  unknown === 0 &&
  !/activity|opera/i.test(label) &&
  values.length > 0 &&
  values.length <= 8 &&
  [...tags].every((tag) => ['flow', 'code', 'name', 'description', 'other', 'filler'].includes(tag));

/** A table's corner often names what runs across, as in "Year" above the countries. */
const OF_A_CORNER = ['filler', 'numbered', 'scaled', 'name', 'date', 'period', 'year', 'month', 'quarter'];

/** The names at the start of each row, under no header or one that means nothing to us. */
function detectKeyColumn(plan: Plan, columns: Column[]): void {
  const { sources, unread } = plan;
  const used = usedColumns(plan);
  const [column, ...others] = columns.filter(
    (each) =>
      !used.has(each.index) &&
      [...each.words.tags].every((tag) => OF_A_CORNER.includes(tag)) &&
      each.values.length > 1 &&
      shareOf(each, 'text') >= 0.8,
  );
  if (!column || namesShipments(plan)) return;
  if (
    !COUNTRY_ROLES.some((role) => role in sources) &&
    !unread.has('partner') &&
    !plan.doubtful.some(({ field }) => field === 'partner')
  ) {
    const isPlace = (cell: string): boolean =>
      placeOf(resolveCountry(cell) ?? cell).kind !== 'unknown' && /\p{L}{4}|[^ -~]/u.test(cell);
    const found = [column, ...others.slice(0, 2)].filter(
      ({ values }) => values.slice(0, 100).filter(isPlace).length >= Math.max(2, Math.min(100, values.length) * 0.4),
    );
    if (found.length === 1) sources.partner = { column: found[0], origin: 'values' };
    if (found.length > 0) return;
  }
  const isOfFigures = (cell: string): boolean => {
    const { tags, unknown } = readHeader(cell);
    return (
      unknown <= 2 &&
      (['import', 'export', 'value', 'weight', 'quantity', 'inCurrency', 'inMass'] as const).some((tag) =>
        tags.has(tag),
      )
    );
  };
  const isGoods =
    !column.label && others.length === 0 && column.values.length >= 6 && column.values.filter(isOfFigures).length < 2;
  if (isGoods && !sources.product && !unread.has('product')) sources.product = { column, origin: 'values' };
}

/** Where no column is the flow's own, the customs regime may say it. */
function detectFlowInRegime({ sources, unread }: Plan): void {
  const { column, origin } = sources.tradeMode ?? {};
  if (!column || sources.flow || unread.has('flow') || column.values.length === 0) return;
  if (!surelyIs(column, 'flow') && !column.values.every(flowOfRegime)) return;
  sources.flow = { column, origin: 'values' };
  if (origin === 'name' && column.values.every((cell) => parseFlow(cell))) delete sources.tradeMode;
}

/** Fills the roles that are still open, other than amounts, from the columns that are still free. */
export function detectDimensions(plan: Plan, columns: Column[]): void {
  detectByName(plan, columns);
  detectByValues(
    plan,
    columns.filter(({ label }) => !readPeriodHeader(label)),
  );
  detectFlowInRegime(plan);
  detectCodedFlow(plan, columns);
  detectKeyColumn(plan, columns);
  detectCodeInProduct(plan);
}
