import { AppError, message } from '../../contract/catalogue.ts';
import type { Message } from '../../contract/core/messages.ts';
import { SERIES_MEASURES, type Finding, type Question } from '../../contract/analysis/indicators/index.ts';
import { formatCoverage } from '../../contract/analysis/indicators/table.ts';
import {
  amountOf,
  coverageOfFigure,
  coversTooLittle,
  rankingAmount,
  soleQuantity,
} from '../../contract/trade/figures.ts';
import { addYears, timeKey, yearOf } from '../../contract/trade/periods.ts';
import { coverageOf, IN_ORDER_OF_TIME, runQuery, type Reader } from '../query/index.ts';
import { isWholeYear, wholePeriods } from './periods.ts';
import { pointOf } from './series.ts';
import type { Subject } from './subject.ts';

const TOO_LITTLE = [
  ['weightKg', 'weightCoversLittle'],
  ['quantity', 'quantityCoversLittle'],
  ['price', 'priceCoversLittle'],
] as const;

export async function cagr(reader: Reader, question: Question<'cagr'>, { filter }: Subject): Promise<Finding<'cagr'>> {
  const { priceBasis, currency } = question;
  const [coverage, { rows: years, total }] = await Promise.all([
    coverageOf(reader, filter),
    runQuery(reader, { filter, priceBasis, currency, by: ['year'], sort: IN_ORDER_OF_TIME }),
  ]);
  // A fiscal year goes by the year in which it begins.
  const wholeYears = [...Map.groupBy(wholePeriods(coverage, filter), (period) => timeKey(period, 'year'))].filter(
    ([, periods]) => isWholeYear(periods),
  );
  const byYear = new Map(wholeYears.toReversed().map(([key, periods]) => [yearOf(key), { key, periods }]));
  const whole = [...byYear.keys()].sort((a, b) => a - b);
  const figuresIn = (year: number) => years.find(({ keys }) => keys[0] === byYear.get(year)?.key)?.figures;
  const lacking = (unavailable: Message) => ({
    filter,
    unavailable,
    notes: [],
    base: null,
    year: null,
    cagr: null,
    rows: [],
  });

  const notWhole = [question.base, question.year].find((year) => year !== undefined && !whole.includes(year));
  if (notWhole !== undefined) return lacking(message('yearNotWhole', { year: notWhole }));
  const year = question.year ?? whole.at(-1) ?? 0;
  const isAlike = (other: number): boolean =>
    byYear.get(year)?.periods.every((period) => coverage.alike(period, addYears(period, other - year))) ?? false;
  // Growth from nothing has no rate, so it is counted from the first year with trade.
  const base = question.base ?? whole.find((other) => other < year && isAlike(other) && figuresIn(other));
  if (base === undefined || (base === year && !question.year)) return lacking(message('needsTwoWholeYears'));
  if (base >= year) throw new AppError('baseNotBeforeYear', { base, year });

  // A quantity in kilograms would only repeat the weight.
  const measures = SERIES_MEASURES.filter(
    (measure) => measure !== 'quantity' || soleQuantity(total)?.quantity !== total.weightKg,
  );
  const rows = measures
    .map((measure) => {
      const [first = null, last = null] = [base, year].map((end) => pointOf(figuresIn(end), measure, total));
      const hasRate = first !== null && last !== null && first > 0 && last >= 0;
      return { measure, first, last, cagr: hasRate ? (last / first) ** (1 / (year - base)) - 1 : null };
    })
    .filter(({ first, last }) => first !== null || last !== null);
  const withheld = TOO_LITTLE.flatMap(([measure, code]) => {
    if (!measures.includes(measure) || (measure === 'price' ? total.price : amountOf(total, measure)) === null)
      return [];
    return [base, year].flatMap((end) => {
      const figures = figuresIn(end);
      if (!figures || !coversTooLittle(figures, measure)) return [];
      return message(code, { year: end, share: formatCoverage(coverageOfFigure(figures, measure)) });
    });
  });
  return {
    filter,
    unavailable: null,
    notes: [...(isAlike(base) ? [] : [message('unlikeYearsCompared', { base, year })]), ...withheld],
    base,
    year,
    cagr: rows.find(({ measure }) => measure === rankingAmount(total))?.cagr ?? null,
    rows,
  };
}
