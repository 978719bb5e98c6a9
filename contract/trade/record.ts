import { z } from 'zod';
import {
  DATE_PRECISIONS,
  FIELD_NAMES,
  FIELDS,
  FLOWS,
  UNKNOWN_UNIT,
  type FieldWith,
  type NumberField,
} from './fields.ts';
import type { Units } from './units.ts';
import { fieldRefSchema, isFieldRef } from './field-refs.ts';

export type RecordColumn = FieldWith<{ width: number }>;
export const RECORD_COLUMNS = FIELD_NAMES.filter((name): name is RecordColumn => FIELDS[name].width !== undefined);
export const recordColumnSchema = z.enum(RECORD_COLUMNS);

const text = z.string().nullable();
const amount = z.number().nullable();
const cells = Object.fromEntries(RECORD_COLUMNS.map((name) => [name, FIELDS[name].type === 'number' ? amount : text]));

/** One record as views and exports show it. Names keep the spelling that was imported. */
export const tradeRecordSchema = z
  .object({
    id: z.number(),
    ...(cells as { [Name in RecordColumn]: Name extends NumberField ? typeof amount : typeof text }),
  })
  .extend({
    /** `YYYY-MM-DD`, or the key of a period, as `datePrecision` says. */
    date: z.string(),
    datePrecision: z.enum(DATE_PRECISIONS),
    flow: z.enum(FLOWS),
    dataset: z.string(),
    /** The values of the fields that the request names by reference. */
    fields: z.record(fieldRefSchema, z.union([z.string(), z.number(), z.null()])).optional(),
  });
export type TradeRecord = z.infer<typeof tradeRecordSchema>;

export const recordSourceSchema = z.object({
  importId: z.number(),
  file: z.string(),
  sheet: text,
  line: z.number().nullable(),
  /** The cells of the imported row that no field took. */
  otherColumns: z.array(z.object({ name: z.string(), value: z.string() })),
});
export type RecordSource = z.infer<typeof recordSourceSchema>;

/** Whether a record's `priceUsdPerKg` is its price in these units. */
export const isUsdPerKg = ({ priceBasis, currency }: Units): boolean => priceBasis === 'kg' && !currency;

export function priceOfRecord(record: TradeRecord, { priceBasis, currency }: Units): number | null {
  const money = (currency ? record.value : record.valueUsd) ?? 0;
  const isOfUnit = priceBasis === `unit:${record.unit ?? UNKNOWN_UNIT}`;
  const declared = priceBasis.startsWith('unit:') ? (isOfUnit ? record.quantity : 0) : record.weightKg;
  const per = Number((isFieldRef(priceBasis) ? record.fields?.[priceBasis] : declared) ?? 0);
  return money > 0 && per > 0 ? (money / per) * (priceBasis === 't' ? 1000 : 1) : null;
}
