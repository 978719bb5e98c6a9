import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { localeSchema } from '../../core/messages.ts';
import { idSchema } from '../../core/paging.ts';
import { jobIdSchema, jobSchema } from '../../platform/jobs/index.ts';
import { fieldRefSchema, groupingSchema } from '../../trade/field-refs.ts';
import { pivotLayoutSchema } from '../../trade/pivot.ts';
import { filterSchema, querySchema, recordSortSchema, type Filter } from '../../trade/query.ts';
import { recordColumnSchema } from '../../trade/record.ts';
import { unitsSchema } from '../../trade/units.ts';
import { INDICATOR_NAMES, QUESTIONS, scopeSchema } from '../indicators/index.ts';
import { inCurrency, reachOf } from '../indicators/reach.ts';
import { reportRequestSchema } from '../report/index.ts';

export const EXPORT_FORMATS = ['xlsx', 'csv', 'parquet'] as const;
export const exportFormatSchema = z.enum(EXPORT_FORMATS);
export type ExportFormat = z.infer<typeof exportFormatSchema>;

/** Holds the lower-case hex SHA-256 of a finished export's whole body. */
export const CHECKSUM_HEADER = 'x-content-sha256';

export const MAX_SUMMARIES = 12;
/** Its export has every field of the catalogue as well. */
export const FULL_TEMPLATE = 'full';
/** Their names are translated. */
export const BUILT_IN_TEMPLATES = ['standard', 'compact', 'report', 'chinese', FULL_TEMPLATE] as const;

const unique = (items: readonly string[]): boolean => new Set(items).size === items.length;

export const exportLayoutSchema = z.object({
  columns: z
    .array(z.union([recordColumnSchema, fieldRefSchema]))
    .min(1)
    .refine(unique, 'A column is listed twice'),
  language: localeSchema,
  /** A workbook gets one sheet of totals for each. */
  summaries: z.array(groupingSchema).max(MAX_SUMMARIES).refine(unique, 'A summary is listed twice'),
});
export type ExportLayout = z.infer<typeof exportLayoutSchema>;

const templateName = z.string().trim().min(1).max(60);
export const exportTemplateSchema = exportLayoutSchema.extend({ name: templateName, builtIn: z.boolean() });
export type ExportTemplate = z.infer<typeof exportTemplateSchema>;

export const BOARD_FORMATS = ['pptx', 'xlsx'] as const;

export const boardRequestSchema = z.object({
  boardId: idSchema,
  language: localeSchema.default('en'),
  /** In place of the shared filter that the board opens with. */
  filter: filterSchema.optional(),
});

const boardExportSchema = boardRequestSchema.extend({ kind: z.literal('board'), format: z.enum(BOARD_FORMATS) });
export type BoardExport = z.output<typeof boardExportSchema>;

export const exportRequestSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('records'),
    format: exportFormatSchema,
    filter: filterSchema.default({}),
    sort: recordSortSchema.default([]),
    /** Of the records' prices, and of a workbook's summaries. */
    ...unitsSchema.shape,
    template: templateName.default('standard'),
    /** Overrides parts of the template. */
    layout: exportLayoutSchema.partial().default({}),
  }),
  /** The grouped table of a view. */
  z.object({
    kind: z.literal('table'),
    format: exportFormatSchema,
    query: querySchema,
    /** Lays the query's selection out as a pivot, in place of its grouping. */
    pivot: pivotLayoutSchema.optional(),
    /** Groups it as My products does instead: by HS heading, and records without a code by product name. */
    products: z.boolean().optional(),
    language: localeSchema.default('en'),
  }),
  /** The rows behind an indicator. `question` is the input of that indicator's call. */
  z
    .object({
      kind: z.literal('indicator'),
      format: exportFormatSchema,
      name: z.enum(INDICATOR_NAMES),
      question: scopeSchema.loose(),
      language: localeSchema.default('en'),
    })
    .superRefine(({ name, question }, context) => {
      for (const { message, path } of QUESTIONS[name].safeParse(question).error?.issues ?? [])
        context.addIssue({ code: 'custom', message, path: ['question', ...path] });
    }),
  z.object({ kind: z.literal('report'), format: z.literal('xlsx'), report: reportRequestSchema }),
  boardExportSchema,
]);
export type ExportRequest = z.output<typeof exportRequestSchema>;
export type ExportRequestInput = z.input<typeof exportRequestSchema>;

/** An export of one selection. */
export type SelectionExport = Exclude<ExportRequest, BoardExport>;

/** What downloads are spent on. A board's selections are known once its tiles have asked for them. */
export type Charged = SelectionExport | (BoardExport & { tiles: unknown; filters: Filter[] });

/** The records that an export costs downloads for. */
export const filtersOfExport = (request: Charged): Filter[] =>
  request.kind === 'board' ? request.filters : [filterOfExport(request)];

function filterOfExport(request: SelectionExport): Filter {
  if (request.kind === 'records') return inCurrency(request);
  if (request.kind === 'indicator') return reachOf(request.name, request.question.filter);
  return request.kind === 'table' ? request.query.filter : request.report.filter;
}

/** The result of a finished export job. */
export const exportResultSchema = z.object({
  format: z.enum([...EXPORT_FORMATS, 'pptx']),
  records: z.number(),
  bytes: z.number(),
  sha256: z.string(),
});
export type ExportResult = z.infer<typeof exportResultSchema>;

export const exportCalls = {
  startExport: defineCall({
    method: 'POST',
    path: '/business/export',
    summary: 'Starts a job that writes an export',
    access: 'user',
    input: z.object({ request: exportRequestSchema, fileName: z.string().min(1).max(255) }),
    output: jobSchema,
    changes: ['jobs'],
  }),
  exportFile: defineCall({
    method: 'GET',
    path: '/file/export/:id',
    summary: "A finished export job's file, with Range and its SHA-256, for a day",
    access: 'user',
    input: jobIdSchema,
    output: z.unknown(),
    transport: 'media',
    isDownload: true,
  }),
  downloadExport: defineCall({
    method: 'POST',
    path: '/business/export/download',
    summary: 'Runs an export job for one flow, year and country, and answers with its file',
    access: 'user',
    input: z.object({
      ieType: z.enum(['import', 'export']),
      year: z.string().regex(/^\d{4}$/),
      country: z.string().min(1),
      template: templateName,
      hs: z.string().optional(),
      format: exportFormatSchema.default('xlsx'),
    }),
    output: z.unknown(),
    transport: 'download',
  }),
  exportTemplates: defineCall({
    method: 'GET',
    path: '/business/excelExportConfig/list',
    summary: "The built-in export templates and the caller's own",
    access: 'user',
    input: z.object({}),
    output: z.array(exportTemplateSchema),
    reads: ['templates'],
  }),
  saveExportTemplate: defineCall({
    method: 'PUT',
    path: '/business/excelExportConfig',
    summary: "Creates or replaces one of the caller's templates",
    access: 'user',
    input: exportLayoutSchema.extend({ name: templateName }),
    output: z.null(),
    changes: ['templates'],
  }),
  deleteExportTemplate: defineCall({
    method: 'DELETE',
    path: '/business/excelExportConfig',
    summary: "Deletes one of the caller's templates",
    access: 'user',
    input: z.object({ name: templateName }),
    output: z.null(),
    changes: ['templates'],
  }),
};

export const documentCalls = {
  printBoard: defineCall({
    method: 'POST',
    path: '/business/board/print',
    summary: "Takes the downloads that a board's PDF costs. Its slides are then free for a day",
    access: 'user',
    input: boardRequestSchema,
    output: z.null(),
    changes: ['orders'],
  }),
};

export * from './office.ts';
