import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DEFAULT_WEIGHTS } from '../../contract/analysis/indicators/index.ts';
import { reasonFor } from '../../contract/analysis/indicators/reasons.ts';
import { monthsBetween } from '../../contract/trade/periods.ts';
import { readerOf, storeRecords } from '../../server/testing/records.ts';
import { testWorkspace } from '../../server/testing/workspace.ts';
import { runQuery } from '../query/index.ts';
import { runIndicator } from './index.ts';

const near = (value) => expect.closeTo(value, 6);
const codes = ({ notes }) => notes.map(({ code }) => code);
const bought = (date, importer, tonnes, price, more = {}) => ({
  ...{ date, importer, reporter: 'PE', hs: '380893' },
  ...{ weightKg: tonnes * 1000, valueUsd: tonnes * 1000 * price, ...more },
});

/** Each case is a dataset of its own in one workspace, which is much quicker than a workspace for each. */
async function cases(datasets) {
  const workspace = await testWorkspace();
  const records = Object.entries(datasets).flatMap(([dataset, own]) => own.map((record) => ({ dataset, ...record })));
  await storeRecords(workspace, records);
  const ask = async (dataset, name, { filter = {}, held, ...question } = {}) =>
    runIndicator(await readerOf(workspace, held && { all: false, held }), name, {
      filter: { ...filter, include: { dataset: [dataset], ...filter.include } },
      ...question,
    });
  const totalOf = async (filter) => (await runQuery(await readerOf(workspace), { filter })).total;
  return { ask, totalOf };
}

it('benchmarks a price within each month and kind of goods', async () => {
  const example = [
    bought('2024-01', 'Me', 10, 2.2),
    bought('2024-01', 'Other', 50, 2),
    bought('2024-01', null, 40, 2),
    bought('2024-02', 'Me', 30, 2.9),
    bought('2024-02', 'Other', 70, 3),
  ];
  const pack = (exporter, quantity, weightKg) => ({
    exporter,
    quantity,
    weightKg,
    unit: 'pack',
    valueUsd: 100,
    product: 'Kit',
  });
  const { ask, totalOf } = await cases({
    example,
    wider: [
      ...example,
      bought('2024-03', 'Me', 1, 11),
      bought('2024-01', 'Me', 10, 3, { hs: '380891' }),
      bought('2024-01', 'Other', 10, 9, { reporter: 'CL' }),
      bought('2024-01', 'Other', 10, 9, { flow: 'export' }),
      { ...bought('2024-01', 'Me', 1, 50), weightKg: null },
      { ...bought('2024-01', 'Other', 1, 50), weightKg: null },
    ],
    packs: [pack('Light', 20, 5), pack('Heavy', 10, 10)],
  });
  const found = await ask('example', 'benchmark', { company: 'me.' });
  expect(found).toMatchObject({
    as: 'importer',
    overpaidUsd: near(-1000),
    comparedShare: 1,
    months: [
      { month: '2024-01', overpaidUsd: near(2000) },
      { month: '2024-02', overpaidUsd: near(-3000) },
    ],
  });
  expect(found.rows[0]).toMatchObject({ month: '2024-02', goods: '380893', price: near(2.9), othersPrice: near(3) });
  expect((await ask('example', 'benchmark', { company: 'Me', priceBasis: 't' })).rows[0]).toMatchObject({
    amount: 30,
    price: near(2900),
    overpaidUsd: near(-3000),
  });

  const wider = await ask('wider', 'benchmark', { company: 'Me' });
  expect(wider).toMatchObject({ overpaidUsd: near(-1000), comparedShare: near(109 / 200) });
  expect((await totalOf(wider.rows[1].filter)).pricedValueUsd).toBeCloseTo(202_000);
  expect((await ask('wider', 'benchmark', { company: 'Me', like: 'hs4' })).overpaidUsd).toBeCloseTo(9000);
  const held = [{ from: '2024-02', to: '2024-02' }];
  expect((await ask('example', 'benchmark', { company: 'Me', held })).overpaidUsd).toBeCloseTo(-3000);
  expect(await ask('wider', 'benchmark', { company: 'Me', filter: { from: '2024-03' } })).toMatchObject({
    overpaidUsd: null,
    unavailable: { code: 'nobodyToCompareWith' },
  });

  expect(await ask('packs', 'benchmark', { company: 'Light' })).toMatchObject({
    as: 'exporter',
    overpaidUsd: near(50),
  });
  expect((await ask('packs', 'benchmark', { company: 'Light', priceBasis: 'unit:pack' })).overpaidUsd).toBeCloseTo(
    -100,
  );
  await expect(ask('example', 'benchmark', { company: 'N/A' })).rejects.toThrow('None of the selected records');
  await expect(ask('example', 'benchmark', { company: 'Me', as: 'exporter' })).rejects.toThrow('not in that role');
});

describe('the change in value', () => {
  it('splits into volume, price and an unpriced rest, over like periods', async () => {
    const example = [bought('2023-06-15', 'A', 100, 2), bought('2024-03-15', 'A', 120, 2.5)];
    const { ask } = await cases({
      example,
      unpriced: [...example, { date: '2024-04-30', valueUsd: 100_000 }],
      running: monthsBetween('2023-01', '2024-05').map((month) => bought(month, 'A', month < '2024' ? 10 : 12, 2)),
      began: [bought('2023', 'A', 1, 2), bought('2024', 'B', 5, 3)],
    });
    const years = { base: 2023, year: 2024 };
    expect(await ask('example', 'change', years)).toMatchObject({
      volumeEffectUsd: near(45_000),
      priceEffectUsd: near(55_000),
      unpricedEffectUsd: 0,
      notes: [{ code: 'unlikeYearsCompared' }],
    });
    const unpriced = await ask('unpriced', 'change', years);
    expect(unpriced).toMatchObject({ volumeEffectUsd: near(45_000), unpricedEffectUsd: 100_000, changeUsd: 200_000 });
    expect(codes(unpriced)).toContain('priceCoverageDiffers');

    const toMay = { volumeEffectUsd: near(20_000), base: { label: '2023-01 – 2023-05' } };
    expect(await ask('running', 'change', years)).toMatchObject({ ...toMay, notes: [{ code: 'sameMonthsCompared' }] });
    expect(await ask('running', 'change', { filter: { from: '2024-01' } })).toMatchObject(toMay);
    expect((await ask('running', 'change', { ...years, months: 'all' })).changeUsd).toBe(-120_000);
    expect(await ask('began', 'change', { company: 'B' })).toMatchObject({
      volumeEffectUsd: 15_000,
      priceEffectUsd: 0,
    });
    expect(await ask('example', 'change', { base: 2020, year: 2024 })).toMatchObject({
      changeUsd: null,
      unavailable: { code: 'yearNotCovered', params: { year: 2020 } },
    });
  });

  it('names the months that it leaves out within a period', async () => {
    const months = monthsBetween('2023-01', '2024-12').filter((month) => month !== '2023-06');
    const { ask } = await cases({ gap: months.map((month) => bought(month, 'A', month < '2024' ? 10 : 12, 2)) });
    const note = { code: 'monthsNotCompared', params: { months: '2023-06, 2024-06' } };
    for (const years of [{}, { base: 2023, year: 2024 }]) {
      const { changeUsd, notes } = await ask('gap', 'change', years);
      expect([changeUsd, notes.at(-1)]).toEqual([11 * 4000, note]);
    }
    expect((await ask('gap', 'turnover', { by: 'importer' })).notes).toContainEqual(note);
    expect((await ask('gap', 'change', { filter: { from: '2024-07' } })).notes).toEqual([]);
  });

  it('is the sum of its three effects, whatever the records and the basis', async () => {
    const amount = (min) =>
      fc.option(
        fc.integer({ min, max: 5_000_000 }).map((cents) => cents / 100),
        { freq: 4 },
      );
    const record = fc.record({
      date: fc.constantFrom('2023', '2024'),
      valueUsd: amount(-500_000),
      weightKg: amount(0),
      quantity: amount(0),
      unit: fc.constantFrom('pack', 'l'),
    });
    const sets = await fc.sample(fc.array(record, { maxLength: 8 }), { seed: 8, numRuns: 45 });
    const floor = ['2023', '2024'].map((date) => ({ date, valueUsd: 0 }));
    const { ask } = await cases(Object.fromEntries(sets.map((records, index) => [index, [...floor, ...records]])));
    for (const [index, records] of sets.entries()) {
      const priceBasis = ['kg', 't', 'unit:pack'][index % 3];
      const found = await ask(String(index), 'change', { base: 2023, year: 2024, priceBasis });
      const change = records.reduce((sum, { date, valueUsd }) => sum + (date === '2024' ? 1 : -1) * (valueUsd ?? 0), 0);
      expect(found.volumeEffectUsd + found.priceEffectUsd + found.unpricedEffectUsd, `set ${index}`).toBeCloseTo(
        change,
        3,
      );
    }
  });
});

it('measures concentration over the named parties', async () => {
  const sold = (exporter, valueUsd) => ({ exporter, valueUsd, importer: exporter === 'C' ? 'Y' : 'X' });
  const { ask } = await cases({
    example: [sold('A', 20), sold('a.', 30), sold('B', 30), sold('C', 20), sold(null, 15), sold('To order', 10)],
    weights: [
      { partner: 'BR', weightKg: 3 },
      { partner: 'VN', weightKg: 1 },
      { partner: 'World', weightKg: 4 },
    ],
  });
  expect(await ask('example', 'concentration', { by: 'exporter', limit: 1 })).toMatchObject({
    hhi: 3800,
    unnamedShare: 0.2,
    rowCount: 3,
    rows: [{ share: 0.5 }],
  });
  expect(await ask('example', 'concentration', { company: 'Y' })).toMatchObject({ by: 'exporter', hhi: 10_000 });
  expect(await ask('example', 'concentration', { by: 'port' })).toMatchObject({ hhi: null, unnamedShare: 1 });
  expect(await ask('weights', 'concentration')).toMatchObject({ hhi: 6250, amount: 'weightKg', unnamedShare: 0.5 });
});

it('tells who came, came back, went and stayed', async () => {
  const sales = (date, ...names) => names.map((exporter) => ({ date, exporter, importer: 'Me', valueUsd: 1 }));
  const example = [...sales('2023', 'A', 'B'), ...sales('2024', 'B', 'C', null)];
  const { ask } = await cases({
    example,
    months: [...sales('2024-01', 'A', 'B'), ...sales('2024-02', 'B', 'C')],
    longer: [
      ...example,
      ...sales('2021', 'D', 'E'),
      ...sales('2024', 'D'),
      { date: '2021', exporter: 'C', valueUsd: 1 },
    ],
  });
  const states = async (...asked) =>
    Object.fromEntries((await ask(asked[0], 'turnover', asked[1])).rows.map(({ key, state }) => [key, state]));
  const expected = { A: 'lost', B: 'kept', C: 'new' };
  expect(await states('example')).toEqual(expected);
  expect(await states('months')).toEqual(expected);
  expect(await states('longer', { company: 'Me', filter: { from: '2024-01' } })).toEqual({
    ...expected,
    D: 'returned',
  });
  expect(await states('longer', { base: 2023, year: 2024 })).toEqual({ ...expected, C: 'returned', D: 'returned' });
  expect(await states('longer', { held: [{ from: '2023-01' }] })).toEqual({ ...expected, D: 'new' });
  expect(await states('longer', { company: 'A', as: 'exporter' })).toEqual({ Me: 'lost' });
});

it('finds yearly growth and the season in whole years and months alone', async () => {
  const series = (from, to, value) =>
    monthsBetween(from, to).map((date, index) => ({ date, valueUsd: value(date, index) }));
  const { ask } = await cases({
    example: [100, 7, 121].map((valueUsd, index) => ({ date: String(2021 + index), valueUsd })),
    ragged: series('2020-07', '2024-05', (month) => ({ 2021: 100, 2023: 121 })[month.slice(0, 4)] ?? 999),
    flat: series('2023-01', '2024-12', () => 5),
    rising: series('2022-01', '2024-12', (_, index) => 100 + 10 * index),
    harvest: series('2023-01', '2024-12', (month) => (month.endsWith('-10') ? 13 : 1)),
    short: series('2023-02', '2024-12', () => 5),
    broken: series('2022-01', '2024-12', () => 5).filter(({ date }) => date !== '2024-09'),
  });
  for (const name of ['example', 'ragged'])
    expect(await ask(name, 'cagr')).toMatchObject({ base: 2021, year: 2023, cagr: near(0.1) });
  expect((await ask('ragged', 'cagr', { year: 2024 })).unavailable.code).toBe('yearNotWhole');
  expect((await ask('short', 'cagr')).unavailable.code).toBe('needsTwoWholeYears');

  const indices = async (name) => (await ask(name, 'seasonality')).rows.map(({ index }) => index);
  for (const name of ['flat', 'rising', 'broken']) expect(await indices(name), name).toEqual(Array(12).fill(near(1)));
  expect(await indices('harvest')).toEqual([...Array(9).fill(0.5), 6.5, 0.5, 0.5]);
  expect((await ask('short', 'seasonality')).unavailable).toEqual({
    code: 'seasonNeedsMonths',
    params: { months: 23 },
  });
});

it('prices the active content of descriptions with one percentage', async () => {
  const contents = {
    'glyphosate 50%': 0.5,
    '草甘膦４１％水剂': 0.41,
    'WG 75,7 %': 0.757,
    '2,4-D 72% SL': 0.72,
    'No.25% grade': 0.25,
    'A 20% + B 20%': null,
    'purity 40-45%': null,
    '含量40~45%': null,
    'strength 150%': null,
    '0% fat': null,
    technical: null,
  };
  const { ask } = await cases({
    all: Object.keys(contents).map((description) => ({ description, weightKg: 100, valueUsd: 500 })),
  });
  const { rows, coverage } = await ask('all', 'activeContent');
  expect(Object.fromEntries(rows.map(({ key, content }) => [key, content]))).toEqual(
    Object.fromEntries(Object.entries(contents).flatMap(([text, content]) => (content ? [[text, near(content)]] : []))),
  );
  expect(coverage).toBeCloseTo(5 / 11);
  const filter = { words: { all: 'glyphosate' } };
  expect((await ask('all', 'activeContent', { filter })).activePrice).toBe(10);
  expect((await ask('all', 'activeContent', { filter, priceBasis: 't' })).activePrice).toBeCloseTo(10_000);
});

it("sets imports against the partner's exports of the same goods and months", async () => {
  const imported = (date, valueUsd, more) => ({
    date,
    valueUsd,
    reporter: 'DE',
    partner: 'BR',
    hs: '09011100',
    ...more,
  });
  const exported = (date, valueUsd, more) =>
    imported(date, valueUsd, { flow: 'export', reporter: 'BR', partner: 'DE', hs: '09011110', ...more });
  const { ask, totalOf } = await cases({
    germany: [
      imported('2024-01', 110),
      imported('2024-02', 999),
      imported('2024-01', 999, { hs: '0902' }),
      imported('2023', 90),
    ],
    brazil: [
      exported('2024-01', 100),
      exported('2024-01', 7, { partner: 'US' }),
      exported('2023-03', 5),
      exported('2022', 5),
    ],
    copy: [exported('2024-01', 100)],
    yearly: [imported('2021', 18, { reporter: 'IT' })],
    monthly: monthsBetween('2021-01', '2021-12').map((month) => exported(month, 2, { partner: 'IT' })),
  });
  const found = await ask('germany', 'mirror', { filter: { include: { hs: ['09011100'] } } });
  expect(found).toMatchObject({
    gap: near(0.1),
    gapUsd: 10,
    rows: [{ importer: 'DE', exporter: 'BR', year: 2024, months: 1 }],
  });
  expect(codes(found)).toEqual(['mirrorValueBases', 'mirrorWidened']);
  expect((await totalOf(found.rows[0].imports)).valueUsd).toBe(110);
  expect((await ask('brazil', 'mirror')).gap).toBeCloseTo(0.1);
  expect(await ask('yearly', 'mirror')).toMatchObject({ gap: -0.25, rows: [{ months: 12 }] });
  expect((await ask('germany', 'mirror', { held: [{ include: { reporter: ['DE'] } }] })).unavailable.code).toBe(
    'noMirror',
  );
});

it('balances only the reporters and periods that have both flows', async () => {
  const trade = (flow, date, partner, valueUsd, reporter = 'CN') => ({ flow, date, partner, valueUsd, reporter });
  const { ask } = await cases({
    both: [
      trade('export', '2024-01', 'US', 70),
      trade('import', '2024-01', 'US', 30),
      trade('import', '2024-01', 'BR', 60),
    ],
    lone: [trade('export', '2024-01', 'US', 500, 'VN')],
    later: [trade('export', '2024-02', 'US', 500)],
  });
  const filter = { include: { dataset: ['both', 'lone', 'later'], flow: ['export'] } };
  const found = await ask('both', 'balance', { filter, by: 'partner' });
  expect(found).toMatchObject({
    balanceUsd: -20,
    rows: [
      { key: 'US', balanceUsd: 40 },
      { key: 'BR', exportsUsd: 0, balanceUsd: -60 },
    ],
  });
  expect(codes(found)).toEqual(['balanceLeavesOutReporters', 'balanceLeavesOutPeriods']);
  expect((await ask('both', 'balance', { filter: { include: { partner: ['BR'] } } })).balanceUsd).toBe(-60);
  expect(await ask('lone', 'balance')).toMatchObject({
    balanceUsd: null,
    unavailable: { code: 'balanceNeedsBothFlows' },
  });
});

it("does not take one reporter's unpublished exports for zero because another has published", async () => {
  const workspace = await testWorkspace();
  const trade = (reporter, flow, ...dates) => dates.map((date) => ({ reporter, flow, date, valueUsd: 100 }));
  await storeRecords(workspace, trade('BR', 'import', '2024-01', '2024-02', '2024-03'));
  await storeRecords(workspace, trade('BR', 'export', '2024-01', '2024-02'));
  // This file covers February for both flows, so Vietnam's exports in it are a true zero.
  await storeRecords(workspace, [
    ...trade('VN', 'import', '2024-01', '2024-02', '2024-03'),
    ...trade('VN', 'export', '2024-01', '2024-03'),
  ]);
  expect(await runIndicator(await readerOf(workspace), 'balance', { by: 'reporter' })).toMatchObject({
    balanceUsd: -100,
    rows: [
      { key: 'BR', exportsUsd: 200, importsUsd: 200 },
      { key: 'VN', exportsUsd: 100, importsUsd: 200 },
    ],
    notes: [{ code: 'balanceLeavesOutPeriods', params: { periods: 1 } }],
  });
});

it('ranks companies by weighted marks, and says why', async () => {
  const months = monthsBetween('2024-01', '2024-12');
  const { ask } = await cases({
    anonymous: [
      bought('2024-01', null, 9, 2, { exporter: 'Large' }),
      bought('2024-01', null, 1, 2, { exporter: 'Small' }),
    ],
    market: [
      ...months.map((month, index) => bought(month, `Buyer ${index % 4}`, 1, 1.8, { exporter: 'Steady' })),
      bought('2024-06', 'Buyer 0', 43.2, 2, { exporter: 'Once' }),
      bought('2024-12', 'Buyer 0', 1, 9, { hs: '0901' }),
    ],
  });
  const found = await ask('market', 'candidates');
  expect(found.rows).toMatchObject([
    {
      name: 'Steady',
      priceGap: near(-0.1),
      comparedShare: near(1 / 12),
      scores: { volume: near(0.5), price: near(0.5 + 0.25 / 12), regularity: 1, partners: 1, recency: 1 },
      score: near(10 * (1.5 + 1 + 0.5 / 12 + 2 + 1 + 2)),
    },
    {
      name: 'Once',
      rank: 2,
      scores: { volume: 1, price: near(2 / 9), regularity: near(1 / 12), partners: 0.5, recency: 0.5 },
    },
  ]);
  expect(reasonFor(found.rows[1], found, DEFAULT_WEIGHTS, 'en')).toBe(
    'For: 73.8% of the market. Against: active in 1 of 12 months, 11.1% above the market price.',
  );
  const weights = { volume: 1, price: 0, regularity: 0, partners: 0, recency: 0 };
  const only = [{ name: 'Nobody' }, { name: 'STEADY', note: 'Call' }];
  expect((await ask('market', 'candidates', { weights, only })).rows).toMatchObject([
    { name: 'Steady', rank: 2, asked: 'STEADY', note: 'Call' },
  ]);
  const unnamed = await ask('anonymous', 'candidates');
  expect(unnamed.rows.map(({ scores }) => scores.partners)).toEqual([0.5, 0.5]);
  expect(reasonFor(unnamed.rows[1], unnamed, DEFAULT_WEIGHTS, 'en')).toMatch(
    /Against: a share of 10.0% that trails the largest.$/,
  );
  const buyers = await ask('market', 'candidates', { by: 'importer' });
  expect(buyers.rows[0]).toMatchObject({ name: 'Buyer 0', partners: 2 });
  expect(buyers.rows[0].scores.price).toBeGreaterThan(0.5);
});

it('gives no growth, split or gap from weights and quantities that cover under half of the value', async () => {
  const year = (date, weighed, more) => [
    { date, valueUsd: weighed, weightKg: weighed, quantity: 2 * weighed, unit: 'piece', ...more },
    { date, valueUsd: 1000 - weighed, ...more },
  ];
  const lane = (flow, reporter, partner) => ({ flow, reporter, partner, hs: '8542' });
  const { ask } = await cases({
    weak: [...year('2022', 1), ...year('2023', 600), ...year('2024', 900)],
    mirrored: [...year('2024', 1, lane('export', 'KR', 'CN')), ...year('2024', 900, lane('import', 'CN', 'KR'))],
  });
  const rates = ({ rows }) => Object.fromEntries(rows.map(({ measure, cagr }) => [measure, cagr]));
  const sinceWeak = await ask('weak', 'cagr');
  expect(rates(sinceWeak)).toEqual({ valueUsd: 0, weightKg: null, quantity: null, records: 0, price: null });
  expect(codes(sinceWeak)).toEqual(['weightCoversLittle', 'quantityCoversLittle', 'priceCoversLittle']);
  expect(sinceWeak.notes[0].params).toEqual({ year: 2022, share: '0.1%' });
  expect(rates(await ask('weak', 'cagr', { base: 2023 }))).toMatchObject({ weightKg: 0.5, quantity: 0.5 });
  const change = await ask('weak', 'change', { base: 2022 });
  expect([change.volumeEffectUsd, change.priceEffectUsd, codes(change)]).toEqual([null, null, ['changeNotSplit']]);
  expect(await ask('mirrored', 'mirror')).toMatchObject({ gap: 0, weightGap: null });
});
