import type { Command } from 'commander';
import { DEFAULT_SAMPLE_ROWS, fillSample } from '../../server/sample/index.ts';
import { defineCommand, runInWorkspace, wholeNumber, type CommonOptions } from '../command.ts';
import { formatNumber, formatTable, showProgress } from '../terminal.ts';

export function sampleCommand(): Command {
  return defineCommand('sample', 'Fill an empty workspace with the fictional sample')
    .option('--rows <n>', 'how many records', wholeNumber('--rows', 1, 100_000_000), DEFAULT_SAMPLE_ROWS)
    .option('--seed <n>', 'the same seed gives the same records', wholeNumber('--seed', 0, 2 ** 32 - 1), 1)
    .action((options: CommonOptions & { rows: number; seed: number }) =>
      runInWorkspace(options, async (workspace, signal) => {
        const report = await fillSample(workspace, { ...options, signal, onProgress: showProgress });
        const accounts = report.accounts.map(({ username, role }) => [username, role]);
        const summary = `Made ${formatNumber(report.records)} fictional records, and these accounts:`;
        return { json: report, text: `${summary}\n${formatTable(['User', 'Role'], accounts)}` };
      }),
    );
}
