import { existsSync } from 'node:fs';
import { Option, type Command } from 'commander';
import type { CodeTable, FoundCode } from '../../contract/data/codes/index.ts';
import { TEXTS } from '../../contract/texts/index.ts';
import { findCodes } from '../../engine/codes/index.ts';
import { correlationIn, downloadCodeTables, listCodeTables, saveCodeTables } from '../../server/data/codes/index.ts';
import { Sources } from '../../server/providers/sources/index.ts';
import { readSources } from '../../server/settings/sources.ts';
import {
  collect,
  defineCommand,
  print,
  runInWorkspace,
  settingsOf,
  UsageError,
  wholeNumber,
  workspaceConfigOf,
  type CommonOptions,
  type Outcome,
} from '../command.ts';
import { inputFile } from '../importing/options.ts';
import { formatNumber, formatTable } from '../terminal.ts';

const DOWNLOADS = { names: 'names', correlations: 'links' } as const;

interface HsOptions extends CommonOptions {
  top: number;
  load?: string[];
  download?: keyof typeof DOWNLOADS;
}

function codesOutcome(words: string, found: FoundCode[]): Outcome {
  const locale = /\p{Script=Han}/u.test(words) ? 'zh' : 'en';
  const codes = found.map(({ code, name }) => ({ code, name: name[locale], nameEn: name.en, nameZh: name.zh }));
  const lines = codes.map(({ code, name }) => [code, name]);
  const note = TEXTS.codes.modelWritten[locale];
  return {
    json: { codes, note },
    text: codes.length > 0 ? `${formatTable(['Code', 'Name'], lines, 2)}\n\n${note}` : 'No code has such a name.',
  };
}

function tablesOutcome(tables: CodeTable[]): Outcome {
  const lines = tables.map(({ kind, revision, origin, entries }) => [
    TEXTS.codes.kinds[kind].title.en,
    `HS ${revision}`,
    origin,
    formatNumber(entries),
  ]);
  return { json: { tables }, text: formatTable(['Table', 'Revision', 'From', 'Entries'], lines, 3) };
}

export function hsCommand(): Command {
  return defineCommand('hs', 'Find HS codes by name, in English or Chinese')
    .argument('[words...]', 'what the goods are called, or the first digits of a code')
    .option('--top <n>', 'list at most so many', wholeNumber('--top', 1, 10_000), 20)
    .option('--load <file>', "store one of the UN's correlation tables, as .xlsx or .csv; repeatable", collect)
    .addOption(
      new Option(
        '--download <tables>',
        "store the UN's official names of subheadings, or its correlation tables",
      ).choices(Object.keys(DOWNLOADS)),
    )
    .action(async (typed: string[], options: HsOptions) => {
      const words = typed.join(' ').trim();
      const { load = [], download, top } = options;
      if ([words, load.length, download].filter(Boolean).length !== 1)
        throw new UsageError('hs takes one of these: words, --load or --download.');
      const search = (official?: ReadonlyMap<string, string>): Outcome =>
        codesOutcome(words, findCodes(words, official).slice(0, top));
      // A search makes no workspace, and only looks in one for its official names.
      if (words && !existsSync(workspaceConfigOf(options).dataDir)) {
        print(options, search());
        return;
      }
      await runInWorkspace(options, async (workspace, signal) => {
        if (words) return search((await workspace.store.snapshot()).codeNames);
        const tables = [];
        for (const path of load) tables.push(await correlationIn(workspace, inputFile(path), signal));
        if (download) {
          const sources = new Sources({ sources: readSources(settingsOf(options)) });
          await downloadCodeTables(workspace, sources, DOWNLOADS[download], signal);
        } else await saveCodeTables(workspace, tables);
        return tablesOutcome(await listCodeTables(workspace));
      });
    });
}
