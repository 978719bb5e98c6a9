import { expect, it } from 'vitest';
import { monthsOfAll } from '../../../contract/trade/periods.ts';
import { listSelections } from './index.ts';
import { fetcher, KEY } from './testing/fetching.ts';

const QUARTER = monthsOfAll(['2023-Q1']);
const isFebruary = ({ path, query }) => /preview|get\//.test(path) && query.get('period').includes('202302');

it('splits a request that fills the cap, down to its partners', async () => {
  const { fetch, by, truth, simulators } = await fetcher();
  simulators.trade.flows = (_reporter, _flow, _period, hs) =>
    Array.from({ length: 300 }, (_, at) => ({ partner: ['BR', 'VN'][at % 2], usd: 1 + at * Number(hs.at(-1)), kg: 1 }));
  await fetch({ reporters: ['DE', 'FR'], to: '2023-01' });
  expect(await by('reporter')).toEqual({ DE: truth(['2023-01']), FR: truth(['2023-01']) });

  simulators.trade.flows = () =>
    Array.from({ length: 600 }, (_, at) => ({ partner: ['BR', 'VN'][at % 2], usd: 1 + at, kg: 1 }));
  await fetch({ reporters: ['IT'], to: '2023-01' });
  expect((await by('reporter')).IT).toBe(truth(['2023-01']));
});

it.each([
  ['an error', undefined, { status: 500 }, 'sourceRefused'],
  ['an error, with a key', KEY, { status: 500 }, 'sourceRefused'],
  ['a page', undefined, { status: 200, body: '<html>Maintenance</html>' }, 'sourceUnexpected'],
  [
    'other columns',
    undefined,
    { status: 200, body: '{"count":1,"data":[{"period":"202302","value":3}]}' },
    'sourceUnexpected',
  ],
  [
    'an error beside no rows',
    undefined,
    { status: 200, body: '{"count":0,"data":[],"error":"Timeout"}' },
    'sourceUnexpected',
  ],
])('leaves a gap for a month that gets %s, and later asks only for that', async (_what, comtradeKey, reply, code) => {
  const { fetch, total, truth, asked, describe, simulators } = await fetcher({ comtradeKey });
  simulators.intercept = (request) => (isFebruary(request) ? reply : undefined);
  expect((await fetch({})).gaps).toMatchObject([{ kind: 'failed', periods: ['2023-02'], reason: { code } }]);
  expect((await describe()).covered).toEqual(['2023-01', '2023-03']);
  asked();
  simulators.intercept = undefined;
  expect((await fetch({})).gaps).toEqual([]);
  expect([asked(), (await total()).valueUsd]).toEqual([['202302'], truth(QUARTER)]);
});

it('stores nothing when canceled, and goes on from what had arrived', async () => {
  const { fetch, total, truth, asked, simulators } = await fetcher();
  const stop = new AbortController();
  simulators.intercept = (request) => void (isFebruary(request) && stop.abort());
  await expect(fetch({}, stop.signal)).rejects.toThrow(/abort/i);
  expect((await total()).records).toBe(0);
  asked();
  await fetch({});
  expect([asked(), (await total()).valueUsd]).toEqual([['202302', '202303'], truth(QUARTER)]);
});

it('stops at a spent quota, and is due again when it is back', async () => {
  const { fetch, refresh, total, truth, asked, simulators, workspace } = await fetcher({ comtradeKey: KEY });
  simulators.limits.quota = 1;
  const { gaps } = await fetch({ from: '2022-01', to: '2024-01' });
  expect(gaps).toMatchObject([
    { periods: [...monthsOfAll(['2023']), '2024-01'], reason: { code: 'sourceQuotaSpent' } },
  ]);
  expect(asked()).toHaveLength(2);
  const [{ dueAt, checkedAt }] = await listSelections(workspace);
  expect(Math.round((dueAt - checkedAt) / 1000)).toBe(7200);
  simulators.limits.quota = 2;
  expect(await refresh()).toMatchObject([{ gaps: [] }]);
  expect((await total()).valueUsd).toBe(truth(['2022', '2023', '2024-01']));
});

it('keeps a year whole while one of the months that would replace it fails', async () => {
  const { fetch, by, truth, asked, simulators } = await fetcher();
  await fetch({ to: '2023-12', yearly: true });
  simulators.intercept = (request) => (isFebruary(request) ? { status: 400 } : undefined);
  await fetch({});
  expect(await by('month')).toEqual({ 2023: truth(['2023']) });
  asked();
  simulators.intercept = undefined;
  await fetch({});
  expect([asked(), Object.keys(await by('month')).length]).toEqual([['202302'], 12]);
});

it('takes an empty answer for a zero only where the period is known to be published', async () => {
  const { fetch, describe, simulators } = await fetcher();
  simulators.trade.revisions.set('2023-03', () => undefined);
  simulators.intercept = ({ path }) => (path.includes('getDA') ? { status: 404 } : undefined);
  expect((await fetch({})).gaps).toMatchObject([{ kind: 'unpublished', periods: ['2023-03'] }]);
  expect((await describe()).covered).toEqual(['2023-01', '2023-02']);
  simulators.intercept = undefined;
  expect((await fetch({ from: '2023-03' })).gaps).toEqual([]);
  expect((await describe()).covered).toEqual(QUARTER);
});

it('gives each country its own gaps, though one file has them all', async () => {
  const { fetch, describe, simulators } = await fetcher();
  simulators.trade.isPublished = (reporter, period) => reporter !== 'FR' || period !== '2023-02';
  expect((await fetch({ reporters: ['DE', 'FR'] })).gaps).toMatchObject([{ periods: ['2023-02'], reporters: ['FR'] }]);
  expect((await describe({ reporter: ['FR'] })).covered).toEqual(['2023-01', '2023-03']);
  expect((await describe({ reporter: ['DE'] })).covered).toEqual(QUARTER);
});

it("splits what Comext refuses, nets its codes, and adds the ECB's rates beside the user's own", async () => {
  const { fetch, total, truth, simulators, workspace } = await fetcher();
  await workspace.store.amend((db) =>
    db.insertInto('trade_rates').values({ currency: 'CNY', month: '2023-01', units_per_usd: 6.5 }).execute(),
  );
  simulators.limits.refusedCells = 2000;
  const outcome = await fetch({ source: 'comext', hs: ['0901', '090111'], withRates: true });
  expect(outcome).toMatchObject({ gaps: [], notes: [] });
  const { valueUsd, unconverted } = await total();
  expect([valueUsd / truth(QUARTER), unconverted]).toEqual([expect.closeTo(1, 6), {}]);
  expect((await workspace.store.snapshot()).rates).toContainEqual({
    currency: 'CNY',
    month: '2023-01',
    unitsPerUsd: 6.5,
  });
});

it('asks the Census for a chapter by its parts', async () => {
  const { fetch, total, truth } = await fetcher();
  expect((await fetch({ source: 'census', reporters: [], hs: ['09'], flows: ['export'], to: '2023-01' })).gaps).toEqual(
    [],
  );
  expect((await total()).valueUsd / truth(['2023-01'], { reporter: 'US', flow: 'export', hs: '09' })).toBeCloseTo(1, 4);
});

it.each(['comtrade', 'comext', 'census'])('counts once a figure that %s sends twice', async (source) => {
  const selection = { source, reporters: source === 'census' ? [] : ['DE'], to: '2023-01' };
  const [plain, doubled] = [await fetcher(), await fetcher()];
  doubled.simulators.intercept = async ({ path, query }) => {
    const text = await (await fetch(`${plain.simulators.config[source].url}${path}?${query}`)).text();
    if (source === 'comext') return { status: 200, body: text + text.slice(text.indexOf('\n') + 1) };
    const sent = JSON.parse(text);
    const twice = sent.data ? { data: [...sent.data, ...sent.data] } : [...sent, ...sent.slice(1)];
    return { status: 200, body: JSON.stringify(twice) };
  };
  for (const own of [plain, doubled]) expect(await own.fetch(selection)).toMatchObject({ gaps: [] });
  expect(await doubled.total()).toEqual(await plain.total());
});
