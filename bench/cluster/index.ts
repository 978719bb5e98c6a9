import { Command, Option } from 'commander';
import { print, wholeNumber } from '../../cli/command.ts';
import { formatTable } from '../../cli/terminal.ts';
import { runFaults } from './faults.ts';
import { runLoad } from './load.ts';
import { runNeighbours } from './neighbours.ts';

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
  .option('--beside <n>', 'seconds beside each heavy user', wholeNumber('--beside', 5, 600), 30)
  .addOption(new Option('--only <part>', 'one of the two parts').choices(['crowd', 'heavy']))
  .option('--json')
  .action(async (options: { users: number; seconds: number; beside: number; only?: string; json?: boolean }) => {
    const crowd = options.only === 'heavy' ? undefined : await runLoad(options.users, options.seconds);
    const heavy = options.only === 'crowd' ? undefined : await runNeighbours(options.beside);
    const cellsOf = (rows: object[]): string[][] => rows.map((row) => Object.values(row).map(String));
    const summary = [
      crowd &&
        `${crowd.users} users for ${crowd.seconds} s: ${crowd.requests} requests, ${crowd.requestsPerSecond} a second, ${crowd.purchases} purchases.`,
      crowd && formatTable(['Call', 'Count', 'Median (ms)', '95%', '99%'], cellsOf(crowd.latencies), 1),
      heavy &&
        formatTable(
          ['Beside', 'Alone (ms)', 'Beside (ms)', 'Ratio (at most 2)', 'Samples', 'Heavy rounds'],
          cellsOf(heavy.rows),
          1,
        ),
    ];
    const errors = [...(crowd?.errors ?? []), ...(heavy?.errors ?? [])];
    finish(
      options,
      { ...crowd, beside: heavy?.rows, errors },
      summary.filter((part) => part !== undefined),
      errors,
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
