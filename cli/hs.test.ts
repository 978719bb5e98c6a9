import { execFile } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openWorkspace } from '../server/storage/open-workspace.ts';
import { CLI } from '../server/testing/built-cli.ts';
import { storeRecords } from '../server/testing/records.ts';
import { temporaryDir } from '../server/testing/workspace.ts';

const json = (dataDir, ...args) =>
  new Promise((resolve) =>
    execFile(process.execPath, [CLI, ...args, '--data', dataDir, '--json'], (_error, stdout) =>
      resolve(JSON.parse(stdout)),
    ),
  );

it('finds codes in the language of the search, and makes no workspace', async () => {
  const dataDir = join(temporaryDir(), 'none');
  expect((await json(dataDir, 'hs', 'solar', 'panels')).codes.map(({ code }) => code)).toEqual(['8541', '854143']);
  expect((await json(dataDir, 'hs', '咖啡', '--top', '1')).codes).toMatchObject([{ code: '0901', name: '咖啡' }]);
  expect(await json(dataDir, 'hs')).toMatchObject({ error: { code: 'usage' } });
  expect(existsSync(dataDir)).toBe(false);
});

it('loads a correlation table, and adds up a series across its revision', async () => {
  const [dataDir, table] = [temporaryDir(), join(temporaryDir(), 'table.csv')];
  const workspace = await openWorkspace({ dataDir });
  await storeRecords(workspace, [
    { hs: '851712', date: '2021', valueUsd: 1 },
    { hs: '851713', date: '2022', valueUsd: 2 },
  ]);
  await workspace.close();
  writeFileSync(table, 'HS2022,HS2017,Relationship\n851713,851712,1:1\n');
  expect((await json(dataDir, 'hs', '--load', table)).tables).toMatchObject([{ revision: 2022, entries: 1 }]);
  expect(await json(dataDir, 'stats', '--where', 'hs=851713', '--across-revisions')).toMatchObject({
    total: { valueUsd: 3 },
    notes: [{ code: 'codesWhole' }],
  });
});
