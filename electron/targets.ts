import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app } from 'electron';
import { isLink } from './schemes.ts';

/** The files and links among this process's arguments. */
export function targetsOf(argv: string[], workingDir: string): string[] {
  return argv
    .slice(1)
    .filter((argument) => argument !== '' && !argument.startsWith('-'))
    .map((argument) => {
      if (isLink(argument)) return argument;
      // Linux's file managers pass addresses.
      return argument.startsWith('file:///') ? fileURLToPath(argument) : resolve(workingDir, argument);
    })
    .filter((target) => target !== resolve(app.getAppPath()));
}
