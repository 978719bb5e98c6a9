import {
  DuckDBDecimalValue,
  DuckDBIntervalValue,
  JsonDuckDBValueConverter,
  type DuckDBValueConverter,
  type Json,
} from '@duckdb/node-api';
import type { ExportFormat } from '../../contract/analysis/exports/index.ts';
import { STATEMENT_LIMITS, type StatementResult } from '../../contract/analysis/statements/index.ts';
import { AppError } from '../../contract/catalogue.ts';
import { interruptible, isOutOfMemory, withConnection, type DuckDBConnection } from '../duckdb/index.ts';
import { writeSheet } from '../export/index.ts';
import type { Catalogue } from '../fields/index.ts';
import { explain, reasonOf } from '../runtime/errors.ts';
import { recordsView } from './records-view.ts';
import { resultSheet } from './result-sheet.ts';
import { refuseAllButOneQuery, shutIn } from './sandbox.ts';

export interface StatementRun {
  text: string;
  tempDir: string;
  seconds?: number;
  /** Hears that the statement is past a limit and does not stop. It must end the process, which is therefore the statement's own. */
  onRunaway(reason: AppError): void;
}

const { megabytes } = STATEMENT_LIMITS;
/** DuckDB's own limit does not count all that it takes, such as one huge text. */
const MAX_BYTES = 2 * megabytes * 1e6;
const WATCH_MS = 50;
const GRACE_MS = 2000;

function inSandbox<T>(
  catalogue: Catalogue,
  run: StatementRun,
  work: (connection: DuckDBConnection) => Promise<T>,
): Promise<T> {
  const { text, tempDir, seconds = STATEMENT_LIMITS.seconds } = run;
  const { engine, signal } = catalogue.readerWith([]);
  const [tooSlow, tooLarge] = [
    new AppError('statementTooSlow', { seconds }),
    new AppError('statementTooLarge', { megabytes }),
  ];
  return withConnection({ tempDir, memoryLimit: `${megabytes}MB` }, async (connection) => {
    await refuseAllButOneQuery(connection, text);
    await shutIn(connection, recordsView(catalogue), await engine.scratchDir());
    const late = AbortSignal.timeout(seconds * 1000);
    const stop = signal ? AbortSignal.any([signal, late]) : late;
    const mostBytes = process.memoryUsage.rss() + MAX_BYTES;
    let stoppedFor = 0;
    const watch = setInterval(() => {
      if (process.memoryUsage.rss() > mostBytes) run.onRunaway(tooLarge);
      else if (stop.aborted && (stoppedFor += WATCH_MS) > GRACE_MS)
        run.onRunaway(late.aborted ? tooSlow : new AppError('canceled'));
    }, WATCH_MS);
    try {
      return await interruptible(connection, stop, () => work(connection));
    } catch (error) {
      if (late.aborted) throw tooSlow;
      throw (
        explain(error) ??
        (isOutOfMemory(error) ? tooLarge : new AppError('statementFailed', { reason: reasonOf(error) }))
      );
    } finally {
      clearInterval(watch);
    }
  });
}

const asJson: DuckDBValueConverter<Json> = (value, type, converter) => {
  const number = value instanceof DuckDBDecimalValue || typeof value === 'bigint' ? Number(value.toString()) : NaN;
  if (Math.abs(number) <= Number.MAX_SAFE_INTEGER) return number;
  if (value instanceof DuckDBIntervalValue) return value.toString();
  return JsonDuckDBValueConverter(value, type, converter);
};

/** One query over the view `records`, for an owner who holds them all. */
export function runStatement(catalogue: Catalogue, run: StatementRun, maxRows: number): Promise<StatementResult> {
  return inSandbox(catalogue, run, async (connection) => {
    const result = await connection.streamAndReadUntil(run.text, maxRows + 1);
    const rows = result.convertRows<Json>(asJson);
    return { columns: result.columnNames(), rows: rows.slice(0, maxRows), isCut: rows.length > maxRows };
  });
}

/** Gives the count of rows written. */
export function exportStatement(
  catalogue: Catalogue,
  run: StatementRun,
  target: { format: ExportFormat; path: string },
): Promise<number> {
  return inSandbox(catalogue, run, async (connection) => {
    const sheet = await resultSheet(connection, run.text, target.format);
    await writeSheet(catalogue.readerWith([]), sheet, target);
    return sheet.rows;
  });
}
