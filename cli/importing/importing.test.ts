import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { CLI } from '../../server/testing/built-cli.ts';
import { temporaryDir } from '../../server/testing/workspace.ts';
import { lines, writeFiles } from '../../engine/import/testing/importing.ts';

async function json(dataDir, ...args) {
  const command = [CLI, ...args, '--data', dataDir, '--json'];
  const { code = 0, stdout } = await promisify(execFile)(process.execPath, command).catch((failure) => failure);
  return { status: code, ...JSON.parse(stdout) };
}

const september = (value) =>
  lines('Date,Trade flow,Country,Value (CNY)', `2024-09,import,Peru,${value}`, 'never,import,Peru,1');

it('imports a folder, asks about an overlap, replaces, and undoes', async () => {
  const dataDir = temporaryDir();
  const [first] = writeFiles({ 'a.csv': september(70), 'terms.pdf': '%PDF-1.7' });
  const [revised, rates] = writeFiles({
    'b.csv': september(140),
    'rates.csv': lines('month,currency,rate', '2024-09,CNY,7'),
  });
  const valueUsd = async () => (await json(dataDir, 'stats', '--where', 'partner=秘鲁')).total.valueUsd;

  expect(await json(dataDir, 'import', first, '--rates', rates, '--dry-run')).toMatchObject({
    importId: null,
    files: [{ summary: { valueUsd: 10 } }],
  });
  expect(await json(dataDir, 'import', dirname(first))).toMatchObject({
    status: 0,
    importId: 1,
    files: [
      {
        mapping: { date: 'Date', partner: 'Country', value: 'Value (CNY)' },
        read: 2,
        imported: 1,
        rejected: 1,
        warnings: [expect.stringMatching(/no exchange rate/)],
      },
    ],
    skipped: [{ reason: expect.stringMatching(/PDF/) }],
  });
  expect(await json(dataDir, 'import', revised)).toMatchObject({
    status: 2,
    error: { message: expect.stringMatching(/--overlap replace/) },
  });
  expect(await json(dataDir, 'import', revised, '--overlap', 'replace', '--rates', rates)).toMatchObject({
    files: [{ replaced: 1 }],
  });
  expect(await valueUsd()).toBe(20);

  const out = join(temporaryDir(), 'rejected.csv');
  await json(dataDir, 'set-aside', '1', out);
  expect(readFileSync(out, 'utf8')).toMatch(/"3","No usable date/);
  expect(await json(dataDir, 'undo', '1')).toMatchObject({
    status: 2,
    error: { message: expect.stringMatching(/--with-dependents/) },
  });
  expect(await json(dataDir, 'undo', '2')).toEqual({ status: 0, undone: [2] });
  await json(dataDir, 'rates', '--set', 'cny:2024-09=10');
  expect(await valueUsd()).toBe(7);
  expect((await json(dataDir, 'imports')).imports).toMatchObject([{ id: 1 }]);
});

it('asks about rates that are the wrong way round, and undoes a load', async () => {
  const dataDir = temporaryDir();
  const [trade, rates] = writeFiles({
    'a.csv': september(70),
    'rates.csv': lines('month,currency,rate', '2024-09,CNY,0.125'),
  });
  const asks = {
    status: 2,
    error: { code: 'ratesImplausible', message: expect.stringMatching(/--implausible invert/) },
  };
  for (const option of [
    ['--rates', rates],
    ['--rate', 'CNY=0.125'],
  ])
    expect(await json(dataDir, 'import', trade, ...option)).toMatchObject(asks);
  await json(dataDir, 'import', trade, '--rates', rates, '--implausible', 'invert');
  expect(await json(dataDir, 'rates', rates)).toMatchObject(asks);
  expect(await json(dataDir, 'rates', rates, '--implausible', 'keep')).toMatchObject({
    loadId: 2,
    effect: { beforeUsd: 8.75, afterUsd: 560 },
  });
  await json(dataDir, 'rates', '--undo', '2');
  expect((await json(dataDir, 'stats')).total.valueUsd).toBe(8.75);
});

it.each([
  ['date,flow,valueUsd\n03/04/2024,import,5', [], 2, /"date".*--date-order dmy/],
  ['date,flow,valueUsd\n2024,import,1.234', [], 2, /"valueUsd".*--decimal point/],
  ['date,valueUsd\n2024,5', [], 2, /--set flow=import/],
  ['date,valueUsd\n2024,5', ['--map', 'flow=Way'], 2, /no column "Way".*--map/],
  ['date,valueUsd\n2024,5', ['--set', 'flow=sideways'], 2, /import, export.*--set/],
  ['', [], 1, /is empty/],
])('%j with %j stops, and says what settles it', async (content, options, status, message) => {
  expect(await json(temporaryDir(), 'import', ...writeFiles(content), ...options)).toMatchObject({
    status,
    error: { message: expect.stringMatching(message) },
  });
});

it('leaves the workspace as it was, or with the whole import, when killed at any step', async () => {
  const file = (value) =>
    lines(
      'date,flow,reference,valueUsd',
      ...Array.from({ length: 20_000 }, (_, row) => `2024-09-05,import,R${row},${value}`),
    );
  const [first, revised] = writeFiles({ 'a.csv': file(1), 'b.csv': file(2) });
  const original = temporaryDir();
  await json(original, 'import', first);
  const count = (dir, folder) => (existsSync(join(dir, folder)) ? readdirSync(join(dir, folder)).length : 0);
  const steps = [
    (dir) => count(dir, 'temp') > 0,
    (dir) => count(dir, 'trade/set-aside') > 1,
    (dir) => count(dir, 'trade/records') > 1,
    (dir) => count(dir, 'trade/records') > 2,
    (dir) => count(dir, 'trade/names') > 2 && count(dir, 'temp') === 0,
  ];
  const outcomes = [];
  for (const isReached of steps) {
    const dataDir = temporaryDir();
    cpSync(original, dataDir, { recursive: true });
    const args = ['import', revised, '--overlap', 'replace'];
    const child = spawn(process.execPath, [CLI, ...args, '--data', dataDir], { stdio: 'ignore' });
    const exited = once(child, 'exit');
    while (child.exitCode === null && !isReached(dataDir)) await delay(2);
    child.kill('SIGKILL');
    await exited;
    const { total } = await json(dataDir, 'stats');
    expect(total.records).toBe(20_000);
    outcomes.push(total.valueUsd);
    if (isReached !== steps[2]) continue;
    await json(dataDir, ...args);
    expect((await json(dataDir, 'stats')).total).toMatchObject({ records: 20_000, valueUsd: 40_000 });
  }
  expect(new Set(outcomes)).toEqual(new Set([20_000, 40_000]));
}, 300_000);
