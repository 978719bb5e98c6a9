import { extname, resolve } from 'node:path';
import type { Command } from 'commander';
import { AppError, messageText } from '../../contract/catalogue.ts';
import { LOCALES, type Message } from '../../contract/core/messages.ts';
import { EXPORT_FORMATS, exportRequestSchema, type ExportFormat } from '../../contract/analysis/exports/index.ts';
import { DOUBTS } from '../../contract/trade/doubts.ts';
import { isOneOf } from '../../contract/trade/fields.ts';
import { defineCommand, UsageError, type Outcome } from '../command.ts';
import { filterOf, runOnRecords, withSelectionOptions, type SelectionOptions } from '../selection.ts';
import { formatRecords, showProgress, warn } from '../terminal.ts';
import { notesOnTotals } from '../trade-data.ts';

interface ExportOptions extends SelectionOptions {
  template?: string;
  language?: string;
}

function explained<Result>(exporting: Promise<Result>): Promise<Result> {
  return exporting
    .catch((error: unknown) => {
      const unknownTemplate = error instanceof AppError && error.code === 'templateNotFound';
      throw unknownTemplate ? new UsageError(`${error.message} Pass one to --template.`, error.code) : error;
    })
    .finally(() => showProgress(1));
}

function outcomeOf(file: string, records: number, caveats: Message[]): Outcome {
  for (const note of caveats) warn(messageText(note));
  const notes = caveats
    .filter(({ code }) => isOneOf(DOUBTS, code))
    .map((note) => ({ code: note.code, message: messageText(note) }));
  return {
    json: { file, records, ...(notes.length > 0 && { notes }) },
    text: `Wrote ${formatRecords(records)} to ${file}`,
  };
}

export function formatOfFile(out: string): ExportFormat {
  const format = extname(out).slice(1).toLowerCase();
  if (!isOneOf(EXPORT_FORMATS, format)) throw new UsageError(`Name the file .xlsx, .csv or .parquet, not "${out}".`);
  return format;
}

export function exportCommand(): Command {
  return withSelectionOptions(defineCommand('export', 'Write the records to an .xlsx, .csv or .parquet file'))
    .argument('<out>')
    .option('--template <name>', 'standard, compact, report, chinese, full (every field), or one saved in the app')
    .option('--language <en|zh>', "the headers' language, instead of the template's")
    .action((out: string, options: ExportOptions) => {
      const { template, language } = options;
      const format = formatOfFile(out);
      if (language !== undefined && !isOneOf(LOCALES, language))
        throw new UsageError(`--language takes en or zh, not "${language}".`);
      const filter = filterOf(options);
      const request = exportRequestSchema.safeParse({
        kind: 'records',
        format,
        filter,
        template,
        layout: { language },
      }).data;
      if (!request) throw new UsageError('--template takes a name of 1 to 60 characters.');

      const file = resolve(out);
      return runOnRecords(options, filter, async (data, dated) => {
        // Asked first, so that nothing can fail once a download is spent.
        const notes = await notesOnTotals(data, dated);
        return outcomeOf(
          file,
          await explained(data.saveExport(request.kind === 'records' ? { ...request, filter: dated } : request, file)),
          notes,
        );
      });
    });
}
