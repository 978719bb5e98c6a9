import { Command } from 'commander';
import { hasErrorCode } from '../engine/runtime/files.ts';
import { VERSION } from '../engine/runtime/version.ts';
import { addAdminCommand, loginLinkCommand, tokenCommand } from './commands/accounts.ts';
import { boardCommand } from './commands/board.ts';
import { doctorCommand } from './commands/doctor.ts';
import { exportCommand } from './commands/export.ts';
import { fetchCommand } from './commands/fetch.ts';
import { fieldsCommand } from './commands/fields.ts';
import { followCommand, routinesCommand, unfollowCommand } from './commands/follow.ts';
import { forecastCommand } from './commands/forecast.ts';
import { hsCommand } from './commands/hs.ts';
import { importCommand } from './commands/import.ts';
import { importsCommand, setAsideCommand } from './commands/imports.ts';
import { indicatorCommand } from './commands/indicator.ts';
import { backupCommand, checkCommand, compactCommand, moveCommand, restoreCommand } from './commands/maintenance.ts';
import { namesCommand } from './commands/names.ts';
import { ratesCommand } from './commands/rates.ts';
import { refreshCommand } from './commands/refresh.ts';
import { sampleCommand } from './commands/sample.ts';
import { serveCommand } from './commands/serve.ts';
import { sourcesCommand } from './commands/sources.ts';
import { sqlCommand } from './commands/sql.ts';
import { statsCommand } from './commands/stats.ts';
import { undoCommand } from './commands/undo.ts';
import { reportFailure } from './failure.ts';

const COMMANDS = [
  importCommand,
  importsCommand,
  setAsideCommand,
  undoCommand,
  fetchCommand,
  followCommand,
  unfollowCommand,
  refreshCommand,
  routinesCommand,
  sourcesCommand,
  ratesCommand,
  fieldsCommand,
  hsCommand,
  statsCommand,
  sqlCommand,
  forecastCommand,
  indicatorCommand,
  namesCommand,
  exportCommand,
  boardCommand,
  sampleCommand,
  serveCommand,
  doctorCommand,
  addAdminCommand,
  tokenCommand,
  loginLinkCommand,
  backupCommand,
  restoreCommand,
  checkCommand,
  compactCommand,
  moveCommand,
];

const program = new Command('portolan')
  .description('Import, analyse, export and serve trade data.')
  .version(VERSION)
  .exitOverride()
  .configureOutput({ outputError: () => undefined });
for (const create of COMMANDS) program.addCommand(create().copyInheritedSettings(program));

/** `--data`, `--config` and `--json` may also stand before the command's name. */
function withCommandFirst(args: string[]): string[] {
  let at = 0;
  while (/^--(json|(data|config)(=.*)?)$/.test(args[at] ?? '')) at += /^--(data|config)$/.test(args[at] ?? '') ? 2 : 1;
  return [...args.slice(at, at + 1), ...(at < args.length ? args.slice(0, at) : []), ...args.slice(at + 1)];
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error) => {
  if (!hasErrorCode(error, 'EPIPE')) throw error;
});

const args = process.argv.slice(2);
try {
  await program.parseAsync(withCommandFirst(args), { from: 'user' });
} catch (error) {
  process.exitCode = reportFailure(error, args.includes('--json'));
}
