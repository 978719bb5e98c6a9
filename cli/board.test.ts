import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { generateShipments } from '../engine/sample/index.ts';
import { CLI } from '../server/testing/built-cli.ts';
import { chartsIn, partsOf } from '../server/testing/office-files.ts';
import { shopServer } from '../server/testing/shop.ts';
import { temporaryDir } from '../server/testing/workspace.ts';

const run = (args, token = '') =>
  new Promise((resolve) => {
    const env = { ...process.env, PORTOLAN_TOKEN: token };
    execFile(process.execPath, [CLI, ...args, '--json'], { env }, (error, stdout) =>
      resolve({ status: error?.code ?? 0, ...JSON.parse(stdout) }),
    );
  });

it("writes the sample's Monthly review from a folder", async () => {
  const [data, file] = [temporaryDir(), join(temporaryDir(), 'review.pptx')];
  await run(['sample', '--rows', '3000', '--data', data]);
  expect(await run(['board', 'monthly review', file, '--data', data])).toEqual({
    status: 0,
    file,
    board: 'Monthly review',
    tiles: 11,
  });
  const parts = await partsOf(readFileSync(file));
  const charts = chartsIn(parts);
  const selected = [...generateShipments(3000, 1)].filter(
    ({ reporter, flow, date }) => reporter === 'BR' && flow === 'export' && date >= '2025',
  );
  const sum = (values) => values.reduce((total, value) => total + (value ?? 0), 0);
  expect(charts.length).toBeGreaterThanOrEqual(4);
  expect(sum(charts[0][0].values)).toBeCloseTo(sum(selected.map(({ value_usd }) => value_usd)), 2);
  expect(Object.values(parts).some((part) => part.includes('<a:tbl>'))).toBe(true);
  expect(await run(['board', 'Weekly', file, '--data', data])).toMatchObject({
    status: 2,
    error: { message: expect.stringContaining('"Monthly review"') },
  });
});

it("writes the account's own board from a platform, and asks which of two with one name", async () => {
  const { url, buyer, buy } = await shopServer();
  await buy(buyer);
  const tiles = [{ path: '/my-database/market-trend', panel: 'amountTrend', title: 'Trend' }];
  const { boardId } = await buyer.call('addBoard', { name: 'Mine', tiles });
  await buyer.call('addBoard', { name: 'Mine' });
  const file = join(temporaryDir(), 'mine.xlsx');
  const board = (name) => run(['board', name, file, '--server', url], buyer.token);
  expect(await board('Mine')).toMatchObject({ status: 2, error: { code: 'boardAmbiguous' } });
  expect(await board(`#${boardId + 1}`)).toMatchObject({ status: 1, error: { code: 'boardEmpty' } });
  expect(await board(`#${boardId}`)).toMatchObject({ status: 0, tiles: 1 });
  const [[{ values }]] = chartsIn(await partsOf(readFileSync(file)));
  expect(values.reduce((sum, value) => sum + value)).toBe(307);
});
