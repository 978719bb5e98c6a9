import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { localeSchema } from '../../core/messages.ts';
import { jobSchema } from '../../platform/jobs/index.ts';
import { translatedSchema } from '../../core/messages.ts';
import { FLOWS } from '../../trade/fields.ts';
import { monthSchema } from '../../trade/query.ts';
import { importRequestSchema } from './options.ts';
import { importCountsSchema, importReportSchema, SET_ASIDE_KINDS, setAsideRowSchema } from './report.ts';

export * from './options.ts';
export * from './report.ts';

export const IMPORT_PERMISSION = 'trade:import:run';
/** A good size for the slices of an upload. */
export const UPLOAD_SLICE_BYTES = 8 * 2 ** 20;

export const uploadSchema = z.object({ id: z.uuid(), name: z.string(), size: z.number(), received: z.number() });
export type Upload = z.infer<typeof uploadSchema>;

const monthRangeSchema = z
  .object({ from: monthSchema, to: monthSchema })
  .refine(({ from, to }) => from <= to, 'The first month is after the last');

export const importEntrySchema = importCountsSchema.extend({
  id: z.number(),
  createdAt: z.number(),
  user: z.string().nullable(),
  undoneAt: z.number().nullable(),
  files: z.array(z.string()),
  datasets: z.array(z.string()),
  /** The first and last date of its rows. */
  from: z.string().nullable(),
  to: z.string().nullable(),
  /** The user's correction of the months that it covers. */
  covers: monthRangeSchema.nullable(),
  /** Later imports that can only be undone together with it. */
  dependents: z.array(z.number()),
});
export type ImportEntry = z.infer<typeof importEntrySchema>;

export const datasetSchema = z.object({ name: z.string(), files: z.number(), from: z.string(), to: z.string() });
export type Dataset = z.infer<typeof datasetSchema>;

export const coverageSchema = z.object({
  /** Every month from the first to the last, gaps included. */
  months: z.array(z.string()),
  /** Most records first. */
  rows: z.array(
    z.object({
      country: z.string().nullable(),
      /** One for each of `months`: its records, 0 where it is covered and has none, `null` for a gap. */
      records: z.array(z.number().nullable()),
      /** Records of years, quarters and other longer periods, by the period's key. They are never spread over months. */
      years: z.record(z.string(), z.number()),
    }),
  ),
});
export type ImportCoverage = z.infer<typeof coverageSchema>;

const importId = z.coerce.number<number>().int().positive();
const offset = z.coerce.number<number>().int().min(0);
const setAsideInput = z.object({ id: importId, kind: z.enum(SET_ASIDE_KINDS).optional() });
/** A request that is sent again with its `jobId` gets the job that it started the first time. */
const jobRequestSchema = importRequestSchema.extend({ jobId: z.uuid().optional() });

/** A running purchase that an undo would take records from. */
export const lossSchema = z.object({
  buyer: z.string(),
  title: translatedSchema,
  /** Its market and period. */
  line: translatedSchema,
  records: z.number(),
  left: z.number(),
});
export type Loss = z.infer<typeof lossSchema>;

export const importCalls = {
  beginUpload: defineCall({
    method: 'POST',
    path: '/business/upload',
    summary: 'Announces a file, by its name or its path within a folder. The upload is kept for a day',
    access: IMPORT_PERMISSION,
    input: z.object({ name: z.string().min(1).max(1000), size: z.int().min(0) }),
    output: uploadSchema,
  }),
  uploadSlice: defineCall({
    method: 'POST',
    path: '/business/upload/:id',
    summary: 'Takes the next slice of a file, as the one file part of a multipart body. A slice may be sent again',
    access: IMPORT_PERMISSION,
    input: z.object({ id: z.uuid(), offset }),
    output: uploadSchema,
    transport: 'upload',
  }),
  deleteUpload: defineCall({
    method: 'DELETE',
    path: '/business/upload/:id',
    summary: "Discards one of the caller's uploads",
    access: IMPORT_PERMISSION,
    input: z.object({ id: z.uuid() }),
    output: z.null(),
  }),
  previewImport: defineCall({
    method: 'POST',
    path: '/business/import/preview',
    summary: 'Starts a dry run. Its result is an import report; a file that cannot be read fails the job',
    access: IMPORT_PERMISSION,
    input: jobRequestSchema,
    output: jobSchema,
    changes: ['jobs'],
  }),
  startImport: defineCall({
    method: 'POST',
    path: '/business/import',
    summary: 'Starts an import, all or nothing. Its result is an import report, with no id if a question is open',
    access: IMPORT_PERMISSION,
    input: jobRequestSchema,
    output: jobSchema,
    changes: ['jobs'],
  }),
  imports: defineCall({
    method: 'GET',
    path: '/business/import/list',
    summary: 'Every import, newest first, undone ones included',
    access: IMPORT_PERMISSION,
    input: z.object({}),
    output: z.array(importEntrySchema),
    reads: ['trade'],
  }),
  importReport: defineCall({
    method: 'GET',
    path: '/business/import/:id',
    summary: 'The report of one import',
    access: IMPORT_PERMISSION,
    input: z.object({ id: importId }),
    output: importReportSchema,
  }),
  setAsideRows: defineCall({
    method: 'GET',
    path: '/business/import/:id/setAside',
    summary: 'The rows that an import did not store, by file and line',
    access: IMPORT_PERMISSION,
    input: setAsideInput.extend({
      offset: offset.default(0),
      limit: z.coerce.number<number>().int().min(1).max(1000).default(100),
    }),
    output: z.object({ total: z.number(), rows: z.array(setAsideRowSchema) }),
  }),
  setAsideFile: defineCall({
    method: 'GET',
    path: '/file/import/:id/setAside',
    summary: 'The same rows as a CSV file, with their reasons',
    access: IMPORT_PERMISSION,
    input: setAsideInput.extend({ language: localeSchema.default('en') }),
    output: z.unknown(),
    transport: 'media',
    isDownload: true,
  }),
  undoLosses: defineCall({
    method: 'GET',
    path: '/business/import/:id/losses',
    summary: 'The running purchases that undoing an import and its dependents would take records from',
    access: IMPORT_PERMISSION,
    input: z.object({ id: importId }),
    output: z.array(lossSchema),
    reads: ['trade', 'office'],
  }),
  undoImport: defineCall({
    method: 'POST',
    path: '/business/import/:id/undo',
    summary:
      'Takes an import back and restores what it replaced. Fails with `undoHasDependents` or `undoTakesPurchases` unless told to go on',
    access: IMPORT_PERMISSION,
    input: z.object({
      id: importId,
      withDependents: z.boolean().default(false),
      withPurchases: z.boolean().default(false),
    }),
    output: z.object({ undone: z.array(z.number()) }),
    changes: ['trade'],
  }),
  setImportCovers: defineCall({
    method: 'PUT',
    path: '/business/import/:id/covers',
    summary: 'Corrects the months that an import covers. `null` goes back to those in which it has rows',
    access: IMPORT_PERMISSION,
    input: z.object({ id: importId, covers: monthRangeSchema.nullable() }),
    output: z.null(),
    changes: ['trade'],
  }),
  importCoverage: defineCall({
    method: 'GET',
    path: '/business/import/coverage',
    summary: 'Records by country and month, with the gaps',
    access: IMPORT_PERMISSION,
    input: z.object({
      by: z.enum(['reporter', 'partner']).default('reporter'),
      dataset: z.string().optional(),
      flow: z.enum(FLOWS).optional(),
    }),
    output: coverageSchema,
    reads: ['trade'],
  }),
  importDatasets: defineCall({
    method: 'GET',
    path: '/business/import/datasets',
    summary: 'The datasets that a file can join',
    access: IMPORT_PERMISSION,
    input: z.object({}),
    output: z.array(datasetSchema),
    reads: ['trade'],
  }),
};
