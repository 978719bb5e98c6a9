import { hash, randomUUID } from 'node:crypto';
import { stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ExportFormat, ExportLayout, ExportResult } from '../../contract/analysis/exports/index.ts';
import { inCurrency } from '../../contract/analysis/indicators/reach.ts';
import type { ReportRequest } from '../../contract/analysis/report/index.ts';
import { TEXTS } from '../../contract/texts/index.ts';
import { AppError } from '../../contract/catalogue.ts';
import { isFieldRef, nameIn } from '../../contract/trade/field-refs.ts';
import { fieldLabel } from '../../contract/trade/labels.ts';
import type { PivotLayout } from '../../contract/trade/pivot.ts';
import { querySchema, type Filter, type Query, type RecordSort } from '../../contract/trade/query.ts';
import type { RecordColumn } from '../../contract/trade/record.ts';
import type { Units } from '../../contract/trade/units.ts';
import { rm } from '../../contract/platform/system/files.ts';
import { heldRecords, productsTable, runQuery, type Engine, type Reader } from '../query/index.ts';
import { creditLines, creditLinesOf } from '../provenance/index.ts';
import { explain, reasonOf } from '../runtime/errors.ts';
import { sha256OfFile } from '../runtime/files.ts';
import { putInPlace, refuseUnwritable, writeBeside } from '../runtime/leftovers.ts';
import { sql } from '../sql/index.ts';
import { aboutSheet } from './about-sheet.ts';
import { writeCsv } from './csv.ts';
import { indicatorSheets, type IndicatorContent } from './indicator-sheets.ts';
import { pivotSheet } from './pivot-sheet.ts';
import { recordSheet } from './record-sheet.ts';
import { reportSheets } from './report-sheets.ts';
import { cellSql, sheetOfRows, type Prepared, type Sheet } from './sheet.ts';
import { tableSheet } from './table-sheet.ts';
import { wordingIn } from './wording.ts';
import { writeXlsx } from './xlsx.ts';

export type ExportContent =
  | ({ kind: 'records'; filter: Filter; sort: RecordSort; layout: ExportLayout } & Partial<Units>)
  | { kind: 'table'; query: Query; pivot?: PivotLayout; products?: boolean; layout: Pick<ExportLayout, 'language'> }
  | ({ kind: 'indicator' } & IndicatorContent)
  | { kind: 'report'; request: ReportRequest };

export interface ExportOptions {
  format: ExportFormat;
  path: string;
  now: number;
  fictional: boolean;
  showFiles: boolean;
  onProgress?: (progress: number) => void;
  rowsPerTab?: number;
  /** An engine with little memory, in which records are sorted as lines of text if they can be. */
  sorter?: Engine;
}

/** The share of the progress bar for summing and sorting, before any row is written. */
const PREPARING = 0.15;

/** The chosen columns, and those without which they would be misread or the sample would go unmarked. */
async function columnsToWrite(
  reader: Reader,
  { filter, currency }: Query,
  chosen: ExportLayout['columns'],
  options: ExportOptions,
): Promise<ExportLayout['columns']> {
  const [found] = await reader.rows<{ coarse: boolean | null; local: boolean | null }>(
    sql`SELECT bool_or(date_precision <> 'day') AS coarse, bool_or(usd IS NULL AND value IS NOT NULL) AS local
     FROM ${heldRecords(reader, filter)}`,
  );
  const companions: Partial<Record<string, RecordColumn[]>> = {
    date: found?.coarse && options.format !== 'csv' ? ['datePrecision'] : [],
    valueUsd: found?.local || currency ? ['value', 'currency'] : [],
  };
  const columns = chosen.flatMap((name) => [
    name,
    ...(companions[name] ?? []).filter((other) => !chosen.includes(other)),
  ]);
  const unmarked = options.fictional && options.format !== 'xlsx' && !columns.includes('dataset');
  return unmarked ? [...columns, 'dataset'] : columns;
}

async function prepareSheets(reader: Reader, content: ExportContent, options: ExportOptions): Promise<Prepared> {
  if (content.kind === 'indicator') return indicatorSheets(reader, content, options);
  if (content.kind === 'report') return reportSheets(reader, content.request, options);
  const { language } = content.layout;
  const say = wordingIn(language);
  const isWorkbook = options.format === 'xlsx';
  const style = { language, labelled: options.format !== 'parquet', markFictional: options.fictional && !isWorkbook };
  const query =
    content.kind === 'table'
      ? content.query
      : querySchema.parse({ filter: inCurrency(content), priceBasis: content.priceBasis, currency: content.currency });
  const table =
    content.kind === 'table' && content.products
      ? await productsTable(reader, query)
      : { query, result: await runQuery(reader, query) };
  const { result } = table;

  const main =
    content.kind === 'table'
      ? await (content.pivot
          ? pivotSheet(reader, { ...style, query, layout: content.pivot })
          : tableSheet(reader, { ...style, title: say('table'), ...table }))
      : recordSheet(reader, {
          ...style,
          ...query,
          sort: content.sort,
          columns: await columnsToWrite(reader, query, content.layout.columns, options),
          rows: result.total.records,
          // Parquet's columns and the tables behind outliers need more room.
          sorter: options.format === 'parquet' || content.filter.outliers ? undefined : options.sorter,
        });
  const further: Sheet[] = [];
  for (const field of isWorkbook && content.kind === 'records' ? content.layout.summaries : []) {
    const inOrder = ['date', 'month', 'quarter', 'year'].includes(field);
    const summary: Query = { ...query, by: [field], sort: inOrder ? { by: 'key', direction: 'asc' } : query.sort };
    const title = say('by', {
      field: isFieldRef(field)
        ? fieldLabel(field, language)
        : fieldLabel(field, language).replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase()),
    });
    further.push(tableSheet(reader, { ...style, title, query: summary, result: await runQuery(reader, summary) }));
  }
  if (isWorkbook) further.push(await aboutSheet(reader, { ...options, ...query, language, total: result.total }));
  const credits = isWorkbook ? [] : await creditLinesOf(reader, query.filter, language);
  return { main, further, records: result.total.records, credits };
}

async function writeParquet(sheet: Sheet, path: string, credit: string): Promise<void> {
  const columns = sheet.columns.map(
    ({ name }) => sql`${cellSql(name)} AS ${sql.quoted(isFieldRef(name) ? nameIn(name) : name)}`,
  );
  const metadata = credit ? sql`, KV_METADATA {source: ${sql.literal(credit)}}` : '';
  await sheet.copy(sql`${columns}`, sql`${sql.literal(path)} (FORMAT parquet, USE_TMP_FILE false${metadata})`);
}

type Target = Pick<ExportOptions, 'format' | 'path' | 'onProgress' | 'rowsPerTab'>;

async function writeTo(
  reader: Reader,
  { main, further, credits = [] }: Prepared,
  { format, path, onProgress, rowsPerTab }: Target,
): Promise<void> {
  const allRows = further.reduce((sum, { rows }) => sum + rows, main.rows + 1);
  let written = 0;
  const onRows = (rows: number): void => {
    written += rows;
    onProgress?.(PREPARING + ((1 - PREPARING) * written) / allRows);
  };
  onRows(0);
  if (format === 'xlsx') await writeXlsx(reader, [main, ...further], path, { onRows, rowsPerTab });
  else if (format === 'csv') await writeCsv(reader, main, path, onRows, credits.join(' '));
  else await writeParquet(main, path, credits.join(' '));
}

const cannotWrite =
  (path: string) =>
  (error: unknown): never => {
    throw explain(error) ?? new AppError('cannotWrite', { path, reason: reasonOf(error).split(',')[0] ?? '' });
  };

/** Writes a file that is made in memory. It too appears only when whole. */
export async function writeBytes(
  path: string,
  make: () => Promise<Buffer>,
): Promise<Pick<ExportResult, 'bytes' | 'sha256'>> {
  await refuseUnwritable(path).catch(cannotWrite(path));
  const bytes = await make();
  await writeBeside(path, (part) => writeFile(part, bytes)).catch(cannotWrite(path));
  return { bytes: bytes.length, sha256: hash('sha256', bytes) };
}

/** The file appears under its name only when whole. After a failure or a cancel, an older file there is as it was. */
async function writeWhole(reader: Reader, prepare: () => Promise<Prepared>, target: Target): Promise<ExportResult> {
  const { path, format } = target;
  const partial = join(await reader.engine.scratchDir(), randomUUID());
  try {
    await refuseUnwritable(path).catch(cannotWrite(path));
    const prepared = await prepare();
    await writeTo(reader, prepared, { ...target, path: partial });
    const result = {
      format,
      records: prepared.records,
      bytes: (await stat(partial)).size,
      sha256: await sha256OfFile(partial),
    };
    reader.signal?.throwIfAborted();
    await putInPlace(partial, path).catch(cannotWrite(path));
    return result;
  } finally {
    await rm(partial, { force: true }).catch(() => undefined);
  }
}

export async function writeExport(
  reader: Reader,
  content: ExportContent,
  options: ExportOptions,
): Promise<ExportResult> {
  if (!reader.entitlement.all && reader.entitlement.held.length === 0) throw new AppError('nothingHeld');
  return writeWhole(reader, () => prepareSheets(reader, content, options), options);
}

/** For rows that may come from any of the workspace's records, so that every source is credited. */
export function writeSheet(reader: Reader, main: Sheet, target: Target): Promise<ExportResult> {
  const credits = creditLines(
    reader,
    reader.snapshot.fetched.map(({ dataset }) => dataset),
    'en',
  );
  const column = { name: 'credit', header: TEXTS.sources.creditLabel.en, kind: 'text', width: 140 } as const;
  const isApart = target.format === 'xlsx' && credits.length > 0;
  const further = isApart
    ? [
        sheetOfRows(
          reader,
          column.header,
          [column],
          credits.map((line) => [line]),
        ),
      ]
    : [];
  return writeWhole(reader, () => Promise.resolve({ main, further, records: main.rows, credits }), target);
}
