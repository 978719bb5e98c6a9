import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { fetcher, hasRecordings, KEY, RECORDINGS } from './testing/fetching.ts';

const TOMATOES = { reporters: ['UA'], hs: ['070200'], from: '2024-01', to: '2024-12' };
const recorded = (name) => readFileSync(join(RECORDINGS, name), 'utf8');
const replaying = (options) => fetcher({ recordings: RECORDINGS, ...options });

describe.skipIf(!hasRecordings)('recorded answers', () => {
  it.each([
    ['by month', false, undefined, 13],
    ['by year', true, undefined, 2],
    ['by month, with a key', false, KEY, 2],
  ])("give Ukraine's tomatoes %s", async (_how, yearly, comtradeKey, requests) => {
    const { fetch, total, by } = await replaying({ comtradeKey });
    expect(await fetch({ ...TOMATOES, yearly })).toMatchObject({ requests, gaps: [], dataset: 'UN Comtrade' });
    expect(await total({ reporter: ['UA'] })).toMatchObject({ valueUsd: 113_169_975.15 });
    expect(await by('month')).toMatchObject(yearly ? { 2024: 113_169_975.15 } : { '2024-01': 8_289_852.46 });
    expect(await by('valueBasis')).toEqual({ CIF: 113_169_975.15 });
  });

  it('name the year that was not published, and keep breakdowns out even where they are sent', async () => {
    const { fetch, by, describe: described, simulators } = await replaying();
    simulators.intercept = ({ path, query }) =>
      path.includes('preview')
        ? { status: 200, body: recorded(`comtrade/preview_ukraine_tomato_imports_${query.get('period')}.json`) }
        : undefined;
    const { gaps } = await fetch({ ...TOMATOES, from: '2022-01', yearly: true });
    expect(gaps).toMatchObject([{ kind: 'unpublished', periods: ['2023'], reporters: ['UA'] }]);
    expect(await by('year')).toEqual({ 2022: 89_096_749.41, 2024: 113_169_975.15 });
    expect((await described()).covered).toEqual(['2022', '2024']);
  });

  it("give Comext's euros and weights, with zeros for the months without trade", async () => {
    const { fetch, total, describe: described, simulators } = await replaying();
    simulators.limits.queuedCells = 1000;
    const oil = { source: 'comext', reporters: ['AT'], hs: ['15071090'], flows: ['import', 'export'], to: '2023-12' };
    expect(await fetch(oil)).toMatchObject({ gaps: [], notes: [{ code: 'fetchLacksRates' }] });
    expect(await total({ flow: ['import'] })).toMatchObject({ unconverted: { EUR: 96_458 }, weightKg: 114_143 });
    expect(await total({ flow: ['export'] })).toMatchObject({ unconverted: { EUR: 717_171 }, weightKg: 690_396 });
    expect((await total()).quantity).toEqual({ kg: 804_539 });
    expect((await described({ flow: ['import'] })).covered).toHaveLength(12);

    const wine = { source: 'comext', reporters: [], hs: ['2204'], flows: ['export'], from: '2026-01', to: '2026-08' };
    await fetch(wine);
    expect((await total({ hs: ['2204'] })).unconverted).toEqual({ EUR: 2_697_015_135 });
  });

  it("give the Census's countries without their groups", async () => {
    const { fetch, total, by } = await replaying();
    await fetch({ source: 'census', reporters: [], hs: ['3103'], from: '2026-03', to: '2026-03' });
    expect(await total()).toMatchObject({ valueUsd: 14_301_201, weightKg: 27_962_000 });
    expect(await by('partner')).toMatchObject({ IL: 14_291_860 });
    await fetch({ source: 'census', reporters: [], hs: ['040900'], from: '2025-11', to: '2026-10' });
    expect((await total({ hs: ['0409'] })).valueUsd).toBe(124_861_461);
  });

  it("give HMRC's honey, over several pages", async () => {
    const { fetch, total, simulators } = await replaying();
    simulators.limits.hmrcPageRows = 40;
    const outcome = await fetch({ source: 'hmrc', reporters: [], hs: ['0409'], flows: ['import', 'export'] });
    expect(outcome).toMatchObject({ records: 105, requests: 4, gaps: [{ kind: 'unpublished', periods: ['2023-03'] }] });
    expect(await total({ flow: ['import'], hs: ['04090000'] })).toMatchObject({
      unconverted: { GBP: 13_222_769 },
      weightKg: 6_761_872,
    });
    expect(await total({ flow: ['export'] })).toMatchObject({ unconverted: { GBP: 2_203_678 }, weightKg: 413_205 });
    expect(await total({ flow: ['import'], partner: ['FR'], month: ['2023-01'] })).toMatchObject({
      unconverted: { GBP: 246_237 },
    });
  });

  it("give Brazil's soy oil across a year's end", async () => {
    const { fetch, total } = await replaying();
    await fetch({ source: 'comexstat', reporters: [], hs: ['1507'], from: '2023-11', to: '2024-02' });
    expect(await total({ reporter: ['BR'] })).toMatchObject({ records: 5, valueUsd: 7_149_660, weightKg: 8_545_977 });
  });

  it("give the ECB's rates in units per dollar", async () => {
    const { fetch, workspace } = await replaying();
    const outcome = await fetch({ source: 'ecb', from: '2024-01', to: '2024-04' });
    expect(outcome).toMatchObject({ rates: 3, gaps: [{ kind: 'unpublished', periods: ['2024-04'] }] });
    expect((await workspace.store.snapshot()).rates.at(-1)).toEqual({
      currency: 'EUR',
      month: '2024-03',
      unitsPerUsd: 1 / 1.08722,
    });
  });
});
