import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { installPackages } from './npm.js';
import { runQuietly } from './processes.js';

let folder;
let registry;

/** A registry of one package. Its next `stalls` archives stop half way. */
async function startRegistry() {
  const archives = new Map();
  const server = createServer(({ url }, response) => {
    const archive = archives.get(url);
    if (!archive) return response.setHeader('content-type', 'application/json').end(JSON.stringify(listing));
    response.setHeader('content-length', archive.length);
    if (state.stalls === 0) return response.end(archive);
    state.stalls--;
    response.write(archive.subarray(0, archive.length / 2));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${server.address().port}`;
  const listing = { name: 'cargo', versions: {} };
  const state = {
    address,
    server,
    stalls: 0,
    publish(version) {
      mkdirSync(join(folder, 'package'), { recursive: true });
      writeFileSync(join(folder, 'package', 'package.json'), JSON.stringify({ name: 'cargo', version }));
      const archive = execFileSync('tar', ['-czf', '-', 'package'], { cwd: folder });
      const integrity = `sha512-${createHash('sha512').update(archive).digest('base64')}`;
      archives.set(`/${version}.tgz`, archive);
      listing.versions[version] = { name: 'cargo', version, dist: { tarball: `${address}/${version}.tgz`, integrity } };
    },
  };
  return state;
}

function argsFor(version, cwd) {
  const where = ['--prefix', cwd, '--registry', registry.address, '--cache', join(folder, 'cache')];
  return ['install', `cargo@${version}`, '--no-update-notifier', ...where];
}

async function install(version, options) {
  const cwd = mkdtempSync(join(folder, 'project-'));
  await installPackages(argsFor(version, cwd), { cwd, ...options });
  return JSON.parse(readFileSync(join(cwd, 'node_modules', 'cargo', 'package.json'), 'utf8')).version;
}

beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), 'portolan-npm-'));
  registry = await startRegistry();
  registry.publish('1.0.0');
});
afterEach(() => {
  registry.server.close();
  registry.server.closeAllConnections();
  rmSync(folder, { recursive: true });
});

it('installs a package whose first download stops half way', async () => {
  registry.stalls = 1;
  expect(await install('1.0.0', { silenceMs: 4000 })).toBe('1.0.0');
  expect(registry.stalls).toBe(0);
});

it('gives up, and says why, when every download stalls', async () => {
  registry.stalls = Infinity;
  await expect(install('1.0.0', { silenceMs: 50 })).rejects.toThrow('made no progress for 0.4 s');
});

it('ends on a signal that comes during a stall, and does not try again', async () => {
  registry.stalls = 1;
  const cwd = mkdtempSync(join(folder, 'project-'));
  const script = `import { installPackages } from ${JSON.stringify(new URL('npm.js', import.meta.url).href)};
    await installPackages(${JSON.stringify(argsFor('1.0.0', cwd))}, ${JSON.stringify({ cwd, silenceMs: 6000 })});`;
  const launcher = spawn(process.execPath, ['--input-type=module', '-e', script], { stdio: 'ignore' });
  const closed = once(launcher, 'close');
  await vi.waitFor(() => expect(registry.stalls).toBe(0), { timeout: 120_000 });
  launcher.kill('SIGTERM');
  expect(await closed).toEqual([null, 'SIGTERM']);
});

it('installs a version that is newer than the cache', async () => {
  await install('1.0.0');
  registry.publish('2.0.0');
  expect(await install('2.0.0')).toBe('2.0.0');
});

it('leaves a program running for as long as it prints', async () => {
  const script = `const tick = setInterval(() => console.error('.'), 50);
    setTimeout(() => { clearInterval(tick); console.log('done'); }, 6000);`;
  expect(await runQuietly(process.execPath, ['-e', script], { silenceMs: 5000 })).toBe('done\n');
});
