import type { Command } from 'commander';
import { FEWEST_IN_MARKET_FILE } from '../../server/data/imports/index.ts';
import {
  backUp,
  checkWorkspace,
  moveToPostgres,
  refuseFaults,
  restore,
  type Fault,
} from '../../server/storage/index.ts';
import {
  defineCommand,
  interruption,
  print,
  runInWorkspace,
  UsageError,
  workspaceConfigOf,
  type CommonOptions,
} from '../command.ts';
import { formatNumber } from '../terminal.ts';

const mendedText = (mended: Fault[]): string =>
  mended
    .map(({ file, problem }) => `${file.includes('segment=') ? 'Rebuilt' : 'Gave up'} ${file}, which was ${problem}.\n`)
    .join('');

export function backupCommand(): Command {
  return defineCommand('backup', 'Copy a workspace into one file, while it is in use')
    .argument('<out>', 'the file to write, a zip archive')
    .action(async (out: string, options: CommonOptions) => {
      const made = await backUp(workspaceConfigOf(options), out, interruption());
      print(options, {
        json: made,
        text: `${mendedText(made.mended)}Wrote ${made.file} (${formatNumber(made.bytes / 1e6, 1)} MB).`,
      });
    });
}

export function restoreCommand(): Command {
  return defineCommand('restore', 'Fill an empty workspace from a backup')
    .argument('<file>', 'as `backup` wrote it')
    .action(async (file: string, options: CommonOptions) => {
      const config = workspaceConfigOf(options);
      const { checked } = await restore(config, file, interruption());
      print(options, { json: { data: config.dataDir, checked }, text: `Restored into ${config.dataDir}.` });
    });
}

export function checkCommand(): Command {
  return defineCommand('check', "Verify the workspace's files, rebuild those that can be, and name the others").action(
    async (options: CommonOptions) => {
      const report = await checkWorkspace(workspaceConfigOf(options), interruption());
      refuseFaults(report);
      print(options, {
        json: report,
        text: `${mendedText(report.mended)}Every file is whole (${formatNumber(report.checked)} checked).`,
      });
    },
  );
}

export function compactCommand(): Command {
  return defineCommand(
    'compact',
    'Merge small imports, sort records by market and index their words now, as a running server does by itself',
  ).action((options: CommonOptions) =>
    runInWorkspace(options, async ({ store, tempDir }, signal) => {
      const before = (await store.snapshot()).segments.length;
      await store.compact({ tempDir, fewest: 2, signal });
      await store.sortByMarket({ tempDir, fewest: FEWEST_IN_MARKET_FILE, signal });
      await store.indexWords({ tempDir, signal });
      const after = (await store.snapshot()).segments.length;
      return {
        json: { before, after },
        text: `Segments that views read: ${formatNumber(before)} before, ${formatNumber(after)} now.`,
      };
    }),
  );
}

export function moveCommand(): Command {
  return defineCommand(
    'move-to-postgres',
    "Move a stopped workspace's database to the PostgreSQL in PORTOLAN_DATABASE_URL",
  ).action(async (options: CommonOptions) => {
    const { dataDir, databaseUrl } = workspaceConfigOf(options);
    if (!databaseUrl) throw new UsageError('Name an empty PostgreSQL database in PORTOLAN_DATABASE_URL.');
    const kept = await moveToPostgres(dataDir, databaseUrl);
    print(options, {
      json: { kept },
      text: `Moved. Keep PORTOLAN_DATABASE_URL set from now on. The SQLite file is kept as ${kept}.`,
    });
  });
}
