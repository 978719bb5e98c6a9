import { execFile } from 'node:child_process';
import { constants, lstat, open, readdir, readlink } from 'node:fs/promises';
import { join } from 'node:path';
import { hasErrorCode } from '../../../engine/runtime/files.ts';

/** libuv's `UV_FS_O_EXLOCK`, which Node.js passes on but does not name. */
const UNSHARED = 0x1000_0000;
const LSOF_MS = 5000;

/** The link of each open file has the permissions of the mode in which it was opened. */
async function onLinux(paths: string[]): Promise<string[]> {
  const written: string[] = [];
  for (const id of (await readdir('/proc').catch(() => [])).filter((name) => /^\d+$/.test(name))) {
    const folder = join('/proc', id, 'fd');
    const looks = (await readdir(folder).catch(() => [])).map(async (name) => {
      const path = await readlink(join(folder, name));
      if (paths.includes(path) && (await lstat(join(folder, name))).mode & constants.S_IWUSR) written.push(path);
    });
    await Promise.allSettled(looks);
  }
  return written;
}

/** Windows refuses sole use of a file that is open, whatever for. */
async function onWindows(paths: string[]): Promise<string[]> {
  const busy: string[] = [];
  for (const path of paths)
    await open(path, constants.O_RDONLY | UNSHARED).then(
      (file) => file.close(),
      (error: unknown) => hasErrorCode(error, 'EBUSY') && busy.push(path),
    );
  return busy;
}

/** `lsof` gives a line for the mode of each use, and then one for its name. It exits with 1 if some file has none. */
const byLsof = (paths: string[]): Promise<string[]> =>
  new Promise((resolve) => {
    execFile('lsof', ['-F', 'an', '--', ...paths], { timeout: LSOF_MS }, (_error, lines) =>
      resolve([...lines.matchAll(/^a[wu]\nn(.*)$/gm)].map(([, path = '']) => path)),
    );
  });

/** Those of these real paths that a program has open for writing, as far as the system tells this user. */
export function openForWriting(paths: string[]): Promise<string[]> {
  if (paths.length === 0) return Promise.resolve([]);
  return (process.platform === 'linux' ? onLinux : process.platform === 'win32' ? onWindows : byLsof)(paths);
}
