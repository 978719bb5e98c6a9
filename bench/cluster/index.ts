import { Command } from 'commander';
import { print, wholeNumber } from '../../cli/command.ts';
import { formatTable } from '../../cli/terminal.ts';
import { runFaults } from './faults.ts';
import { runLoad } from './load.ts';

// Both runs are bounded, and talk only to the servers that they start on loopback.
const program = new Command();

function finish(options: { json?: boolean }, json: object, summary: string[], faults: string[]): void {
  print(options, {
    json,
    text: [...summary, faults.length > 0 ? `Faults (${faults.length}):` : 'No faults.', ...new Set(faults)].join('\n'),
  });
  process.exitCode = faults.length > 0 ? 1 : 0;
}

program
  .command('load')
  .option('--users <n>', 'signed-in users', wholeNumber('--users', 1, 2000), 200)
  .option('--seconds <n>', 'how long', wholeNumber('--seconds', 5, 1800), 120)
  .option('--json')
  .action(async (options: { users: number; seconds: number; json?: boolean }) => {
    const report = await runLoad(options.users, options.seconds);
    const rows = report.latencies.map(({ call, ...figures }) => [call, ...Object.values(figures).map(String)]);
    const summary = `${report.users} users for ${report.seconds} s: ${report.requests} requests, ${report.requestsPerSecond} a second, ${report.purchases} purchases.`;
    finish(
      options,
      report,
      [summary, formatTable(['Call', 'Count', 'Median (ms)', '95%', '99%'], rows, 1)],
      report.errors,
    );
  });

program
  .command('faults')
  .option('--kills <n>', 'how often a node is killed', wholeNumber('--kills', 2, 500), 50)
  .option('--seed <n>', 'chooses the moments and the nodes', wholeNumber('--seed', 0, 2 ** 31), 1)
  .option('--json')
  .action(async (options: { kills: number; seed: number; json?: boolean }) => {
    const report = await runFaults(options.kills, options.seed);
    const { orders, paid, exports, imports } = report.acknowledged;
    const summary = [
      `Nodes killed: ${report.kills}. Restarts of PostgreSQL: ${report.restarts}. Jobs taken over: ${report.takenOver}.`,
      `Acknowledged: ${orders} orders, ${paid} payments, ${exports} exports, ${imports} imports.`,
    ];
    finish(options, report, summary, report.faults);
  });

await program.parseAsync();
