import { globSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, run, test } from './helpers.ts';
import { snapshotIn } from './snapshot.ts';

/** The files that each module loads, by target. */
const NEEDED = {
  'win32-x64': { resvg: 'win32-x64-msvc', duckdb: 'duckdb.dll' },
  'darwin-arm64': { resvg: 'darwin-arm64', duckdb: 'libduckdb.dylib' },
  'darwin-x64': { resvg: 'darwin-x64', duckdb: 'libduckdb.dylib' },
  'linux-x64': { resvg: 'linux-x64-gnu', duckdb: 'libduckdb.so' },
};

/** What a binary runs on, by its PE, ELF or Mach-O header. A universal Mach-O file has several. */
function targetsOf(file: Buffer): string[] {
  const darwin = (cpu: number) => `darwin-${{ 0x1000007: 'x64', 0x100000c: 'arm64' }[cpu]}`;
  const magic = file.toString('hex', 0, 4);
  if (magic === 'cffaedfe') return [darwin(file.readUInt32LE(4))];
  if (magic === 'cafebabe')
    return Array.from({ length: file.readUInt32BE(4) }, (_, index) => darwin(file.readUInt32BE(8 + 20 * index)));
  if (magic === '7f454c46') return file.readUInt16LE(18) === 62 ? ['linux-x64'] : [];
  return magic.startsWith('4d5a') && file.readUInt16LE(file.readUInt32LE(60) + 4) === 0x8664 ? ['win32-x64'] : [];
}

test('a build for each system has every native module, in its format @long', async ({ folder }) => {
  test.setTimeout(1_800_000);
  // A build for another system adds packages, so it is made in a copy.
  const cwd = await snapshotIn(folder);
  await run(process.execPath, ['scripts/run.js', 'build', 'desktop'], { cwd });

  for (const [target, { resvg, duckdb }] of Object.entries(NEEDED)) {
    const output = join(folder, target);
    await run(process.execPath, ['e2e/support/pack-resources.js', ...target.split('-'), output], { cwd });
    const [archive] = globSync('**/app.asar', { cwd: output }).map((path) => join(output, path));
    const modules = join(`${archive}.unpacked`, 'node_modules');
    for (const name of [
      `better-sqlite3/prebuilds/${target}.node`,
      `keytar/prebuilds/${target}/keytar.node`,
      `@duckdb/node-bindings-${target}/duckdb.node`,
      `@duckdb/node-bindings-${target}/${duckdb}`,
      `@resvg/resvg-js-${resvg}/resvgjs.${resvg}.node`,
    ]) {
      const file = readFileSync(join(modules, name));
      expect(targetsOf(file), name).toContain(target);
      // A clean Windows has no Visual C++ runtime.
      expect(/(vcruntime|msvcp)\d+\w*\.dll/i.exec(file.toString('latin1'))?.[0], name).toBeUndefined();
    }
    // A new native module must be listed above. keytar would prefer a `build` folder, which holds this machine's file.
    const known = /^(better-sqlite3.prebuilds|keytar.prebuilds|@duckdb.node-bindings-|@resvg.resvg-js-)/;
    expect(globSync('**/*.node', { cwd: modules }).filter((path) => !known.test(path))).toEqual([]);
    rmSync(output, { recursive: true });
  }
});
