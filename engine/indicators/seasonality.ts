import { message } from '../../contract/catalogue.ts';
import type { Finding, Question } from '../../contract/analysis/indicators/index.ts';
import { narrowed } from '../../contract/analysis/indicators/reach.ts';
import { rankingAmount } from '../../contract/trade/figures.ts';
import { addMonths, isMonth } from '../../contract/trade/periods.ts';
import { coverageOf, IN_ORDER_OF_TIME, runQuery, type Reader } from '../query/index.ts';
import { wholePeriods } from './periods.ts';
import { pointOf } from './series.ts';
import type { Subject } from './subject.ts';

const LEAST_MONTHS = 24;

/** Twelve months have no middle one, so the window takes thirteen and halves its two ends. */
function centredAverage(series: Map<string, number>, month: string): number | undefined {
  let sum = 0;
  for (let offset = -6; offset <= 6; offset++) {
    const point = series.get(addMonths(month, offset));
    if (point === undefined) return undefined;
    sum += Math.abs(offset) === 6 ? point / 2 : point;
  }
  return sum / 12;
}

export async function seasonality(
  reader: Reader,
  question: Question<'seasonality'>,
  { filter }: Subject,
): Promise<Finding<'seasonality'>> {
  const { priceBasis, currency } = question;
  const [coverage, { rows: months, total }] = await Promise.all([
    coverageOf(reader, filter),
    runQuery(reader, { filter, priceBasis, currency, by: ['month'], sort: IN_ORDER_OF_TIME }),
  ]);
  const measure = question.measure ?? rankingAmount(total);
  const byMonth = new Map(months.map(({ keys, figures }) => [keys[0], figures]));
  const series = new Map<string, number>();
  for (const month of wholePeriods(coverage, filter)) {
    const point = pointOf(byMonth.get(month), measure, total);
    if (point !== null && isMonth(month) && !coverage.incomplete.has(month)) series.set(month, point);
  }
  const answer = { filter, measure, notes: [], rows: [] };
  if (series.size < LEAST_MONTHS)
    return { ...answer, unavailable: message('seasonNeedsMonths', { months: series.size }) };

  const ratios = [...series].flatMap(([month, point]) => {
    const average = centredAverage(series, month) ?? 0;
    return average > 0 ? [{ month, ratio: point / average }] : [];
  });
  if (ratios.length === 0) return { ...answer, unavailable: message('seasonHasGaps') };
  const rows = Array.from({ length: 12 }, (_, index) => {
    const isOwn = (month: string): boolean => Number(month.slice(5)) === index + 1;
    const own = ratios.filter(({ month }) => isOwn(month));
    return {
      month: index + 1,
      index: own.length > 0 ? own.reduce((sum, { ratio }) => sum + ratio, 0) / own.length : null,
      years: own.length,
      filter: narrowed(filter, { month: own.map(({ month }) => month) }),
    };
  });
  return { ...answer, unavailable: null, rows };
}
