import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, it, onTestFinished } from 'vitest';
import { CLI } from '../server/testing/built-cli.ts';
import { storeRecords } from '../server/testing/records.ts';
import { apiClient, firstTopic, temporaryDir } from '../server/testing/workspace.ts';
import { openWorkspace } from '../server/storage/open-workspace.ts';
import { monthsBetween } from '../contract/trade/periods.ts';

function run(dataDir, ...args) {
  return new Promise((resolve) =>
    execFile(process.execPath, [CLI, ...args, '--data', dataDir], (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

async function json(dataDir, ...args) {
  const { status, stdout } = await run(dataDir, ...args, '--json');
  return { status, ...JSON.parse(stdout) };
}

async function folderWithRecords() {
  const dataDir = temporaryDir();
  const workspace = await openWorkspace({ dataDir });
  await storeRecords(workspace, [
    { date: '2024-01', partner: 'BR', hs: '090111', description: 'Green coffee', weightKg: 100, valueUsd: 1000 },
    { date: '2024-02', partner: 'NA', hs: '090121', weightKg: 900, valueUsd: 4500, quantity: 9, unit: 'bag' },
    { date: '2024-03', hs: '120190', valueUsd: 2000 },
  ]);
  await workspace.close();
  return dataDir;
}

it('counts a period back from the data, compares it with the year before, and groups by fiscal year', async () => {
  const dataDir = temporaryDir();
  const workspace = await openWorkspace({ dataDir });
  const monthly = (from, to, partner, valueUsd) =>
    monthsBetween(from, to).map((date) => ({ date, reporter: 'DE', partner, valueUsd }));
  await storeRecords(workspace, [
    ...monthly('2023-01', '2024-05', 'BR', 10),
    ...monthly('2023-01', '2023-06', 'FR', 3),
    ...monthly('2024-02', '2024-05', 'VN', 1),
  ]);
  await workspace.close();
  const { rows, total, period } = await json(dataDir, 'stats', '--by', 'partner', '--period', 'ytd', '--compare');
  expect(period).toEqual({ from: '2024-01', to: '2024-05' });
  expect(rows.map(({ partner, valueUsd, previous }) => [partner, valueUsd, previous.valueUsd])).toEqual([
    ['BR', 50, 50],
    ['VN', 4, 0],
    ['FR', 0, 15],
  ]);
  expect([total.valueUsd, total.previous.valueUsd]).toEqual([54, 65]);
  expect((await json(dataDir, 'stats', '--period', 'last-year', '--compare')).total).toMatchObject({
    valueUsd: 138,
    previous: null,
  });
  const fiscal = await json(
    dataDir,
    'stats',
    '--by',
    'fiscalYear',
    '--fiscal-start',
    '4',
    '--exclude',
    'partnerGroup=EU',
  );
  expect(fiscal.rows.map(({ fiscalYear, valueUsd }) => [fiscalYear, valueUsd])).toEqual([
    ['2023/24', 122],
    ['2022/23', 30],
    ['2024/25', 22],
  ]);
  expect(await run(dataDir, 'stats', '--period', 'fiscal-ytd')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--fiscal-start'),
  });
});

it('adds fields, and groups, filters and measures by them', async () => {
  const dataDir = await folderWithRecords();
  const list = join(dataDir, 'regions.csv');
  writeFileSync(list, 'Country,Region\nBrazil,"America, South"\n');
  await run(dataDir, 'fields', 'add', 'Region, own', '--lookup', list, '--on', 'partner');
  await run(dataDir, 'fields', 'add', 'perTonne', '--formula', 'SUM([valueUsd]) / SUM([weightKg] / 1000)');
  expect((await json(dataDir, 'fields')).fields.slice(-2)).toMatchObject([
    { name: 'Region, own', kind: 'lookup', type: 'text' },
    { name: 'perTonne', kind: 'formula', type: 'measure' },
  ]);
  expect(
    await json(dataDir, 'stats', '--by', 'Region, own', '--measure', 'perTonne', '--exclude', 'weightKg=7'),
  ).toMatchObject({
    rows: [
      { 'Region, own': null, measures: { perTonne: 5000 } },
      { 'Region, own': 'America, South', measures: { perTonne: 10_000 } },
    ],
    total: { measures: { perTonne: 5500 }, measureCoverage: { perTonne: expect.closeTo(0.7333, 4) } },
  });
  expect(await json(dataDir, 'fields', 'add', 'x', '--formula', '1 + [nope]')).toMatchObject({
    status: 2,
    error: { message: 'There is no field "nope", at character 5.' },
  });
});

describe('stats', () => {
  it('prints groups and their total, as JSON or for people', async () => {
    const dataDir = await folderWithRecords();
    const { rows, total } = await json(dataDir, 'stats', '--by', 'partner');
    expect(rows.map(({ partner, valueUsd }) => [partner, valueUsd])).toEqual([
      ['NA', 4500],
      [null, 2000],
      ['BR', 1000],
    ]);
    expect(total).toEqual({
      records: 3,
      valueUsd: 7500,
      weightKg: 1000,
      priceUsdPerKg: 5.5,
      priceCoverage: expect.closeTo(0.7333, 4),
      quantity: { bag: 9 },
      unconverted: {},
    });
    expect((await run(dataDir, 'stats', '--by', 'partner', '--top', '1')).stdout).toMatch(
      /Namibia +1 +4,500\.00.*\nOthers +2 +3,000\.00.*\nTotal +3 +7,500\.00/,
    );
  });

  it.each([
    [['--where', 'hs=0901', '--from', '2024-02'], 4500],
    [['--where', 'partner=br', '--where', 'partner=NA'], 5500],
    [['--search', 'COFFEE green'], 1000],
  ])('selects with %j', async (options, valueUsd) => {
    expect((await json(await folderWithRecords(), 'stats', ...options)).total.valueUsd).toBe(valueUsd);
  });
});

it.each([
  [['stats', '--by', 'colour'], /--by has no field "colour"/],
  [['stats', '--from', '2024'], /--from takes a month/],
  [['stats', '--where', 'flow=in'], /--where flow takes import, export/],
  [['export', 'out.pdf'], /\.xlsx, \.csv or \.parquet/],
  [['add-admin', 'ops'], /--email/],
])('%j is wrong usage, and says why', async (args, message) => {
  expect(await json(temporaryDir(), ...args)).toMatchObject({
    status: 2,
    error: { message: expect.stringMatching(message) },
  });
});

it('export writes the selection, or says why it cannot', async () => {
  const dataDir = await folderWithRecords();
  const file = join(temporaryDir(), '咖啡.xlsx');
  expect(await json(dataDir, 'export', file, '--where', 'hs=09')).toEqual({ status: 0, file, records: 2 });
  expect(existsSync(file)).toBe(true);
  const nowhere = join(dataDir, 'missing', 'out.csv');
  expect(await json(dataDir, 'export', nowhere)).toMatchObject({ status: 1, error: { code: 'cannotWrite' } });
});

it('serve takes tokens and links made beside it, and hears of records added beside it', async () => {
  const dataDir = temporaryDir();
  const server = spawn(process.execPath, [CLI, 'serve', '--port', '0', '--data', dataDir, '--json']);
  const exited = once(server, 'exit');
  onTestFinished(() => server.kill() && exited);
  const { url } = JSON.parse((await once(createInterface(server.stdout), 'line'))[0]);

  const owner = apiClient(url, (await json(dataDir, 'token', 'owner')).token);
  const stream = await owner.send('events');
  const { accounts } = await json(dataDir, 'sample', '--rows', '50');
  expect(accounts.map(({ username }) => username)).toEqual(expect.arrayContaining(['admin', 'buyer', 'newcomer']));
  expect(await firstTopic(stream)).toBe('trade');
  expect((await owner.call('holdings')).records).toBe(50);

  const { path } = await json(dataDir, 'add-admin', 'ops', '--email', 'ops@sample.example');
  const { access_token } = await apiClient(url).call('setToken', { code: new URL(path, url).searchParams.get('code') });
  expect(await apiClient(url, access_token).call('getInfo')).toMatchObject({
    user: { userName: 'ops' },
    roles: ['admin'],
  });
  expect(await json(dataDir, 'login-link', 'nobody')).toMatchObject({ status: 1, error: { code: 'userNotFound' } });

  server.kill();
  expect(await exited).toEqual([0, null]);
});

describe('forecast', () => {
  it('forecasts each series of a file that is long enough, and says why not the others', async () => {
    const dataDir = temporaryDir();
    const months = Array.from(
      { length: 24 },
      (_, index) => `Long,${2023 + Math.floor(index / 12)}-${(index % 12) + 1},5`,
    );
    writeFileSync(join(dataDir, 'series.csv'), ['series,month,value', ...months, 'Short,2024-01,5'].join('\n'));
    const figures = Object.fromEntries(
      ['value', 'lo80', 'hi80', 'lo95', 'hi95'].map((name) => [name, expect.closeTo(5, 9)]),
    );
    expect(await json(dataDir, 'forecast', join(dataDir, 'series.csv'), '--horizon', '1')).toEqual({
      status: 0,
      series: [
        { series: 'Long', points: [{ month: '2025-01', ...figures }] },
        { series: 'Short', points: [], message: expect.stringContaining('24 months') },
      ],
    });
  });

  it('refuses to select records of a file of series', async () => {
    expect(await json(temporaryDir(), 'forecast', 'series.csv', '--keyword', 'green')).toMatchObject({
      status: 2,
      error: { message: expect.stringMatching(/^--keyword selects records/) },
    });
  });

  it('refuses records with under 24 months of prices', async () => {
    expect(await json(await folderWithRecords(), 'forecast')).toMatchObject({
      status: 1,
      error: { code: 'historyTooShort' },
    });
  });
});
