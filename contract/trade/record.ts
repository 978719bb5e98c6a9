import { z } from 'zod';
import { DATE_PRECISIONS, FLOWS, UNKNOWN_UNIT } from './fields.ts';
import type { Units } from './units.ts';

const text = z.string().nullable();
const amount = z.number().nullable();

/** One record as views and exports show it. Names keep the spelling that was imported. */
export const tradeRecordSchema = z.object({
  id: z.number(),
  /** `YYYY-MM-DD`, or the key of a period, as `datePrecision` says. */
  date: z.string(),
  datePrecision: z.enum(DATE_PRECISIONS),
  flow: z.enum(FLOWS),
  reporter: text,
  partner: text,
  transit: text,
  hs: text,
  product: text,
  description: text,
  importer: text,
  exporter: text,
  manufacturer: text,
  port: text,
  foreignPort: text,
  originPlace: text,
  transport: text,
  tradeMode: text,
  incoterm: text,
  quantity: amount,
  unit: text,
  weightKg: amount,
  /** As declared, else `value` converted at the rate of its month. */
  valueUsd: amount,
  priceUsdPerKg: amount,
  value: amount,
  currency: text,
  valueBasis: text,
  reference: text,
  dataset: z.string(),
});
export type TradeRecord = z.infer<typeof tradeRecordSchema>;

export const recordColumnSchema = tradeRecordSchema.omit({ id: true }).keyof();
export type RecordColumn = z.infer<typeof recordColumnSchema>;
export const RECORD_COLUMNS: readonly RecordColumn[] = recordColumnSchema.options;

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
  const per = (priceBasis.startsWith('unit:') ? (isOfUnit ? record.quantity : 0) : record.weightKg) ?? 0;
  return money > 0 && per > 0 ? (money / per) * (priceBasis === 't' ? 1000 : 1) : null;
}
