import { monthsIn } from '../../../contract/trade/periods.ts';
import { untyped } from '../read/spool.ts';
import { looksLikeCountry } from '../values/countries.ts';
import { knownCurrency } from '../values/currencies.ts';
import { isPartOfYear, looksLikeDate, parseDate, parseMonth } from '../values/dates.ts';
import { looksLikeHs } from '../values/hs.ts';
import { looksLikeNumber } from '../values/numbers.ts';
import { wholeDigits } from '../values/text.ts';
import { knownUnit, parseUnit } from '../values/units.ts';
import { knownIncoterm, knownTransport, parseFlow } from '../values/vocabulary.ts';
import type { Kind } from './rules.ts';
import type { Column } from './table.ts';

const hasLetters = (cell: string): boolean => /\p{L}/u.test(cell);

const TESTS: Record<Kind, (cell: string) => boolean> = {
  date: looksLikeDate,
  year: (cell) => monthsIn(parseDate(cell, 'dmy')?.precision ?? 'day') > 1 || /^\d\d$/.test(cell),
  month: (cell) => parseMonth(cell) !== undefined || isPartOfYear(cell) || /^(I{1,3}|IV)$/.test(cell),
  day: (cell) => Number(wholeDigits(cell)) <= 31,
  flow: (cell) => parseFlow(cell) !== undefined,
  country: looksLikeCountry,
  hs: looksLikeHs,
  name: hasLetters,
  text: hasLetters,
  any: () => true,
  number: looksLikeNumber,
  unit: (cell) => knownUnit(parseUnit(cell) ?? '') !== undefined,
  currency: (cell) => knownCurrency(cell) !== undefined,
  transport: (cell) => knownTransport(cell) !== undefined,
  incoterm: (cell) => knownIncoterm(cell) !== undefined,
};

export const isOfKind = (cell: string, kind: Kind): boolean => TESTS[kind](cell);

const shares = new WeakMap<string[], Partial<Record<Kind, number>>>();

/** The share of a column's sampled cells that are of this kind. */
export function shareOf({ sample, values }: Column, kind: Kind): number {
  const known = shares.get(values) ?? {};
  shares.set(values, known);
  if (known[kind] === undefined) {
    const verdicts = new Map(values.map((cell) => [cell, TESTS[kind](cell)]));
    const judged = sample.filter((cell) => verdicts.has(cell));
    known[kind] = judged.filter((cell) => verdicts.get(cell)).length / (judged.length || 1);
  }
  return known[kind];
}

/** Where a header is plain, the values need only not contradict it. */
export function mayBe(column: Column, kind: Kind): boolean {
  if (column.isEmpty) return false;
  if (column.values.length === 0) return kind === 'number' || column.sample.every((cell) => !cell);
  if (['unit', 'currency', 'incoterm'].includes(kind))
    return shareOf(column, 'text') >= 0.5 || shareOf(column, kind) >= 0.5;
  return shareOf(column, kind) >= (kind === 'number' ? 0.1 : 0.3);
}

/** Enough to settle a header that has unknown words, or none that we know. */
export const surelyIs = (column: Column, kind: Kind): boolean => shareOf(column, kind) >= 0.8;

/** Dates that no amount or code could be mistaken for. */
export function surelyHoldsDates(column: Column): boolean {
  const isSpelt = (cell: string): boolean =>
    /^\d+([-/.])\d+\1\d|^\d{4}[-/]\d|\p{L}/u.test(untyped(cell)) || /^20\d\d(0\d|1[0-2])([0-3]\d)?$/.test(cell);
  return surelyIs(column, 'date') && column.values.filter(isSpelt).length >= column.values.length * 0.8;
}

export const sameCells = (a: Column, b: Column): boolean => a.sample.every((cell, index) => cell === b.sample[index]);

/** "Exporter" heads countries as well as companies. Groups and areas among them are no countries. */
export const holdsMostlyCountries = (column: Column): boolean => shareOf(column, 'country') >= 0.6;
