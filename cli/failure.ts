import { CommanderError } from 'commander';
import { explain, reasonOf } from '../engine/runtime/errors.ts';
import { EXIT, UsageError } from './command.ts';
import { printable } from './terminal.ts';

interface Failure {
  status: number;
  error: { code: string; message: string };
}

/** Only the catalogue can tell that a field was named or defined wrongly. */
const MISUSE = /^(formula|unknownField$|fieldIs|fieldCircle$|unknownCountryGroup$|fieldName)/;

function describe(error: unknown): Failure {
  if (error instanceof UsageError) {
    return { status: EXIT.usage, error: { ...error.details, code: error.code, message: error.message } };
  }
  if (error instanceof CommanderError) {
    const message = error.code === 'commander.help' ? 'Name a command.' : error.message.replace(/^error: /, '');
    return { status: EXIT.usage, error: { code: 'usage', message } };
  }
  const known = explain(error);
  if (!known) console.error(error);
  return {
    status: known && MISUSE.test(known.code) ? EXIT.usage : EXIT.failed,
    error: { code: known?.code ?? 'serverError', message: known?.message ?? reasonOf(error) },
  };
}

/** Prints why a command failed, and returns its exit status. */
export function reportFailure(error: unknown, json: boolean): number {
  if (error instanceof CommanderError && error.exitCode === 0) return EXIT.done;
  const failure = describe(error);
  if (json) process.stdout.write(`${JSON.stringify({ error: failure.error })}\n`);
  else process.stderr.write(`${failure.error.message.split('\n').map(printable).join('\n')}\n`);
  return failure.status;
}
