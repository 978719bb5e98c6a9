import { z } from 'zod';
import { messageSchema } from '../../core/messages.ts';
import { fileOptionsSchema, importFieldSchema } from './options.ts';

/** A job's `stage`, in order. A dry run stops before `storing`. */
export const IMPORT_STAGES = ['reading', 'checking', 'comparing', 'storing'] as const;
export type ImportStage = (typeof IMPORT_STAGES)[number];

export const FILE_FORMATS = ['text', 'xlsx', 'xls', 'html', 'parquet', 'json'] as const;
export type FileFormat = (typeof FILE_FORMATS)[number];

/** How a field was found: the user's option, their last file of this layout, a built-in layout, or detection. */
export const FIELD_ORIGINS = ['option', 'remembered', 'layout', 'name', 'values'] as const;
export type FieldOrigin = (typeof FIELD_ORIGINS)[number];

export const fieldSourceSchema = z.object({
  field: importFieldSchema,
  /** One of `columns`, or `null` for a constant. Where periods run across, the date and amount name the first one. */
  column: z.string().nullable(),
  constant: z.string().nullable(),
  origin: z.enum(FIELD_ORIGINS),
  /** What its numbers are multiplied by: 1000 for "1000 USD" or for tonnes. */
  scale: z.number(),
});
export type FieldSource = z.infer<typeof fieldSourceSchema>;

/** A line of a file, with one cell for each of its `columns`. */
const fileRowSchema = z.object({ line: z.number(), cells: z.array(z.string()) });

export const answerSchema = z.object({
  label: messageSchema,
  /** Merged into the table's options, key by key. */
  options: fileOptionsSchema,
  /** What the table then adds up to, with the first answer to every other question. `unit` is a currency code, `kg` or empty. */
  total: z.object({ amount: z.number(), unit: z.string() }).nullable(),
});
export type Answer = z.infer<typeof answerSchema>;

export const QUESTION_KINDS = [
  'missing',
  'sheet',
  'dateOrder',
  'decimal',
  'fiscalStart',
  'scale',
  'columns',
  'means',
  'repeats',
  'apart',
] as const;

/** Something only the user can settle. `message` says it in words; the rest is for the control that answers it. */
export const fileQuestionSchema = z.object({
  /**
   * - `sheet`, `dateOrder`, `decimal`, `fiscalStart`, `scale`, `means`, `repeats`: answer with the option of that name.
   * - `missing`: answer with `map` or `set` for `field` (`date`, `flow`, `currency`, or `valueUsd` for any amount).
   * - `columns`: say with `map` which of the columns under one period is which amount.
   * - `apart`: rows differ only in `column`. Answer with `map`, `only` or `repeats`.
   */
  kind: z.enum(QUESTION_KINDS),
  message: messageSchema,
  field: importFieldSchema.nullable(),
  column: z.string().nullable(),
  /** Ambiguous values from the column; the sheets to choose from; or columns that might hold the field. */
  examples: z.array(z.string()),
  /** A few of the rows in doubt. */
  rows: z.array(fileRowSchema),
  /** The likely one comes first. `missing`, `scale` and `fiscalStart` also take answers that are not listed. */
  answers: z.array(answerSchema),
});
export type FileQuestion = z.infer<typeof fileQuestionSchema>;

const amount = z.number().nullable();

/** Of the rows that would be stored. */
export const importSummarySchema = z.object({
  records: z.number(),
  valueUsd: amount,
  weightKg: amount,
  /** By currency: amounts that `valueUsd` leaves out for want of a rate. */
  unconverted: z.record(z.string(), z.number()),
  /** `YYYY-MM-DD`, `YYYY-MM` or `YYYY`. */
  from: z.string().nullable(),
  to: z.string().nullable(),
  topPartners: z.array(
    z.object({ partner: z.string().nullable(), records: z.number(), valueUsd: amount, weightKg: amount }),
  ),
});
export type ImportSummary = z.infer<typeof importSummarySchema>;

/** Always `read = imported + totalsRows + duplicates + rejected`. `replaced` counts records of earlier files. */
export const importCountsSchema = z.object({
  read: z.number(),
  imported: z.number(),
  totalsRows: z.number(),
  duplicates: z.number(),
  rejected: z.number(),
  replaced: z.number(),
});
export type ImportCounts = z.infer<typeof importCountsSchema>;

/** The file's own totals beside ours, and what was set aside. */
export const reconciliationSchema = z.object({
  /** Of every amount here: a currency code, `kg`, or the empty text for a quantity. */
  unit: z.string(),
  /** The largest totals that the file states. `ours` is the sum of the stored rows that each stands for. */
  totals: z.array(
    z.object({
      label: z.string(),
      /** What the label is made of, where it is ours and not the file's. */
      of: z.object({ partner: z.string(), goods: z.string(), flow: z.string(), periods: z.string() }).optional(),
      theirs: z.number(),
      ours: z.number(),
    }),
  ),
  setAside: z.array(z.object({ reason: messageSchema, rows: z.number(), amount })),
});
export type Reconciliation = z.infer<typeof reconciliationSchema>;

/** One table: a text or Parquet file, a sheet, or sheets that were joined. */
export const fileReportSchema = z.object({
  /** For `overrides`. Both stay the same from one dry run to the next. */
  key: z.string(),
  fileKey: z.string(),
  /** With its path in a folder or archive. */
  file: z.string(),
  format: z.enum(FILE_FORMATS),
  encoding: z.string().nullable(),
  /** Of a file that is not Unicode: a few cells with letters beyond ASCII, by which to judge the encoding. */
  encodingSamples: z.array(z.string()).default([]),
  separator: z.string().nullable(),
  /** Where the amounts or the user showed it. */
  decimal: fileOptionsSchema.shape.decimal,
  sheet: z.string().nullable(),
  /** Every sheet of the workbook. */
  sheets: z.array(z.string()),
  /** The name of a built-in layout, such as "UN Comtrade". */
  layout: z.string().nullable(),
  /** 0 where the file has no header. */
  headerLine: z.number(),
  /** Unique: a repeated name gets " (2)", and a missing one is "Column 3". */
  columns: z.array(z.string()),
  /** The first rows below the header, one cell for each column. Empty in the report of a stored import. */
  preview: z.array(fileRowSchema),
  fields: z.array(fieldSourceSchema),
  /** Columns that each hold one period or one flow, and so make one record for each cell. */
  spreadColumns: z.array(z.string()),
  /** Left unread, though they might hold this field. */
  doubtful: z.array(z.object({ column: z.string(), field: importFieldSchema })),
  /** The dataset that the rows join. Change it with `set.dataset`. `null` while a question is open. */
  dataset: z
    .object({
      name: z.string(),
      isNew: z.boolean(),
      /** What to offer beside it: datasets of the same layout, and a name for a new one. */
      others: z.array(z.object({ name: z.string(), isNew: z.boolean() })).default([]),
    })
    .nullable(),
  /** The answers given for the last file of this layout that were used for this one. */
  remembered: z.array(messageSchema).default([]),
  /** The same answers, as options. */
  recalled: fileOptionsSchema.default({}),
  questions: z.array(fileQuestionSchema),
  /** `null` while one of the file's questions is open. */
  counts: importCountsSchema.nullable(),
  summary: importSummarySchema.nullable(),
  reconciliation: reconciliationSchema.nullable().default(null),
  warnings: z.array(messageSchema),
});
export type FileReport = z.infer<typeof fileReportSchema>;

const sideSchema = z.object({ records: z.number(), valueUsd: amount });

/** New rows fall where another file already has some. The figures say what `replace` would do. */
export const overlapSchema = z.object({
  message: messageSchema,
  /** The new files, and those that they overlap. */
  files: z.array(z.string()),
  overlappedFiles: z.array(z.string()),
  periods: z.array(
    z.object({
      period: z.string(),
      removed: sideSchema,
      added: sideSchema,
      /** The dataset's other records of the same reporter and flow. */
      kept: sideSchema.default({ records: 0, valueUsd: null }),
    }),
  ),
  /** Country keys and company names (the first 50) that the replaced rows have and the new ones lack. */
  vanishingPartners: z.array(z.string()),
  vanishingCompanies: z.array(z.string()),
  vanishingGoods: z.array(z.string()).default([]),
  /** The codes or names of the goods (the first 50) of the records that are kept, and the files that they came in. */
  keptGoods: z.array(z.string()).default([]),
  keptFiles: z.array(z.string()).default([]),
  /** Why `replace` is not possible, as when some months meet a yearly record. */
  cannotReplace: messageSchema.nullable(),
});
export type Overlap = z.infer<typeof overlapSchema>;

/** The result of a finished job, dry or not. */
export const importReportSchema = z.object({
  /** `null` when nothing was stored: a dry run, or an import that met a question. */
  importId: z.number().nullable(),
  /** No question is open, so the same request can be imported. */
  ready: z.boolean(),
  files: z.array(fileReportSchema),
  /** Files and sheets that were left out, such as a read-me in an archive, and why. */
  skipped: z.array(z.object({ key: z.string(), file: z.string(), reason: messageSchema })),
  /** Also given once `overlap` settles it. It is a question only while `ready` is false. */
  overlap: overlapSchema.nullable(),
  /** Over all files. `null` while a file's question is open. */
  summary: importSummarySchema.nullable(),
});
export type ImportReport = z.infer<typeof importReportSchema>;

export const SET_ASIDE_KINDS = ['rejected', 'totals', 'duplicate'] as const;
export type SetAsideKind = (typeof SET_ASIDE_KINDS)[number];

export const setAsideRowSchema = z.object({
  /** The place of its file in the report's `files`. */
  fileIndex: z.number(),
  line: z.number(),
  kind: z.enum(SET_ASIDE_KINDS),
  reason: messageSchema,
  /** One for each of the file's `columns`. */
  cells: z.array(z.string()),
});
export type SetAsideRow = z.infer<typeof setAsideRowSchema>;
