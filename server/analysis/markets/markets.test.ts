import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DEFAULT_MARKET_WEIGHTS, rankMarkets } from '../../../contract/analysis/markets/index.ts';
import { monthsBetween } from '../../../contract/trade/periods.ts';
import { findMarkets } from '../../../engine/markets/index.ts';
import { readerOf, storeRecords } from '../../testing/records.ts';
import { testWorkspace } from '../../testing/workspace.ts';
import { readTariff } from './wits.ts';
import { folderData, ownerOf } from '../../../cli/folder.ts';
import { describeSelection, runQuery } from '../../../engine/query/index.ts';
import { readerFor } from '../../data/entitlements/index.ts';
import { fetcher } from '../../data/sources/testing/fetching.ts';
import { storedTariffs, tariffJob } from './tariffs.ts';

const RECORDED = join(import.meta.dirname, '../../../../shared/sources/tariffs');
const coffee = { include: { hs: ['0901'] } };

const report = (flow) => (reporter, date, byPartner, more) =>
  Object.entries(byPartner).map(([partner, valueUsd]) => ({
    ...{ flow, reporter, partner, date, valueUsd, weightKg: valueUsd / 4, hs: '090111' },
    ...more,
  }));
const [buys, sells] = [report('import'), report('export')];

async function marketsIn(records, question = {}, entitlement) {
  const workspace = await testWorkspace();
  await storeRecords(workspace, records.flat());
  const found = await findMarkets(await readerOf(workspace, entitlement), {
    filter: coffee,
    side: 'sell',
    home: 'BR',
    ...question,
  });
  return { ...found, of: Object.fromEntries(found.rows.map((row) => [row.country, row])) };
}

const WORLD = [
  buys('DE', '2019', { BR: 20, VN: 80 }),
  buys('DE', '2024', { BR: 150, VN: 50 }),
  buys('DE', '2024', { BR: 999 }, { hs: '090210' }),
  buys('US', '2022', { CO: 100 }, { weightKg: null }),
  buys('US', '2024', { CO: 121 }, { weightKg: null }),
  buys('JP', '2023', { BR: 30, 'Rest of World': 70 }),
  ...monthsBetween('2024-01', '2024-06').map((month) => buys('JP', month, { BR: 1 })),
  sells('BR', '2024', { DE: 140, KR: 12, JP: 7 }),
  buys('CN', '2024-05-05', { BR: 5000 }),
];

describe('the market finder', () => {
  it("finds Taiwan's share and market under the UN's name for it", async () => {
    const records = [
      buys('DE', '2024', { 'Other Asia, nes': 25, VN: 75 }),
      buys('Other Asia, nes', '2024', { BR: 110 }),
      sells('BR', '2024', { TW: 100 }),
    ];
    expect((await marketsIn(records, { home: 'TW' })).rows).toMatchObject([{ country: 'DE', share: 0.25 }]);
    const { of } = await marketsIn(records);
    expect(Object.keys(of).sort()).toEqual(['DE', 'TW']);
    expect(of.TW).toMatchObject({ basis: 'own', valueUsd: 110, share: 1 });
  });

  it('gives each market the figures of a whole year, and leaves unknown what the statistics do not show', async () => {
    const { period, of } = await marketsIn(WORLD);
    expect(period).toEqual({ from: '2024-01', to: '2024-12' });
    expect(Object.keys(of).sort()).toEqual(['DE', 'JP', 'KR', 'US']);
    expect(of.DE).toMatchObject({
      basis: 'own',
      valueUsd: 200,
      growthYears: 5,
      priceUsdPerKg: 4,
      concentration: 6250,
      share: 0.75,
    });
    expect(of.DE.growth).toBeCloseTo(2 ** 0.2 - 1, 12);
    expect(of.DE.shareChange).toBeCloseTo(0.55, 12);
    expect(of.US).toMatchObject({ valueUsd: 121, growthYears: 2, priceUsdPerKg: null, share: 0, shareChange: 0 });
    expect(of.US.growth).toBeCloseTo(0.1, 12);
    expect(of.JP).toMatchObject({
      age: 1,
      to: '2023-12',
      valueUsd: 100,
      growth: null,
      concentration: null,
      share: 0.3,
    });
    expect(of.KR).toMatchObject({ basis: 'fewPartners', valueUsd: 12, concentration: null, share: null });
  });

  it('ranks origins for a buyer, by what is known in both years', async () => {
    const { of } = await marketsIn(WORLD, { side: 'buy', home: 'DE' });
    expect(of.BR).toMatchObject({ basis: 'own', valueUsd: 169 });
    expect(of.VN).toMatchObject({ basis: 'fewPartners', valueUsd: 50, growthYears: 5, share: null });
    expect(of.VN.growth).toBeCloseTo((50 / 80) ** 0.2 - 1, 12);
  });

  it('takes the last twelve months of monthly statistics', async () => {
    const months = monthsBetween('2023-07', '2025-08').map((month, at) => buys('DE', month, { BR: at }));
    const { period, of } = await marketsIn(months);
    expect(period).toEqual({ from: '2024-09', to: '2025-08' });
    expect(of.DE).toMatchObject({ valueUsd: 234, growthYears: 1 });
    expect(of.DE.growth).toBeCloseTo(234 / 90 - 1, 12);
  });

  it('lets no shipments stand in for statistics, and shows a buyer only what they hold', async () => {
    expect((await marketsIn([WORLD.at(-1)])).unavailable.code).toBe('marketsNeedStatistics');
    const held = await marketsIn(WORLD, {}, { all: false, held: [{ include: { reporter: ['US'] } }] });
    expect(Object.keys(held.of)).toEqual(['US']);
  });

  it('follows the weights, and an unknown figure lowers confidence without counting as a zero', async () => {
    const { rows } = await marketsIn(WORLD);
    const only = (criterion) => ({
      ...Object.fromEntries(Object.keys(DEFAULT_MARKET_WEIGHTS).map((one) => [one, 0])),
      [criterion]: 1,
    });
    const ranked = (weights) => rankMarkets(rows, { side: 'sell', hasHome: true, weights });
    expect(ranked(only('size')).map(({ country }) => country)).toEqual(['DE', 'US', 'JP', 'KR']);
    expect(ranked(only('growth')).map(({ country, score, confidence }) => [country, score, confidence])).toEqual([
      ['DE', 100, 1],
      ['JP', 50, 0],
      ['KR', 50, 0],
      ['US', 0, 0.4],
    ]);
    expect(ranked(DEFAULT_MARKET_WEIGHTS)[0]).toMatchObject({
      country: 'DE',
      strengths: ['size', 'growth'],
      unknown: ['tariff'],
    });
  });
});

describe('two official sources of one country', () => {
  it('count once, and stand side by side by dataset', async () => {
    const { workspace, fetch, truth } = await fetcher();
    await fetch({ from: '2023-01', to: '2023-02' });
    await fetch({ source: 'comext', from: '2023-01', to: '2023-03', withRates: true });
    const reader = async (input) => readerFor(workspace, { caller: await ownerOf(workspace), input });
    const query = async (by, filter = {}) => runQuery(await reader({ by, filter }), { by, filter });
    const share = (figures, months) => figures.valueUsd / truth(months);
    const months = ['2023-01', '2023-02', '2023-03'];
    // Eurostat's are whole euros, at the month's rate.
    expect(share((await query([])).total, months)).toBeCloseTo(1, 3);
    const { rows, total } = await query(['dataset']);
    expect(share(total, months)).toBeCloseTo(1, 3);
    expect(share(rows[0].figures, months)).toBeCloseTo(1, 3);
    expect(share(rows[1].figures, months.slice(0, 2))).toBeCloseTo(1, 3);
    const { notes } = await describeSelection(await reader({ filter: {} }), {});
    expect(notes.map(({ code }) => code)).toContain('sourceCountsOnce');
    expect(notes.map(({ code }) => code)).not.toContain('overlappingDatasets');
  });
});

describe("an official source beside the user's shipments", () => {
  it('is never added to them', async () => {
    const { workspace, fetch, truth } = await fetcher();
    await fetch({ from: '2023-01', to: '2023-02' });
    const ofAcme = { importer: 'Acme' };
    await storeRecords(
      workspace,
      [
        buys('DE', '2023-01-09', { BR: 3 }, ofAcme),
        buys('DE', '2023-05-09', { BR: 20 }, ofAcme),
        buys('FR', '2023-01-09', { BR: 100 }, ofAcme),
      ].flat(),
    );
    const data = await folderData(workspace, new AbortController().signal);
    const valueBy = async (by, include = {}) => (await data.query({ by, filter: { include } })).total.valueUsd;
    const [january, february] = [truth(['2023-01']), truth(['2023-02'])];
    for (const by of [[], ['partner'], ['month'], ['dataset']])
      expect(await valueBy(by)).toBe(january + february + 120);
    const covered = await valueBy([], { month: ['2023-01'], reporter: ['DE'], partner: ['BR'] });
    expect(covered).toBeGreaterThan(3);
    expect(await valueBy(['importer'])).toBe(january + february - covered + 123);
    expect(await valueBy([], { importer: ['Acme'] })).toBe(123);
    const notes = (await data.notes({}, [])).map(({ code }) => code);
    expect(notes).toContain('kindsCountOnce');
    expect(notes).not.toContain('overlappingDatasets');
  });
});

describe.skipIf(!existsSync(RECORDED))("WITS's recorded answers", () => {
  const recorded = (name) => readFileSync(join(RECORDED, `wits_${name}.json`), 'utf8');

  it("give Ukraine's tariff on tomatoes", () => {
    expect(readTariff(recorded('ukraine_070200_2023'), ['070200'], 2023)).toEqual({
      year: 2023,
      average: 10,
      min: 10,
      max: 10,
      isPartial: false,
    });
    expect(readTariff(recorded('ukraine_070200_2023'), ['0901'], 2023)).toBeUndefined();
  });

  it('are asked for year by year, and a country with none is named', async () => {
    const clock = { now: () => Date.UTC(2026, 5) };
    const { workspace, sources, simulators } = await fetcher({ recordings: join(RECORDED, '..'), clock });
    const job = tariffJob(workspace, sources.of('wits'));
    const outcome = await job.run({ codes: ['070200'], countries: ['UA', 'DE', 'FR'] }, { report() {} });
    expect(outcome).toEqual({ found: 1, unpublished: ['DE', 'FR'], failed: [] });
    expect(Object.fromEntries(await storedTariffs(workspace.db, ['070200']))).toMatchObject({
      UA: { year: 2023, average: 10 },
    });
    expect(new Set(simulators.requests.map(({ path }) => /reporter.(\d+)/.exec(path)[1]))).toEqual(
      new Set(['804', '918']),
    );
  });

  it('label each product rightly, and take no duty per kilogram for a rate of 0', () => {
    const text = recorded('usa_all_products_2017');
    const of = (code) => readTariff(text, [code], 2017);
    // The United States takes 25% on light trucks and nothing on raw coffee. Its duties on tomatoes and grapes go by weight or volume.
    expect(['870421', '090111', '070200'].map((code) => of(code).average)).toEqual([25, 0, null]);
    expect(['090111', '070200', '080610'].map((code) => of(code).isPartial)).toEqual([false, true, true]);
    expect(of('640399')).toMatchObject({ average: expect.closeTo(38 / 6, 5), min: 0, max: 10 });
  });
});
