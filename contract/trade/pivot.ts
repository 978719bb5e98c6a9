import { z } from 'zod';
import type { Locale, Translated } from '../core/messages.ts';
import { isOneOf } from './fields.ts';
import { fieldLabel } from './labels.ts';
import { figuresSchema, querySchema, type PriceBasis } from './query.ts';
import { fill, TEXTS } from '../texts/index.ts';
import { basisName } from './units.ts';
import { fieldRefSchema, groupingSchema, isFieldRef, type FieldRef } from './field-refs.ts';

export const MAX_FIELDS_DOWN = 4;
export const MAX_FIELDS_ACROSS = 2;
export const MAX_PIVOT_VALUES = 12;
export const MAX_PIVOT_CELLS = 20_000;
export const MAX_KEPT_DOWN = 1000;
export const KEPT_ACROSS = 24;

/** These add up, so they can be shown as shares. */
export const SUMMED_MEASURES = [
  'valueUsd',
  'weightKg',
  'quantity',
  'records',
  'pricedValueUsd',
  'pricedAmount',
] as const;
/** These are counted or ranked anew for every subtotal. */
export const RECOUNTED_MEASURES = ['medianPrice', 'partners', 'companies'] as const;
export const PIVOT_MEASURES = [...SUMMED_MEASURES, 'price', 'priceCoverage', ...RECOUNTED_MEASURES] as const;
export type PivotMeasure = (typeof PIVOT_MEASURES)[number];

/** Growth per year, over so many years. */
export const YEARLY_FORMS = { yearly3: 3, yearly5: 5 } as const;
/** These set a cell against the same months of an earlier year. Shares, contributions and ranks are those within its column. */
export const COMPARED_FORMS = [
  ...(['previous', 'difference', 'change', 'sharePoints', 'contribution', 'rank', 'rankMove'] as const),
  ...(['yearly3', 'yearly5'] as const),
] as const;
export const PIVOT_FORMS = ['amount', 'shareOfTotal', 'shareOfRow', 'shareOfColumn', ...COMPARED_FORMS] as const;
export type PivotForm = (typeof PIVOT_FORMS)[number];

export const isInOwnUnit = (form: PivotForm): boolean =>
  form === 'amount' || form === 'previous' || form === 'difference';

export function formsOf(measure: PivotMeasure | FieldRef): readonly PivotForm[] {
  if (measure === 'price') return ['amount', 'previous', 'difference', 'change', 'yearly3', 'yearly5'];
  return isOneOf(['valueUsd', 'weightKg', 'quantity', 'records'], measure) ? PIVOT_FORMS : ['amount'];
}

const pivotValueSchema = z
  .strictObject({ measure: z.union([z.enum(PIVOT_MEASURES), fieldRefSchema]), as: z.enum(PIVOT_FORMS) })
  .refine(({ measure, as }) => formsOf(measure).includes(as), 'This measure has no such share or change');
export type PivotValue = z.infer<typeof pivotValueSchema>;

export const PIVOT_ORDERS = ['amount', 'key'] as const;

export const pivotLayoutSchema = z
  .strictObject({
    down: z.array(groupingSchema).max(MAX_FIELDS_DOWN).default([]),
    across: z.array(groupingSchema).max(MAX_FIELDS_ACROSS).default([]),
    values: z
      .array(pivotValueSchema)
      .min(1)
      .max(MAX_PIVOT_VALUES)
      .default([{ measure: 'valueUsd', as: 'amount' }]),
    subtotals: z.boolean().default(true),
    /** Of each field down, the largest keys to keep. The rest become "Others". Periods are all kept. */
    keep: z.int().min(1).max(MAX_KEPT_DOWN).default(50),
    /** Periods always run in order of time. */
    order: z.enum(PIVOT_ORDERS).default('amount'),
  })
  .refine(
    ({ down, across }) => new Set([...down, ...across]).size === down.length + across.length,
    'A field is listed twice',
  );
export type PivotLayout = z.output<typeof pivotLayoutSchema>;

export const pivotRequestSchema = z.object({
  ...querySchema.pick({ filter: true, priceBasis: true, currency: true, compare: true }).shape,
  layout: pivotLayoutSchema.prefault({}),
});
export type PivotRequest = z.output<typeof pivotRequestSchema>;

/** Stands for all the keys of a field that were not kept. */
export const OTHER_KEYS = false;
const keySchema = z.union([z.string(), z.null(), z.literal(OTHER_KEYS)]);
export type PivotKey = z.infer<typeof keySchema>;
/** A key for each field of an axis. A shorter path is a subtotal, and the empty one is the total. */
export type PivotPath = PivotKey[];

const pivotCellSchema = z.object({
  row: z.number(),
  column: z.number(),
  /** One for each of the layout's values. */
  values: z.array(z.union([z.number(), z.literal('new'), z.null()])),
  records: z.number(),
  ...figuresSchema.pick({ measures: true, priceCoverage: true, weightCoverage: true, quantityCoverage: true }).shape,
});
export type PivotCell = z.infer<typeof pivotCellSchema>;

export const pivotSchema = z.object({
  rows: z.array(z.array(keySchema)),
  columns: z.array(z.array(keySchema)),
  /** Only those that have something to show. */
  cells: z.array(pivotCellSchema),
  /** For each field, the keys that were kept. An HS code comes with the name of its goods. */
  kept: z.partialRecord(
    groupingSchema,
    z.array(z.object({ key: z.string().nullable(), label: z.string().nullable() })),
  ),
  /** The unit of every quantity. There is none where the selection has several. */
  unit: z.string().nullable(),
  /** What a change compares with the year before, in the cells that have no period of their own. */
  compared: z.array(z.string()),
});
export type Pivot = z.infer<typeof pivotSchema>;

export const MEASURE_LABELS: Record<PivotMeasure, Translated> = TEXTS.trade.measures;

export const FORM_LABELS: Record<PivotForm, Translated> = TEXTS.trade.forms;

interface Units {
  priceBasis: PriceBasis;
  currency?: string;
  unit: string | null;
}

/** A value's header, with its unit. */
export function valueTitle({ measure, as }: PivotValue, units: Units, locale: Locale): string {
  if (isFieldRef(measure)) return fieldLabel(measure, locale);
  const [money, per] = [units.currency ?? 'USD', basisName(units.priceBasis)];
  const unitOf: Partial<Record<PivotMeasure, string | null>> = {
    valueUsd: money,
    pricedValueUsd: money,
    weightKg: 'kg',
    quantity: units.unit,
    pricedAmount: per,
    price: `${money}/${per}`,
    medianPrice: `${money}/${per}`,
  };
  const parts = [as !== 'amount' && FORM_LABELS[as][locale], isInOwnUnit(as) && unitOf[measure]];
  const [label, detail] = [MEASURE_LABELS[measure][locale], parts.filter(Boolean).join(', ')];
  return detail ? fill(TEXTS.common.withDetail, { label, detail })[locale] : label;
}
