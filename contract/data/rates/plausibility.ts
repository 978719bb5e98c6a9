import { message } from '../../catalogue.ts';
import type { Message } from '../../core/messages.ts';
import { formatRate, type MonthlyRate } from './index.ts';
import { addMonths } from '../../trade/periods.ts';

/** More than doubling or halving. */
const JUMP = Math.log(2) + 1e-9;
/** In months, up to a year either way. */
const NEAREST_FIRST = Array.from({ length: 25 }, (_, index) => index - 12).sort((a, b) => Math.abs(a) - Math.abs(b));

/** Since this month, the currencies below have kept to their side of the dollar. */
const SETTLED_SINCE = '2010-01';
/** What one unit of the currencies that are dearer than the dollar has cost in dollars, with a margin. */
const DOLLARS_PER_UNIT: Record<string, [least: number, most: number]> = {
  ...{ BHD: [2.5, 2.8], EUR: [1.05, 1.6], GBP: [1.1, 1.8], JOD: [1.3, 1.5] },
  ...{ KWD: [3, 3.9], KYD: [1.1, 1.3], OMR: [2.5, 2.7] },
};
/** These have been dearer than the dollar too, or are restated in a later, dearer unit. */
const ON_EITHER_SIDE = /^(AZN|BYN|CHF|CLF|FKP|GIP|LVL|SHP|VE[DS]|X(AG|AU|DR|PD|PT)|ZW[GL])$/;
/** Every other currency has had more units to the dollar than this. */
const FEWEST_UNITS = 0.85;

export interface Doubt {
  isInverted: boolean;
  message: Message;
}

const distance = (a: number, b: number): number => Math.abs(Math.log(a / b));

/** Near parity, a rate and its inverse are too alike to tell apart. */
const isInverseOf = (rate: number, known: number): boolean =>
  distance(rate, known) > 0.1 && distance(1 / rate, known) < distance(rate, known) / 3;

function against({ currency, month, unitsPerUsd }: MonthlyRate, known: MonthlyRate): Doubt | undefined {
  const isInverted = isInverseOf(unitsPerUsd, known.unitsPerUsd);
  if (!isInverted && distance(unitsPerUsd, known.unitsPerUsd) <= JUMP) return undefined;
  const params = { currency, month, rate: formatRate(unitsPerUsd), known: formatRate(known.unitsPerUsd) };
  return {
    isInverted,
    message: message(isInverted ? 'rateInverted' : 'rateJumps', { ...params, knownMonth: known.month }),
  };
}

/** By what the currency is known to be worth, for when there is no rate to compare with. */
export function onWrongSide({ currency, month, unitsPerUsd }: MonthlyRate): Doubt | undefined {
  const [least, most] = DOLLARS_PER_UNIT[currency] ?? [0, FEWEST_UNITS];
  if (month < SETTLED_SINCE || ON_EITHER_SIDE.test(currency) || unitsPerUsd < least || unitsPerUsd > most)
    return undefined;
  const params = { currency, month, rate: formatRate(unitsPerUsd), inverse: formatRate(1 / unitsPerUsd) };
  return { isInverted: true, message: message('rateLooksInverted', params) };
}

/** The first reason to doubt the new rates of one currency, given its stored ones. */
export function doubtAbout(rates: MonthlyRate[], stored: MonthlyRate[]): Doubt | undefined {
  const byMonth = (some: MonthlyRate[]) => new Map(some.map((rate) => [rate.month, rate]));
  const loaded = byMonth(rates);
  // A stored rate that is plainly wrong is no reason to doubt its correction.
  const trusted = byMonth(stored.filter((rate) => !onWrongSide(rate)));
  const againstStored = (rate: MonthlyRate): Doubt | undefined => {
    const nearest = NEAREST_FIRST.values()
      .map((step) => trusted.get(addMonths(rate.month, step)))
      .find(Boolean);
    return nearest && against(rate, nearest);
  };
  // A currency may collapse within a month, but does not come back in the next.
  const asSpike = (rate: MonthlyRate): Doubt | undefined => {
    const [before, after] = [-1, 1].map((step) => loaded.get(addMonths(rate.month, step)));
    return before && after && !against(before, after) && against(rate, after) ? against(rate, before) : undefined;
  };
  for (const rate of rates) {
    const doubt = againstStored(rate) ?? onWrongSide(rate) ?? asSpike(rate);
    if (doubt) return doubt;
  }
  return undefined;
}
