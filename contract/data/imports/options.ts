import { z } from 'zod';

/** Far above real use. Past one, a file is refused at once. */
export const IMPORT_LIMITS = {
  fileBytes: 20 * 2 ** 30,
  unpackedBytes: 40 * 2 ** 30,
  /** An `.xls` workbook or an HTML table has to be read whole. */
  legacyWorkbookBytes: 200 * 2 ** 20,
  files: 2000,
  columns: 2000,
  cellLength: 32_767,
  /** The most that one slice of an upload may hold. */
  sliceBytes: 64 * 2 ** 20,
} as const;

/** What a column can be read as. `year`, `month` and `day` together stand in for `date`. */
export const IMPORT_FIELDS = [
  'dataset',
  'date',
  'year',
  'month',
  'day',
  'datePrecision',
  'flow',
  'reporter',
  'partner',
  'transit',
  'hs',
  'product',
  'description',
  'importer',
  'exporter',
  'manufacturer',
  'trader',
  'counterparty',
  'port',
  'foreignPort',
  'originPlace',
  'transport',
  'tradeMode',
  'incoterm',
  'quantity',
  'unit',
  'weightKg',
  'valueUsd',
  'value',
  'currency',
  'valueBasis',
  'reference',
] as const;
export const importFieldSchema = z.enum(IMPORT_FIELDS);
export type ImportField = z.infer<typeof importFieldSchema>;

export const AMOUNT_FIELDS = ['valueUsd', 'value', 'weightKg', 'quantity'] as const;
export type AmountField = (typeof AMOUNT_FIELDS)[number];

export const dateOrderSchema = z.enum(['dmy', 'mdy']);
export type DateOrder = z.infer<typeof dateOrderSchema>;
export const decimalMarkSchema = z.enum(['point', 'comma']);
export type DecimalMark = z.infer<typeof decimalMarkSchema>;
export const overlapChoiceSchema = z.enum(['add', 'replace']);
export type OverlapChoice = z.infer<typeof overlapChoiceSchema>;

export const repeatsSchema = z.enum(['once', 'add']);

export const currencySchema = z.string().regex(/^[A-Z]{3}$/, 'Expected a currency code such as CNY');

/** Corrections to what was detected. Whatever is left out is still detected. */
export const fileOptionsSchema = z.strictObject({
  /** A column's name for a field, or `null` to leave the field unread. */
  map: z.partialRecord(importFieldSchema, z.string().max(1000).nullable()).optional(),
  /** One value for the whole file, such as `flow: 'import'`, `date: '2024-03'` or `dataset: 'Soy'`. */
  set: z.partialRecord(importFieldSchema, z.string().trim().min(1).max(200)).optional(),
  /** What a column's numbers are multiplied by: 1000 for thousands, or for tonnes read as `weightKg`. */
  scale: z.partialRecord(z.enum(AMOUNT_FIELDS), z.number().min(1e-6).max(1e12)).optional(),
  sheet: z.string().max(200).optional(),
  /** Of several tables in one sheet, reads only the one whose header is on this line. */
  table: z.int().min(0).optional(),
  encoding: z.string().max(40).optional(),
  dateOrder: dateOrderSchema.optional(),
  decimal: decimalMarkSchema.optional(),
  /** The month, 1 to 12, in which the file's fiscal years begin. */
  fiscalStart: z.int().min(1).max(12).optional(),
  /** Whether rows of statistics that agree in every cell count once, or are all added. */
  repeats: repeatsSchema.optional(),
  /** What a cell stands for, by `field:cell`: `{'flow:1': 'import', 'partner:Benelux': 'total'}`. */
  means: z.record(z.string().max(300), z.string().trim().min(1).max(2000)).optional(),
  /** Reads only the rows that have this cell in this column. */
  only: z.record(z.string().max(1000), z.string().max(1000)).optional(),
  /** `none` reads the file by the general rules, whatever built-in layout it has. */
  layout: z.literal('none').optional(),
  /** Units per US dollar, by currency, for these records only. */
  rate: z.record(currencySchema, z.number().positive()).optional(),
  /** Leaves the file or sheet out of the import. */
  skip: z.boolean().optional(),
});
export type FileOptions = z.infer<typeof fileOptionsSchema>;

export const importSettingsSchema = z.object({
  /** For every file. */
  options: fileOptionsSchema.default({}),
  /**
   * By a report's `fileKey` (the whole file: put `sheet` and `encoding` here) or `key` (one of its sheets). The
   * narrower wins, field by field.
   */
  overrides: z.record(z.string(), fileOptionsSchema).default({}),
  overlap: overlapChoiceSchema.optional(),
});
export type ImportSettings = z.output<typeof importSettingsSchema>;

export const importRequestSchema = importSettingsSchema.extend({
  uploads: z.array(z.uuid()).min(1).max(IMPORT_LIMITS.files),
});
