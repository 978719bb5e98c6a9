import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/index.ts';
import { run } from './helpers.ts';

/** A repository of the working tree, so that the test sees what is not committed yet. */
export async function snapshotIn(folder: string) {
  const repository = join(folder, 'repository');
  const { stdout } = await run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: ROOT });
  for (const file of stdout.split('\0').filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(repository, file));
  }
  const git = (...args: string[]) =>
    run('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd: repository });
  await git('init');
  await git('add', '.');
  await git('commit', '--quiet', '--no-gpg-sign', '--message', 'Snapshot');
  return repository;
}
