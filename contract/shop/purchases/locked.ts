import { z } from 'zod';
import { FREQUENCIES, monthsOf, periodSchema, periodsIn, recordsIn, type Period } from '../orders/items.ts';

export const lockedPeriodSchema = periodSchema.extend({
  /** A part of it is held. What is locked are the records that cover more than any part, such as yearly ones. */
  asWhole: z.boolean(),
});
export type LockedPeriod = z.infer<typeof lockedPeriodSchema>;

function isWithin(inner: Period, outer: Period): boolean {
  const [own, around] = [monthsOf(inner), monthsOf(outer)];
  return own.from >= around.from && own.to <= around.to;
}

/** The longest periods within this one that have records and are not held. `counts` are by month or longer period. */
export function lockedIn(period: Period, held: Period[], counts: Record<string, number>): LockedPeriod[] {
  const records = recordsIn(counts, period);
  if (records === 0 || held.some((own) => isWithin(period, own))) return [];
  const shorter = FREQUENCIES[FREQUENCIES.indexOf(period.freqType) + 1];
  if (!shorter || !held.some((own) => isWithin(own, period))) return [{ ...period, asWhole: false }];
  const parts = periodsIn(period.year, shorter).filter((part) => isWithin(part, period));
  const inParts = parts.reduce((sum, part) => sum + recordsIn(counts, part), 0);
  return [
    ...parts.flatMap((part) => lockedIn(part, held, counts)),
    ...(records > inParts ? [{ ...period, asWhole: true }] : []),
  ];
}
