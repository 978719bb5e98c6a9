import { execFileSync } from 'node:child_process';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const NOBODY = 65534;

export function freePort() {
  return new Promise((resolve) => {
    const server = createServer().listen(0, '127.0.0.1', () => {
      const { port } = server.address();
      server.close(() => resolve(port));
    });
  });
}

/** Starts a PostgreSQL server on loopback, in a temporary folder. */
export async function startPostgres({ durable = false } = {}) {
  const bin = process.env.PORTOLAN_POSTGRES_BIN;
  if (!bin) throw new Error('PORTOLAN_POSTGRES_BIN is not set. `npm test -- unit` installs PostgreSQL and sets it.');
  const dir = mkdtempSync(join(tmpdir(), 'portolan-postgres-'));

  // PostgreSQL refuses to run as root.
  const asRoot = process.getuid?.() === 0;
  if (asRoot) chownSync(dir, NOBODY, NOBODY);
  const run = (program, ...args) =>
    execFileSync(join(bin, program), args, { cwd: dir, stdio: 'pipe', ...(asRoot && { uid: NOBODY, gid: NOBODY }) });

  const port = await freePort();
  const data = join(dir, 'data');
  // With the plain C locale, `lower` folds only A to Z.
  const locale = ['--no-locale', `--lc-ctype=${process.platform === 'linux' ? 'C' : 'en_US'}.UTF-8`];
  run('initdb', '-D', data, '-U', 'portolan', '-A', 'trust', '-E', 'UTF8', ...locale, '--no-sync');
  const settings = `-p ${port} -h 127.0.0.1 -c unix_socket_directories= -c fsync=${durable ? 'on' : 'off'}`;
  const start = () => run('pg_ctl', 'start', '-w', '-D', data, '-l', join(dir, 'log'), '-o', settings);
  const kill = () => run('pg_ctl', 'stop', '-w', '-D', data, '-m', 'immediate');
  start();
  return {
    url: `postgres://portolan@127.0.0.1:${port}`,
    logFile: join(dir, 'log'),
    start,
    /** With no checkpoint, as a crash would. */
    kill,
    remove() {
      kill();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
