import { execFile, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { root } from './environment.js';
import { refresh } from './fingerprint.js';
import { refuseUnstartable } from './sandbox.js';
import { closingLines, readPlaywright, tallyOf } from './tally.js';

describe('refresh', () => {
  let base;
  const job = (make) => ({ base, stamp: 'out/.stamp', sources: ['src'], make });
  beforeEach(() => {
    base = mkdtempSync(join(tmpdir(), 'portolan-launcher-'));
    mkdirSync(join(base, 'src'));
    writeFileSync(join(base, 'src', 'a.ts'), 'a');
  });
  afterEach(() => rmSync(base, { recursive: true }));

  it('builds again after a source changes or goes, but not for a test', async () => {
    const make = vi.fn();
    const buildsAfter = async (change) => {
      change();
      await refresh(job(make));
      return make.mock.calls.length;
    };
    expect(await buildsAfter(() => undefined)).toBe(1);
    expect(await buildsAfter(() => writeFileSync(join(base, 'src', 'a.test.ts'), ''))).toBe(1);
    expect(await buildsAfter(() => writeFileSync(join(base, 'src', 'a.ts'), 'changed'))).toBe(2);
    expect(await buildsAfter(() => rmSync(join(base, 'src', 'a.ts')))).toBe(3);
  });

  it('builds again after a build that failed', async () => {
    await expect(refresh(job(() => Promise.reject(new Error('broken'))))).rejects.toThrow('broken');
    const make = vi.fn();
    await refresh(job(make));
    expect(make).toHaveBeenCalledOnce();
  });

  it('builds once when several processes start together, also past the lock of a dead one', async () => {
    const lock = join(base, '.cache', 'launcher.lock');
    mkdirSync(lock, { recursive: true });
    writeFileSync(join(lock, String(spawnSync(process.execPath, ['-v']).pid)), '');
    const script = `
      import { appendFileSync } from 'node:fs';
      import { setTimeout } from 'node:timers/promises';
      import { refresh } from ${JSON.stringify(new URL('fingerprint.js', import.meta.url).href)};
      await refresh({ ...${JSON.stringify(job())}, make: () => setTimeout(300).then(() => appendFileSync('builds', 'x')) });`;
    const run = () => promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], { cwd: base });
    await Promise.all([run(), run(), run(), run()]);
    expect(readFileSync(join(base, 'builds'), 'utf8')).toBe('x');
  });
});

describe('the closing line', () => {
  it('adds up checks and tests', () => {
    const e2e = readPlaywright({ stats: { expected: 5, unexpected: 1, flaky: 1, skipped: 2 } });
    expect(closingLines([tallyOf(0), tallyOf(2), tallyOf(1, e2e)])).toBe('Skipped: 2\n6 passed, 3 failed');
  });

  it('counts a runner that failed outside any test', () => {
    expect(closingLines([tallyOf(1, { passed: 4, failed: 0, skipped: 0 })])).toBe('4 passed, 1 failed');
  });
});

it('has a lock that makes npm run node-gyp for no package (`npm run dependencies` mends it)', () => {
  const read = (...path) => JSON.parse(readFileSync(join(root, ...path), 'utf8'));
  const compiled = Object.entries(read('package-lock.json').packages).filter(
    ([path, { gypfile, hasInstallScript }]) =>
      gypfile !== false && !hasInstallScript && existsSync(join(root, path, 'binding.gyp')),
  );
  expect(compiled.map(([path]) => path)).toEqual([]);
});

describe.skipIf(process.platform !== 'linux')('an Electron that cannot start', () => {
  /** What the launcher says of a program that ends with this complaint. */
  function verdictOn(complaint, args = []) {
    const folder = mkdtempSync(join(tmpdir(), "portolan it's "));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const program = join(folder, 'electron');
    writeFileSync(program, `#!/bin/sh\n[ "$2" = --no-sandbox ] && exit 0\necho '${complaint}' >&2\nexit 133`, {
      mode: 0o755,
    });
    return () => refuseUnstartable({ folder, program }, args, process.env);
  }
  const DENIED = '[1:1/1:FATAL:sandbox/linux/suid/client/setuid_sandbox_host.cc:166] The SUID sandbox helper binary';

  it('is refused with the command that allows its sandbox, unless the user turned that off', () => {
    expect(verdictOn(DENIED)).toThrow(/sudo chown root:root '.*it'\\''s .*\/chrome-sandbox' && sudo chmod 4755 /);
    expect(verdictOn(DENIED, ['--no-sandbox'])).not.toThrow();
  });

  it('is refused with the name of a missing library', () => {
    const complaint = 'electron: error while loading shared libraries: libnss3.so: cannot open shared object file';
    expect(verdictOn(complaint)).toThrow('needs the system library libnss3.so');
  });
});
