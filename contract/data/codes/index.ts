import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { IMPORT_PERMISSION } from '../imports/index.ts';

export const MAX_CODE_SEARCH = 200;

const foundCodeSchema = z.object({
  code: z.string(),
  name: z.object({ en: z.string(), zh: z.string() }),
  /** The search is a name of these goods, and not just found in one. */
  isWhole: z.boolean(),
});
export type FoundCode = z.infer<typeof foundCodeSchema>;

/** The official names of subheadings, and the correlations between revisions. */
export const CODE_TABLE_KINDS = ['names', 'links'] as const;
export type CodeTableKind = (typeof CODE_TABLE_KINDS)[number];

const codeTableSchema = z.object({
  kind: z.enum(CODE_TABLE_KINDS),
  revision: z.number(),
  entries: z.number(),
  /** The file's name. */
  origin: z.string(),
  loadedAt: z.number(),
});
export type CodeTable = z.infer<typeof codeTableSchema>;

export const codeCalls = {
  findCodes: defineCall({
    method: 'GET',
    path: '/business/hsCode/find',
    summary: 'HS codes by their names in English or Chinese, or by their first digits. The best comes first',
    access: 'user',
    input: z.object({
      text: z.string().max(MAX_CODE_SEARCH),
      limit: z.coerce.number<number>().int().min(1).max(100).default(10),
    }),
    output: z.array(foundCodeSchema),
    reads: ['trade'],
  }),
  linkedCodes: defineCall({
    method: 'POST',
    path: '/business/hsCode/linked',
    summary:
      "The group of codes that holds these codes' goods throughout these years, by the loaded correlation tables",
    access: 'user',
    input: z.object({ codes: z.array(z.string().regex(/^\d{2,14}$/)).max(500), firstYear: z.int(), lastYear: z.int() }),
    output: z.object({ codes: z.array(z.string()), added: z.array(z.string()), revisions: z.array(z.number()) }),
    reads: ['trade'],
  }),
  codeTables: defineCall({
    method: 'GET',
    path: '/business/hsCode/tables',
    summary: 'The tables of official names and of correlations that the workspace has loaded',
    access: IMPORT_PERMISSION,
    input: z.object({}),
    output: z.array(codeTableSchema),
    reads: ['trade'],
  }),
  downloadCodeTables: defineCall({
    method: 'POST',
    path: '/business/hsCode/download',
    summary: "Downloads the official names of subheadings from UN Comtrade, or the UN's correlation tables",
    access: IMPORT_PERMISSION,
    input: z.object({ kind: z.enum(CODE_TABLE_KINDS) }),
    output: z.array(codeTableSchema),
    changes: ['trade'],
  }),
  loadCorrelation: defineCall({
    method: 'POST',
    path: '/business/hsCode/load',
    summary: "Loads one of the UN's correlation tables from a file sent with `beginUpload` and `uploadSlice`",
    access: IMPORT_PERMISSION,
    input: z.object({ upload: z.uuid() }),
    output: z.array(codeTableSchema),
    changes: ['trade'],
  }),
};
