import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { localeSchema } from '../../core/messages.ts';
import { scopeSchema } from '../indicators/index.ts';
import { factSchema, tableSchema } from '../indicators/table.ts';

export const reportRequestSchema = scopeSchema.extend({ language: localeSchema.default('en') });
export type ReportRequest = z.output<typeof reportRequestSchema>;

/** Draws one column of its section's table against the first. */
const chartSchema = z.object({
  type: z.enum(['columns', 'line', 'bars']),
  column: z.string(),
  /** Only the table's first rows, where the rest are sums. */
  rows: z.number(),
});
export type ReportChart = z.infer<typeof chartSchema>;

export const REPORT_SECTIONS = [
  'trend',
  'prices',
  'change',
  'partners',
  'sellers',
  'buyers',
  'goods',
  'sources',
] as const;

const sectionSchema = z.object({
  id: z.enum(REPORT_SECTIONS),
  title: z.string(),
  sentences: z.array(z.string()),
  table: tableSchema.optional(),
  chart: chartSchema.optional(),
});
export type ReportSection = z.infer<typeof sectionSchema>;

/** The page, the PDF and the workbook are all made from this. A section whose field the data lacks is absent. */
export const reportSchema = z.object({
  title: z.string(),
  /** The filter in words. */
  subject: z.array(z.string()),
  /** Set for the sample. */
  fictional: z.string().nullable(),
  madeAt: z.number(),
  facts: z.array(factSchema),
  sections: z.array(sectionSchema),
});
export type Report = z.infer<typeof reportSchema>;

export const reportCalls = {
  marketReport: defineCall({
    method: 'POST',
    path: '/business/report',
    summary: 'A market report on a selection: sentences, tables and charts',
    access: 'user',
    input: reportRequestSchema,
    output: reportSchema,
    reads: ['trade'],
  }),
  printMarketReport: defineCall({
    method: 'POST',
    path: '/business/report/print',
    summary: "Takes the downloads that a report's PDF costs. Its workbook is then free for a day",
    access: 'user',
    input: reportRequestSchema,
    output: z.null(),
    changes: ['orders'],
  }),
};
