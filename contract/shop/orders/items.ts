import { z } from 'zod';
import type { Locale, Translated } from '../../core/messages.ts';
import { idSchema } from '../../core/paging.ts';
import { FLOWS } from '../../trade/fields.ts';
import { countryName, FLOW_LABELS, NOT_STATED } from '../../trade/labels.ts';
import { monthSpan } from '../../trade/periods.ts';
import { TEXTS } from '../../texts/index.ts';

export const FREQUENCIES = ['year', 'half', 'quarter', 'month'] as const;
export type Frequency = (typeof FREQUENCIES)[number];
export const MONTHS_IN: Record<Frequency, number> = { year: 12, half: 6, quarter: 3, month: 1 };

export const FREQUENCY_LABELS: Record<Frequency, Translated> = TEXTS.orders.frequencies;

export const marketSchema = z.object({
  /** The reporting country's key. `null` is for records that name none. */
  regionId: z.string('countryRequired').min(1, 'countryRequired').max(200).nullable(),
  ieType: z.enum(FLOWS),
});
export type Market = z.infer<typeof marketSchema>;

export const periodSchema = z.object({
  year: z.int().min(1900).max(2200),
  freqType: z.enum(FREQUENCIES).default('year'),
  /** Which half, quarter or month of the year, from 1. */
  part: z.int().min(1).max(12).default(1),
});
export type Period = z.output<typeof periodSchema>;

/** What is sold of the records: product × reporting country × flow × period. */
export const dataItemSchema = z
  .object({
    kind: z.literal('data').default('data'),
    productId: idSchema,
    ...marketSchema.shape,
    ...periodSchema.shape,
  })
  .refine(({ freqType, part }) => part * MONTHS_IN[freqType] <= 12, {
    path: ['part'],
    error: 'The year has no such part',
  });
export type DataItem = z.output<typeof dataItemSchema>;

export const itemSchema = z.union([
  z.object({ kind: z.literal('membership'), memberTypeId: idSchema }),
  z.object({ kind: z.literal('pack'), productPackageId: idSchema }),
  z.object({ kind: z.literal('webinar'), webinarId: idSchema }),
  z.object({ kind: z.literal('forecast'), forecastId: idSchema }),
  z.object({ kind: z.literal('downloads') }),
  dataItemSchema,
]);
export type Item = z.output<typeof itemSchema>;

/** What is held whole, and by one person. */
export const PASS_KINDS = ['webinar', 'forecast'] as const;
export type PassKind = (typeof PASS_KINDS)[number];

export function monthsOf({ year, freqType, part }: Period): { from: string; to: string } {
  const month = (number: number): string => `${year}-${String(number).padStart(2, '0')}`;
  return { from: month((part - 1) * MONTHS_IN[freqType] + 1), to: month(part * MONTHS_IN[freqType]) };
}

export function periodsIn(year: number, freqType: Frequency): Period[] {
  return Array.from({ length: 12 / MONTHS_IN[freqType] }, (_, index) => ({ year, freqType, part: index + 1 }));
}

export function periodLabel(period: Period): string {
  const { year, freqType, part } = period;
  return { year: `${year}`, half: `${year} H${part}`, quarter: `${year} Q${part}`, month: monthsOf(period).from }[
    freqType
  ];
}

export function marketLabel({ regionId, ieType }: Market, locale: Locale): string {
  return `${regionId === null ? NOT_STATED[locale] : countryName(regionId, locale)} · ${FLOW_LABELS[ieType][locale]}`;
}

/** Of counts by month or longer period, those that lie wholly within this one. */
export function recordsIn(counts: Record<string, number>, period: Period): number {
  const { from, to } = monthsOf(period);
  const isInside = (key: string): boolean => monthSpan(key).from >= from && monthSpan(key).to <= to;
  return Object.entries(counts).reduce((sum, [key, count]) => sum + (isInside(key) ? count : 0), 0);
}

/** The same for two items exactly when they are the same thing. */
export function itemKey(item: Item): string {
  if (item.kind !== 'data') return JSON.stringify(Object.values(item));
  return JSON.stringify([item.kind, item.productId, item.regionId, item.ieType, periodLabel(item)]);
}

export const sameMarket = (a: Market, b: Market): boolean => a.regionId === b.regionId && a.ieType === b.ieType;

/** Whether whoever has `whole` has all of `part` too. */
export function covers(whole: Item, part: Item): boolean {
  if (whole.kind !== 'data' || part.kind !== 'data') return itemKey(whole) === itemKey(part);
  const [outer, inner] = [monthsOf(whole), monthsOf(part)];
  return (
    whole.productId === part.productId && sameMarket(whole, part) && outer.from <= inner.from && outer.to >= inner.to
  );
}
