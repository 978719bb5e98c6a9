import { resolve } from 'node:path';
import type { Command } from 'commander';
import { cellText, holdsNumbers, STATEMENT_LIMITS } from '../../contract/analysis/statements/index.ts';
import { AppError } from '../../contract/catalogue.ts';
import { answerStatement, writeStatement, type AskedStatement } from '../../server/analysis/statements/index.ts';
import { defineCommand, EXIT, runInWorkspace, wholeNumber, type CommonOptions } from '../command.ts';
import { reportFailure } from '../failure.ts';
import { ownerOf } from '../folder.ts';
import { formatNumber, formatTable } from '../terminal.ts';
import { formatOfFile } from './export.ts';

interface SqlOptions extends CommonOptions {
  out?: string;
  seconds?: number;
}

const MAX_PRINTED = 100_000;

/** An ordinary exit would wait for DuckDB's threads. Windows cannot replace a process, but gives a killed one status 1. */
function failAtOnce(): void {
  if (process.platform !== 'win32')
    process.execve?.(process.execPath, [process.execPath, '-e', `process.exit(${EXIT.failed})`]);
  process.kill(process.pid, 'SIGKILL');
}

function tableOf(columns: string[], rows: unknown[][]): string {
  const lastText = columns.findLastIndex((_, place) => !holdsNumbers(rows, place));
  return formatTable(
    columns,
    rows.map((row) => row.map((value) => cellText(value) ?? '–')),
    lastText + 1,
  );
}

export function sqlCommand(): Command {
  return defineCommand('sql', 'Run one read-only SQL query over the view "records"')
    .argument('<text>')
    .option('--out <file>', 'write the rows to an .xlsx, .csv or .parquet file')
    .option(
      '--seconds <n>',
      `stop after this long (default: ${STATEMENT_LIMITS.seconds})`,
      wholeNumber('--seconds', 1, 86_400),
    )
    .action((text: string, options: SqlOptions) => {
      const { out, seconds, json = false } = options;
      const target = out === undefined ? undefined : { format: formatOfFile(out), path: resolve(out) };
      return runInWorkspace(options, async (workspace, signal) => {
        const onRunaway = (reason: AppError): void => {
          reportFailure(reason, json);
          failAtOnce();
        };
        const asked: AskedStatement = { caller: await ownerOf(workspace), text, seconds, signal, onRunaway };
        if (target) {
          const rows = await writeStatement(workspace, asked, target);
          return { json: { file: target.path, rows }, text: `Rows written to ${target.path}: ${formatNumber(rows)}` };
        }
        const { columns, rows, isCut } = await answerStatement(workspace, asked, MAX_PRINTED);
        if (isCut) throw new AppError('statementTooManyRows', { limit: MAX_PRINTED });
        return { json: { columns, rows }, text: json ? '' : tableOf(columns, rows) };
      });
    });
}
