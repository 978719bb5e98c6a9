import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { runNpm } from '../../scripts/launcher/processes.js';
import { ROOT } from '../support/index.ts';
import { expect, readRecords, run, test, TWO_RECORDS } from './helpers.ts';

/** A user's shell has none of the variables that npm and the launcher gave this run. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_config_local_prefix|PORTOLAN_SKIP_PREPARE)$/.test(name)),
);

/** Each gives what `npm install` takes. */
const SOURCES = {
  async 'a tarball'(folder: string) {
    const [{ filename }] = JSON.parse(await runNpm(['pack', '--json', '--pack-destination', folder], { env }));
    return join(folder, filename);
  },
  /** A repository of the working tree, so that the test sees what is not committed yet. */
  async 'a git URL'(folder: string) {
    const repository = join(folder, 'repository');
    const { stdout } = await run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
      cwd: ROOT,
    });
    for (const file of stdout.split('\0').filter((name) => name && existsSync(join(ROOT, name)))) {
      cpSync(join(ROOT, file), join(repository, file));
    }
    const git = (...args: string[]) =>
      run('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd: repository });
    await git('init');
    await git('add', '.');
    await git('commit', '--quiet', '--no-gpg-sign', '--message', 'Snapshot');
    return `git+${pathToFileURL(repository).href}`;
  },
};

for (const [source, make] of Object.entries(SOURCES)) {
  test(`the npm package, installed from ${source}, imports, exports and serves @long`, async ({ folder }) => {
    test.skip(process.platform === 'win32', 'Windows runs the command through a shell');
    test.setTimeout(900_000);
    const cwd = join(folder, 'project');
    mkdirSync(cwd);
    writeFileSync(join(cwd, 'package.json'), '{}');
    await runNpm(['install', '--prefer-offline', '--no-audit', '--no-fund', await make(folder)], { cwd, env });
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
