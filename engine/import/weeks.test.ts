import { describe, expect, it } from 'vitest';
import { holding, importer, lines } from './testing/importing.ts';

/** Shipments of March 2024, as `day:value`. */
const file = (rows, importer = 'Acme') =>
  lines(
    'date,flow,partner,hs,importer,valueUsd',
    ...rows
      .split(' ')
      .map((row) => row.split(':'))
      .map(([day, value]) => `2024-03${day && `-${day.padStart(2, '0')}`},import,Peru,0901,${importer},${value}`),
  );
const named = (...files) => Object.fromEntries(files.map((rows, at) => [`${at}.csv`, file(rows)]));
const WEEKS = ['4:1 6:2 8:3', '11:10 13:20 15:30', '18:100 20:200 22:300'];
const [FIRST, SECOND, THIRD] = WEEKS;

describe('files of different days', () => {
  it('are added in any order, whatever the answer to revisions', async () => {
    const { run, total } = await holding(file(THIRD));
    expect(await run(file(FIRST))).toMatchObject({ ready: true, overlap: null });
    expect(await run(file(SECOND), { overlap: 'replace' })).toMatchObject({ ready: true, overlap: null });
    expect((await total()).valueUsd).toBe(666);
  });

  it('are added together, also when each has one day or they repeat a standing order', async () => {
    const files = named(SECOND, FIRST, '25:1 25:5 25:6', '26:1 26:7 26:8');
    expect(await (await importer()).run(files)).toMatchObject({ overlap: null, summary: { valueUsd: 94 } });
  });

  it.each([
    ['share a day', file(FIRST), file('8:10 13:20 15:30'), 63],
    ['are tiny', file('4:1 6:2'), file('20:10 22:20'), 30],
    ['have the same shipments', file(FIRST), file('18:1 20:2 22:30'), 33],
    ['follow the first of the month', file('1:1 1:2 1:3'), file(SECOND), 60],
    ['end with the last of the month', file(FIRST), file('31:10 31:20 31:30'), 60],
    ['are statistics that bear a day', file('15:1 15:2 15:4', ''), file('20:10 20:20 20:40', ''), 70],
    ['follow a monthly figure', file(':6'), file(SECOND), 60],
  ])('may be revisions if they %s', async (_name, earlier, later, valueUsd) => {
    const { run, total } = await holding(earlier);
    expect((await run(later)).ready).toBe(false);
    await run(later, { overlap: 'replace' });
    expect((await total()).valueUsd).toBe(valueUsd);
  });
});

describe('a revised week', () => {
  it.each([
    ['among weekly files', WEEKS, '11:10 13:25 15:30', 671],
    ['that lost its ends', WEEKS, '13:25', 631],
    ['that only lost a row', WEEKS, '11:10 15:30', 646],
    ['within one file of the month', [WEEKS.join(' ')], '11:10 13:25 15:30', 671],
    ['among tiny files', ['4:1', '11:10', '18:100'], '11:15', 116],
    ['among tiny files, on another day', ['4:1', '11:10', '18:100'], '12:15', 116],
    ['after a week of only the first day', ['1:1 1:2 1:3', SECOND], '11:10 13:25 15:30', 71],
  ])('replaces only itself %s', async (_name, files, revised, valueUsd) => {
    const { run, total } = await holding(named(...files), { overlap: 'add' });
    const { ready, overlap } = await run(file(revised));
    expect([ready, overlap.overlappedFiles.length]).toEqual([false, 1]);
    await run(file(revised), { overlap: 'replace' });
    expect((await total()).valueUsd).toBe(valueUsd);
  });

  it('does so twice in one file of the month, and within one import', async () => {
    const { run, total } = await importer();
    await run(named(WEEKS.join(' '), '11:10 13:25 15:30'), { overlap: 'replace' });
    await run(file('11:10 13:26 15:30'), { overlap: 'replace' });
    expect(await total()).toMatchObject({ records: 9, valueUsd: 672 });
  });
});

it('lets a revised month replace all its weeks, and a last shipment that it withdrew', async () => {
  const { run, total } = await holding(named(...WEEKS));
  await run(file('4:1 13:25 18:100 20:200'), { overlap: 'replace' });
  expect((await total()).valueUsd).toBe(326);
});

it.each([
  ['one record', '5:1 15:10 25:100', '15:11', 11],
  ['its middle', '2:1 10:2 15:3 20:4 28:5', '10:2 15:3 20:40', 45],
  ['two thirds', '2:1 3:1 4:1 10:1 12:1 14:1 16:1 18:1 20:1', '10:1 12:1 14:1 16:1 18:1 20:2', 7],
])('lets a revision that keeps %s of a month replace all of it', async (_name, earlier, revised, valueUsd) => {
  const { run, total } = await holding(file(earlier));
  await run(file(revised), { overlap: 'replace' });
  expect((await total()).valueUsd).toBe(valueUsd);
});
