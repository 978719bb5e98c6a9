import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { runNpm } from '../../scripts/launcher/processes.js';
import { expect, readRecords, run, test, TWO_RECORDS } from './helpers.ts';
import { snapshotIn } from './snapshot.ts';

const INHERITED = /^(npm_config_local_prefix|PORTOLAN_SKIP_PREPARE)$/;
const BUILD_TOOLS = /^(python[\d.]*|make|(.*-)?(cc|c\+\+|gcc|g\+\+|clang(\+\+)?)(-\d+)?)$/;

/** A user's shell: none of the variables that npm and the launcher gave this run, and no Python or compiler. */
function stockEnvironment(folder: string) {
  const bin = join(folder, 'bin');
  mkdirSync(bin);
  const seen = new Set();
  for (const source of [dirname(process.execPath), '/usr/bin', '/bin']) {
    for (const name of readdirSync(source).filter((name) => !BUILD_TOOLS.test(name) && !seen.has(name))) {
      seen.add(name);
      symlinkSync(join(source, name), join(bin, name));
    }
  }
  return { ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))), PATH: bin };
}

test.skip(process.platform === 'win32', 'Windows runs the command through a shell');

test('a fresh clone installs with no Python or compiler, and imports a file @long', async ({ folder }) => {
  test.setTimeout(900_000);
  const [cwd, env] = [await snapshotIn(folder), stockEnvironment(folder)];
  await runNpm(['ci', '--prefer-offline', '--no-audit', '--no-fund'], { cwd, env });
  writeFileSync(join(folder, 'coffee.csv'), TWO_RECORDS);
  const args = ['import', join(folder, 'coffee.csv'), '--data', join(folder, 'data')];
  expect((await run('npm', ['run', '-s', 'cli', '--', ...args], { cwd, env })).stdout).toContain(
    '2 records, 6,800.75 USD',
  );
});

/** Each gives what `npm install` takes. */
const SOURCES = {
  async 'a tarball'(folder: string, env: object) {
    const [{ filename }] = JSON.parse(await runNpm(['pack', '--json', '--pack-destination', folder], { env }));
    return join(folder, filename);
  },
  'a git URL': async (folder: string) => `git+${pathToFileURL(await snapshotIn(folder)).href}`,
};

for (const [source, make] of Object.entries(SOURCES)) {
  test(`the npm package, installed from ${source}, imports, exports and serves @long`, async ({ folder }) => {
    test.setTimeout(900_000);
    const env = stockEnvironment(folder);
    const cwd = join(folder, 'project');
    mkdirSync(cwd);
    writeFileSync(join(cwd, 'package.json'), '{}');
    await runNpm(['install', '--prefer-offline', '--no-audit', '--no-fund', await make(folder, env)], { cwd, env });
    expect(existsSync(join(cwd, 'node_modules', 'electron'))).toBe(false);

    const program = join(cwd, 'node_modules', '.bin', 'portolan');
    writeFileSync(join(cwd, 'coffee.csv'), TWO_RECORDS);
    await run(program, ['import', 'coffee.csv', '--data', 'data'], { cwd, env });
    await run(program, ['export', 'brazil.xlsx', '--where', 'partner=BR', '--data', 'data'], { cwd, env });
    expect(await readRecords(join(cwd, 'brazil.xlsx'))).toMatchObject([{ 'Value (USD)': 4200.5 }]);

    const server = spawn(program, ['serve', '--port', '0', '--data', 'data', '--json'], { cwd, env });
    const exited = once(server, 'close');
    try {
      const { url } = JSON.parse((await once(createInterface(server.stdout), 'line'))[0]);
      const [script] = /\/assets\/[^"]+\.js/.exec(await (await fetch(new URL('/my-database', url))).text());
      expect((await fetch(new URL(script, url))).headers.get('content-type')).toContain('javascript');
    } finally {
      server.kill();
      await exited;
    }
  });
}
