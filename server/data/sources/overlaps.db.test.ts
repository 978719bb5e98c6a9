import { expect, it } from 'vitest';
import { monthsOfAll } from '../../../contract/trade/periods.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import { movableClock } from '../../testing/workspace.ts';
import { listImports } from '../imports/index.ts';
import { listSelections } from './index.ts';
import { fetcher, KEY } from './testing/fetching.ts';

const QUARTER = monthsOfAll(['2023-Q1']);
const YEAR = { to: '2023-12', yearly: true };

it('asks and stores nothing twice, for one country and then for all', async () => {
  const { fetch, total, truth, asked, by, simulators } = await fetcher();
  await fetch(YEAR);
  asked();
  expect(await fetch(YEAR)).toMatchObject({ importId: null, records: 0, requests: 1, latest: '2023' });
  expect((await total()).valueUsd).toBe(truth(['2023']));

  expect(await fetch({ ...YEAR, reporters: [] })).toMatchObject({ gaps: [] });
  expect(
    simulators.requests
      .flatMap(({ query }) => query.get('reporterCode')?.split(',') ?? [])
      .filter((code) => code === '276'),
  ).toHaveLength(1);
  const reporters = await by('reporter');
  expect(reporters).toMatchObject({
    DE: truth(['2023']),
    US: truth(['2023'], { reporter: 'US' }),
    'Other Asia, nes': truth(['2023'], { reporter: 'TW' }),
  });
  expect(Object.keys(reporters)).toHaveLength(40);
});

it.each([
  ['comtrade', ['0901', '090111', '09']],
  ['comtrade', ['090111', '0901']],
  ['comexstat', ['090111', '0901', '090121']],
])('counts nested codes once, from %s in the order %s', async (source, codes) => {
  const { fetch, total, truth } = await fetcher();
  const reporter = source === 'comtrade' ? 'DE' : 'BR';
  for (const code of codes)
    expect(await fetch({ source, reporters: [reporter], hs: [code] })).toMatchObject({ gaps: [] });
  for (const hs of codes) {
    // The simulator rounds each of a heading's longer codes.
    const slack = source === 'comexstat' && hs.length === 4 ? 200 : 0;
    expect(Math.abs((await total({ hs: [hs] })).valueUsd - truth(QUARTER, { reporter, hs }))).toBeLessThanOrEqual(
      slack,
    );
  }
});

it("keeps a heading's months from passing for zeros of its subheading", async () => {
  const { fetch, describe } = await fetcher({ comtradeKey: KEY });
  await fetch({});
  await fetch({ hs: ['090111'], from: '2023-03' });
  expect((await describe({ hs: ['090111'] })).covered).toEqual(['2023-03']);
  expect(await describe({ hs: ['0901'] })).toMatchObject({ covered: QUARTER, partial: [] });
});

it.each([[[{}, YEAR]], [[YEAR, {}]], [[{ ...YEAR, hs: ['0901'] }, { hs: ['090111'] }]]])(
  'holds a year and some of its months as twelve months: %j',
  async (selections) => {
    const { fetch, refresh, by, truth, workspace } = await fetcher({ comtradeKey: KEY });
    await fetch(selections[0]);
    const before = await by('month');
    const { importId } = await fetch(selections[1]);
    expect(await by('month')).toEqual(
      Object.fromEntries(monthsOfAll(['2023']).map((month) => [month, truth([month])])),
    );
    expect((await refresh()).map((outcome) => outcome.importId)).toEqual([null, null]);
    await workspace.store.undo(importId);
    expect(await by('month')).toEqual(before);
    expect(await refresh()).toMatchObject([{ importId: null }]);
  },
);

it('holds the year where some of its months were never published', async () => {
  const { fetch, by, truth, simulators } = await fetcher({ comtradeKey: KEY });
  simulators.trade.isPublished = (_reporter, period) => period !== '2023-07';
  await fetch({});
  await fetch(YEAR);
  expect(await fetch({})).toMatchObject({ importId: null, notes: [{ code: 'fetchKeptAsYear' }] });
  expect(await by('month')).toEqual({ 2023: truth(['2023']) });
});

it('counts once what several fetches bring at the same time', async () => {
  const { fetch, total, truth } = await fetcher({ comtradeKey: KEY });
  await Promise.all([fetch({}), fetch({}), fetch({ hs: ['090111'] })]);
  expect((await total()).valueUsd).toBe(truth(QUARTER));
  expect((await total({ hs: ['090111'] })).valueUsd).toBe(truth(QUARTER, { hs: '090111' }));
});

it.each([
  ['comtrade', 'DE', '0901'],
  ['census', 'US', '090111'],
])('replaces what %s has revised or dropped, and undoes that', async (source, reporter, hs) => {
  const { fetch, refresh, total, truth, asked, describe, simulators, workspace } = await fetcher();
  await fetch({ source, reporters: [reporter], hs: [hs] });
  const before = await total();
  expect(await refresh()).toMatchObject([{ importId: null }]);
  asked();

  const dropped = simulators.trade.flows(reporter, 'import', '2023-03', hs).length;
  simulators.trade.revisions.set('2023-02', (flow) =>
    flow.partner === 'VN' ? undefined : flow.partner === 'BR' ? { ...flow, usd: 5 } : flow,
  );
  simulators.trade.revisions.set('2023-03', () => undefined);
  if (source === 'census')
    simulators.intercept = ({ query }) =>
      query.has('CTY_CODE') ? { status: 200, body: '[["time"],["2023-03"]]' } : undefined;
  const [{ importId }] = await refresh();
  if (source === 'comtrade') expect(asked()).toEqual(['202302', '202303']);
  expect((await listImports(workspace))[0]).toMatchObject({ id: importId, imported: 1, replaced: 2 + dropped });
  expect((await total()).valueUsd).toBe(truth(QUARTER, { reporter, hs }));
  expect((await describe()).covered).toEqual(QUARTER);

  await workspace.store.undo(importId);
  expect(await total()).toEqual(before);
});

it('adds new periods to a selection with no last month, and ends it when its import is undone', async () => {
  const clock = movableClock();
  const { fetch, refresh, asked, simulators, workspace, total } = await fetcher({ clock });
  const from = simulators.trade.latestMonth;
  const first = await fetch({ from, to: undefined });
  expect(first).toMatchObject({ latest: from, gaps: [] });
  asked();
  clock.advance(45 * DAY);
  expect(await refresh()).toMatchObject([{ latest: simulators.trade.latestMonth, gaps: [] }]);
  expect(asked()).not.toContain(from.replace('-', ''));

  await workspace.store.undo(2);
  await workspace.store.undo(first.importId);
  expect([await listSelections(workspace), await refresh(), (await total()).records]).toEqual([[], [], 0]);
});
