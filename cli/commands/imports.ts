import { createWriteStream } from 'node:fs';
import { resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Option, type Command } from 'commander';
import { AppError } from '../../contract/catalogue.ts';
import { SET_ASIDE_KINDS, type SetAsideKind } from '../../contract/data/imports/index.ts';
import { explain, reasonOf } from '../../engine/runtime/errors.ts';
import { listImports, setAsideCsv } from '../../server/data/imports/index.ts';
import { defineCommand, runInWorkspace, wholeNumber, type CommonOptions } from '../command.ts';
import { COUNT_HEADERS, countCells } from '../importing/outcome.ts';
import { formatTable } from '../terminal.ts';

export const importId = wholeNumber('ID', 1, 2 ** 31);

export function importsCommand(): Command {
  return defineCommand('imports', 'List the imports')
    .option('--all', 'with those that were undone')
    .action((options: CommonOptions & { all?: boolean }) =>
      runInWorkspace(options, async (workspace) => {
        const entries = (await listImports(workspace)).filter(({ undoneAt }) => options.all ?? undoneAt === null);
        const rows = entries.map((entry) => [
          `${entry.id}${entry.undoneAt === null ? '' : ' (undone)'}`,
          new Date(entry.createdAt).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' }),
          entry.files.slice(0, 3).join(', ') + (entry.files.length > 3 ? ` +${entry.files.length - 3}` : ''),
          entry.datasets.join(', '),
          ...countCells(entry),
        ]);
        return {
          json: { imports: entries.map((entry) => ({ importId: entry.id, ...entry })) },
          text:
            rows.length > 0
              ? formatTable(['ID', 'When', 'Files', 'Datasets', ...Object.values(COUNT_HEADERS)], rows, 4)
              : 'No imports.',
        };
      }),
    );
}

export function setAsideCommand(): Command {
  return defineCommand('set-aside', 'Write the rows that an import did not store, with their reasons, as CSV')
    .argument('<id>', 'the import', importId)
    .argument('<out>')
    .addOption(new Option('--kind <kind>', 'only these rows').choices(SET_ASIDE_KINDS))
    .action((id: number, out: string, options: CommonOptions & { kind?: SetAsideKind }) =>
      runInWorkspace(options, async (workspace, signal) => {
        const file = resolve(out);
        const lines = await setAsideCsv(workspace, id, options.kind, 'en');
        await pipeline(lines, createWriteStream(file), { signal }).catch((error: unknown) => {
          throw explain(error) ?? new AppError('cannotWrite', { path: file, reason: reasonOf(error) });
        });
        return { json: { file }, text: `Wrote ${file}` };
      }),
    );
}
