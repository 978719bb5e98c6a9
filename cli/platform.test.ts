import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CLI } from '../server/testing/built-cli.ts';
import { shopServer } from '../server/testing/shop.ts';
import { temporaryDir } from '../server/testing/workspace.ts';

it('runs stats and export against a platform, within what the account has bought', async () => {
  const { url, buyer, buy, user } = await shopServer();
  await buy(buyer);
  const run = (token, ...args) =>
    new Promise((resolve) => {
      const env = { ...process.env, PORTOLAN_TOKEN: token };
      execFile(process.execPath, [CLI, ...args, '--server', url, '--json'], { env }, (error, stdout) =>
        resolve({ status: error?.code ?? 0, ...JSON.parse(stdout) }),
      );
    });
  expect(await run(buyer.token, 'stats', '--by', 'month', '--data', temporaryDir())).toMatchObject({
    status: 0,
    total: { records: 3, valueUsd: 307 },
    rows: { length: 2 },
  });
  const [mine, refused] = ['mine.csv', 'refused.csv'].map((name) => join(temporaryDir(), name));
  expect(await run(buyer.token, 'export', mine)).toEqual({ status: 0, file: mine, records: 3 });
  expect(readFileSync(mine, 'utf8').trim().split('\n')).toHaveLength(4);
  expect([(await run((await user('newcomer')).token, 'export', refused)).status, existsSync(refused)]).toEqual([
    1,
    false,
  ]);
  expect((await run('made-up', 'stats')).status).toBe(1);
});
