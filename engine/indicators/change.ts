import { message } from '../../contract/catalogue.ts';
import type { Message } from '../../contract/core/messages.ts';
import type { Finding, Period, Question } from '../../contract/analysis/indicators/index.ts';
import { formatCoverage } from '../../contract/analysis/indicators/table.ts';
import { coversTooLittle } from '../../contract/trade/figures.ts';
import type { Figures } from '../../contract/trade/query.ts';
import { runQuery, type Reader } from '../query/index.ts';
import { comparedPeriods } from './periods.ts';
import type { Subject } from './subject.ts';

const COVERAGE_TOLERANCE = 0.1;

const UNKNOWN = { changeUsd: null, volumeEffectUsd: null, priceEffectUsd: null, unpricedEffectUsd: null };

/** Where only one period has a price, nothing shows that it moved, and the priced change is all volume. */
function effectsOf(before: Figures, after: Figures) {
  const [amountBefore, amountAfter] = [before.pricedAmount ?? 0, after.pricedAmount ?? 0];
  const [priceBefore, priceAfter] = [before.price ?? after.price ?? 0, after.price ?? before.price ?? 0];
  const unpriced = ({ valueUsd, pricedValueUsd }: Figures): number => (valueUsd ?? 0) - (pricedValueUsd ?? 0);
  return {
    changeUsd: (after.valueUsd ?? 0) - (before.valueUsd ?? 0),
    volumeEffectUsd: ((amountAfter - amountBefore) * (priceBefore + priceAfter)) / 2,
    priceEffectUsd: ((priceAfter - priceBefore) * (amountBefore + amountAfter)) / 2,
    unpricedEffectUsd: unpriced(after) - unpriced(before),
  };
}

function coverageDiffers(before: Figures, after: Figures): Message[] {
  const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
  const [base, current] = [before.priceCoverage, after.priceCoverage];
  return base !== null && current !== null && Math.abs(base - current) > COVERAGE_TOLERANCE + 1e-12
    ? [message('priceCoverageDiffers', { base: percent(base), current: percent(current) })]
    : [];
}

export async function change(
  reader: Reader,
  question: Question<'change'>,
  { filter }: Subject,
): Promise<Finding<'change'>> {
  const compared = await comparedPeriods(reader, filter, question);
  if ('code' in compared) return { filter, unavailable: compared, notes: [], base: null, current: null, ...UNKNOWN };
  const { priceBasis, currency } = question;
  const measured = async (period: Period) => ({
    ...period,
    figures: (await runQuery(reader, { filter: period.filter, priceBasis, currency })).total,
  });
  const [base, current] = await Promise.all([measured(compared.base), measured(compared.current)]);
  // A covered period without records is a true zero. One whose records lack values is not.
  const isKnown = [base, current].every(({ figures }) => figures.records === 0 || figures.valueUsd !== null);
  const hasPrice = (base.figures.price ?? current.figures.price) !== null;
  const weak = hasPrice && [base, current].find(({ figures }) => coversTooLittle(figures, 'price'));
  const effects = isKnown ? effectsOf(base.figures, current.figures) : UNKNOWN;
  return {
    filter,
    unavailable: isKnown ? null : message('indicatorNeedsValues'),
    notes: [
      ...compared.notes,
      ...(weak
        ? [message('changeNotSplit', { period: weak.label, share: formatCoverage(weak.figures.priceCoverage) })]
        : coverageDiffers(base.figures, current.figures)),
      ...Object.keys({ ...base.figures.unconverted, ...current.figures.unconverted }).map((code) =>
        message('changeLacksRates', { currency: code }),
      ),
    ],
    base,
    current,
    ...effects,
    ...(weak && { volumeEffectUsd: null, priceEffectUsd: null, unpricedEffectUsd: effects.changeUsd }),
  };
}
