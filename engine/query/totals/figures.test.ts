import { describe, expect, it } from 'vitest';
import { growth } from '../../../contract/trade/figures.ts';
import { monthsBetween } from '../../../contract/trade/periods.ts';
import { priceOfRecord } from '../../../contract/trade/record.ts';
import { readerOf, storeRecords, totalOf } from '../../../server/testing/records.ts';
import { COLD, testWorkspace } from '../../../server/testing/workspace.ts';
import { describeSelection, notesOn, readRecords, runQuery, suggest } from '../index.ts';

async function holding(...imports) {
  const workspace = await testWorkspace();
  for (const records of imports) await storeRecords(workspace, records);
  const query = async (input) => runQuery(await readerOf(workspace), input);
  const selection = async (filter = {}) => describeSelection(await readerOf(workspace), filter);
  return {
    workspace,
    query,
    selection,
    valuesBy: async (field, filter) =>
      (await query({ by: [field], filter })).rows.map(({ keys, figures }) => [keys[0], figures.valueUsd]),
    noteCodes: async (filter) => (await selection(filter)).notes.map(({ code }) => code),
  };
}

const monthly = (from, to, fields) => monthsBetween(from, to).map((date) => ({ date, ...fields }));

describe('price', () => {
  it('is value over weight of the records that have both', async () => {
    const { workspace } = await holding([
      { weightKg: 100, valueUsd: 1000 },
      { weightKg: 900, valueUsd: 4500 },
      { valueUsd: 2000 },
      { weightKg: 50, valueUsd: 0 },
    ]);
    const total = await totalOf(workspace);
    expect(total).toMatchObject({ price: 5.5, valueUsd: 7500, weightKg: 1050 });
    expect(total.priceCoverage).toBeCloseTo(0.7333, 4);
    expect((await totalOf(workspace, { priceBasis: 't' })).price).toBe(5500);
  });

  it('ranks by the chosen basis', async () => {
    const { query } = await holding([
      { exporter: 'Small packs', valueUsd: 100, weightKg: 10, quantity: 100, unit: 'pack' },
      { exporter: 'Large packs', valueUsd: 100, weightKg: 50, quantity: 10, unit: 'pack' },
    ]);
    const cheapest = async (priceBasis) =>
      (await query({ by: ['exporter'], priceBasis, sort: { by: 'price', direction: 'asc' } })).rows[0].keys[0];
    expect([await cheapest('kg'), await cheapest('unit:pack')]).toEqual(['Large packs', 'Small packs']);
  });
});

it('sorts records by their price in the chosen units', async () => {
  const { workspace } = await holding([
    { reference: 'A', valueUsd: 10, value: 90, currency: 'CNY', weightKg: 1, quantity: 10, unit: 'pack' },
    { reference: 'B', valueUsd: 20, value: 70, currency: 'CNY', weightKg: 1, quantity: 40, unit: 'pack' },
    { reference: 'C', valueUsd: 30, weightKg: 1, quantity: 1, unit: 'box' },
  ]);
  const dearest = async (units) => {
    const page = { filter: {}, sort: [{ by: 'priceUsdPerKg', direction: 'desc' }], locale: 'en', offset: 0, limit: 5 };
    const { rows } = await readRecords(await readerOf(workspace), { ...page, ...units });
    return rows.map((row) => `${row.reference} ${priceOfRecord(row, units)}`);
  };
  expect(await dearest({ priceBasis: 'kg' })).toEqual(['C 30', 'B 20', 'A 10']);
  expect(await dearest({ priceBasis: 'unit:pack' })).toEqual(['A 1', 'B 0.5', 'C null']);
  expect(await dearest({ priceBasis: 't', currency: 'CNY' })).toEqual(['A 90000', 'B 70000']);
});

describe('sums', () => {
  it('keep units apart, and tell unknown from zero', async () => {
    const { workspace } = await holding([
      { quantity: 3, unit: 'l', weightKg: 0 },
      { quantity: 4, unit: 'piece' },
      { quantity: 5, unit: 'l' },
    ]);
    expect(await totalOf(workspace)).toMatchObject({ quantity: { l: 8, piece: 4 }, valueUsd: null, weightKg: 0 });
  });

  it('are exact for cents beside trillions', async () => {
    const cents = Array.from({ length: 30 }, () => ({ valueUsd: '0.1' }));
    const { workspace } = await holding(cents, [{ valueUsd: '9000000000000.25' }]);
    expect((await totalOf(workspace)).valueUsd).toBe(9_000_000_000_003.25);
  });

  it('rank by weight where there are no values', async () => {
    const { query } = await holding([
      { partner: 'BR', weightKg: 1 },
      { partner: 'US', weightKg: 9 },
    ]);
    expect((await query({ by: ['partner'] })).rows.map(({ keys }) => keys[0])).toEqual(['US', 'BR']);
  });
});

describe('a local currency', () => {
  const addRate = (workspace, month, rate) =>
    workspace.store.amend((db) =>
      db.insertInto('trade_rates').values({ currency: 'CNY', month, units_per_usd: rate }).execute(),
    );

  it("is named as left out until its month's rate arrives", async () => {
    const { workspace, noteCodes } = await holding([
      { date: '2024-01-15', value: 700, currency: 'CNY' },
      { date: '2024-02', value: 800, currency: 'CNY' },
      { date: '2024-02', value: 5000, currency: 'CNY', valueUsd: 1 },
    ]);
    expect(await totalOf(workspace)).toMatchObject({ valueUsd: 1, unconverted: { CNY: 1500 } });
    expect(await noteCodes()).toContain('unconvertedLeftOut');
    expect((await totalOf(workspace, { currency: 'CNY' })).valueUsd).toBe(6500);
    await addRate(workspace, '2024-01', 7);
    expect(await totalOf(workspace)).toMatchObject({ valueUsd: 101, unconverted: { CNY: 800 } });
    await addRate(workspace, '2024-02', 8);
    expect((await totalOf(workspace)).valueUsd).toBe(201);
    expect(await noteCodes()).not.toContain('unconvertedLeftOut');
  });
});

describe('an HS code', () => {
  it("is named by its product or a description that all share, never by one shipment's", async () => {
    const shipment = { date: '2024-01-15', valueUsd: 1 };
    const { query } = await holding([
      ...['RYX-02 rack', 'RYX-02 rack', 'Bowl'].map((description) => ({ ...shipment, hs: '7323', description })),
      { ...shipment, hs: '7324', description: 'KD-7 sink' },
      ...['Soybeans', 'Soybeans'].map((description) => ({ ...shipment, hs: '1201', description })),
      { date: '2024', hs: '2523', description: 'Cement', valueUsd: 1 },
      { ...shipment, hs: '0901', product: 'Coffee', description: 'Lot 7' },
      ...['Pears', 'Pears', 'Apples'].map((product) => ({ ...shipment, hs: '0808', product })),
    ]);
    const { rows } = await query({ by: ['hs4'], measures: ['label'] });
    expect(Object.fromEntries(rows.map(({ keys, label }) => [keys[0], label]))).toEqual({
      7323: null,
      7324: null,
      1201: 'Soybeans',
      2523: 'Cement',
      '0901': 'Coffee',
      '0808': 'Pears, …',
    });
  });
});

describe('companies', () => {
  it('called "Various" are not stated, unlike one whose name only starts so', async () => {
    const names = ['Various', 'VARIOUS SUPPLIERS', 'Various Metals Ltd'];
    const { valuesBy } = await holding(names.map((exporter) => ({ exporter, valueUsd: 1 })));
    expect(await valuesBy('exporter')).toEqual([
      [null, 2],
      ['Various Metals Ltd', 1],
    ]);
  });

  it('group under their most frequent spelling, and placeholders as not stated', async () => {
    const names = ['ACME CO., LTD.', 'Acme Co Ltd', 'Acme Co Ltd', 'To Order', 'N/A', null, 'Same as consignee 7'];
    const { workspace, valuesBy } = await holding(names.map((importer) => ({ importer, valueUsd: 1 })));
    expect(Object.fromEntries(await valuesBy('importer'))).toEqual({
      'Acme Co Ltd': 3,
      null: 3,
      'Same as consignee 7': 1,
    });
    await workspace.store.amend((db) =>
      db.insertInto('trade_placeholders').values({ name: 'same as consignee 7' }).execute(),
    );
    expect(await valuesBy('importer')).toEqual([
      [null, 4],
      ['Acme Co Ltd', 3],
    ]);
  });

  it('are the trader on the side of the reporter', async () => {
    const { valuesBy } = await holding([
      { flow: 'import', importer: 'Home', exporter: 'Abroad', valueUsd: 2 },
      { flow: 'export', importer: 'Abroad', exporter: 'Home', valueUsd: 3 },
    ]);
    expect([await valuesBy('trader'), await valuesBy('counterparty')]).toEqual([[['Home', 5]], [['Abroad', 5]]]);
  });

  it.each(['=1+1', '<img src=x>', `O'Brien"; --`, '100%_\\ $1 ?', '中粮集团'])('stay text as %s', async (name) => {
    const { workspace, valuesBy } = await holding([
      { importer: name, valueUsd: 2 },
      { importer: 'Other', valueUsd: 1 },
    ]);
    expect(await valuesBy('importer', { include: { company: [name] } })).toEqual([[name, 2]]);
    expect(await valuesBy('importer', { words: { phrase: name } })).toEqual([[name, 2]]);
    const typed = { filter: {}, text: name, fields: ['importer'], limitPerField: 5 };
    expect((await suggest(await readerOf(workspace), typed)).map(({ key }) => key)).toEqual([name]);
    const page = { filter: { exclude: { importer: ['other'] } }, sort: [], locale: 'en', offset: 0, limit: 5 };
    expect((await readRecords(await readerOf(workspace), page)).rows).toMatchObject([{ importer: name }]);
  });
});

describe('yearly records', () => {
  it('have their own row, and count only in a range that holds the whole year', async () => {
    const { valuesBy, noteCodes } = await holding([
      { date: '2023', valueUsd: 120 },
      { date: '2024-03', valueUsd: 7 },
    ]);
    expect(await valuesBy('quarter')).toEqual([
      ['2023', 120],
      ['2024-Q1', 7],
    ]);
    expect(await valuesBy('year', { from: '2023-01', to: '2023-12' })).toEqual([['2023', 120]]);
    expect(await valuesBy('year', { from: '2023-02' })).toEqual([['2024', 7]]);
    expect(await noteCodes({ from: '2023-02' })).toContain('yearlyLeftOut');
  });
});

describe('growth', () => {
  it('compares January to May with January to May', async () => {
    const { query } = await holding([
      ...monthly('2023-01', '2023-12', { partner: 'BR', valueUsd: 100 }),
      ...monthly('2024-01', '2024-05', { partner: 'BR', valueUsd: 110 }),
    ]);
    const { rows } = await query({ by: ['year'], compare: 'previousYear', sort: { by: 'key', direction: 'asc' } });
    expect(rows[0].change).toBeUndefined();
    expect(rows[1].change.periods).toEqual(monthsBetween('2024-01', '2024-05'));
    expect(growth(rows[1].change, 'valueUsd')).toBeCloseTo(0.1, 12);
  });

  it('is "new" from a base of zero', async () => {
    const { query } = await holding([
      { date: '2023-01', partner: 'BR', valueUsd: 100 },
      { date: '2024-01', partner: 'US', valueUsd: 50 },
    ]);
    const { rows } = await query({ by: ['partner'], compare: 'previousYear' });
    expect(rows.map(({ keys, change }) => [keys[0], growth(change, 'valueUsd')])).toEqual([
      ['BR', -1],
      ['US', 'new'],
    ]);
  });

  it.each(['valueUsd', 'value'])('needs weights and quantities for half of the %s in both years', async (money) => {
    const sale = (date, partner, value, amount) => ({
      ...{ date, partner, currency: 'CNY', [money]: value },
      ...{ weightKg: amount, quantity: amount, unit: 'piece' },
    });
    const { query } = await holding([
      ...[sale('2023-01', 'BR', 49, 1), sale('2023-01', 'BR', 51, null), sale('2024-01', 'BR', 100, 500)],
      ...[sale('2023-01', 'PE', 50, 10), sale('2023-01', 'PE', 50, 0), sale('2024-01', 'PE', 100, 20)],
      ...[sale('2023-01', 'US', 100, 0), sale('2024-01', 'US', 100, 7)],
    ]);
    const { rows } = await query({ by: ['partner'], compare: 'previousYear', sort: { by: 'key', direction: 'asc' } });
    for (const measure of ['weightKg', 'quantity'])
      expect(rows.map(({ change }) => growth(change, measure))).toEqual([null, 1, null]);
    expect(rows[0].change.previous).toMatchObject({ weightCoverage: 0.49, quantityCoverage: 0.49 });
  });

  it('names the datasets that it leaves out', async () => {
    const { query, selection, noteCodes } = await holding(
      [
        { dataset: 'Coffee', date: '2023-01', valueUsd: 100 },
        { dataset: 'Coffee', date: '2024-01', valueUsd: 110 },
      ],
      [{ dataset: 'Tea', date: '2024-06', valueUsd: 5000 }],
    );
    expect(growth((await query({ compare: 'previousYear' })).totalChange, 'valueUsd')).toBeCloseTo(0.1, 12);
    expect((await selection()).notes).toEqual([
      { code: 'growthLeavesOutDatasets', params: { periods: '2024-01', datasets: 'Tea' } },
    ]);
    expect(await noteCodes({ include: { dataset: ['Coffee'] } })).toEqual([]);
    expect(await noteCodes({ to: '2024-03' })).toEqual([]);
  });

  it('never takes a missing exchange rate for a fall in value', async () => {
    const trade = { value: 700, currency: 'CNY', weightKg: 10 };
    const { workspace, query } = await holding(monthly('2023-01', '2024-12', trade));
    const addRates = (from, to) =>
      workspace.store.amend((db) =>
        db
          .insertInto('trade_rates')
          .values(monthsBetween(from, to).map((month) => ({ currency: 'CNY', month, units_per_usd: 7 })))
          .execute(),
      );
    const growthOf = async (measure) => growth((await query({ compare: 'previousYear' })).totalChange, measure);
    await addRates('2023-01', '2024-06');
    expect([await growthOf('valueUsd'), await growthOf('weightKg')]).toEqual([null, 0]);
    await addRates('2024-07', '2024-12');
    expect(await growthOf('valueUsd')).toBe(0);
  });

  it('leaves out a last month that stops early', async () => {
    const days = ['2023-01-31', '2023-02-28', '2024-01-31', '2024-02-09'];
    const { workspace, query, selection, noteCodes } = await holding(days.map((date) => ({ date, valueUsd: 10 })));
    expect((await selection()).partial).toEqual(['2024-02']);
    expect(await noteCodes()).toContain('partialMonth');
    expect(await notesOn(await readerOf(workspace), {}, await totalOf(workspace))).toEqual([
      { code: 'partialMonth', params: { month: '2024-02', date: '2024-02-09' } },
    ]);
    expect((await query({ compare: 'previousYear' })).totalChange.periods).toEqual(['2024-01']);
  });

  it('has one note for data that stops on different days', async () => {
    const { selection } = await holding(
      [{ dataset: 'Coffee', date: '2024-02-09', valueUsd: 1 }],
      [{ dataset: 'Tea', date: '2024-03-12', valueUsd: 1 }],
    );
    const stops = '"Coffee" 2024-02-09; "Tea" 2024-03-12';
    expect((await selection()).notes).toEqual([
      { code: 'partialMonths', params: { months: '2024-02, 2024-03', stops } },
    ]);
  });
});

describe('purchases', () => {
  const bought = (hs, year) => ({ include: { hs: [hs] }, from: `${year}-01`, to: `${year}-12` });
  const coffee = { include: { hs: ['0901'] } };

  async function buyerOf(...held) {
    const { workspace } = await holding([
      { hs: '0901', date: '2023-03', valueUsd: 100 },
      { hs: '0901', date: '2024-03', valueUsd: 120 },
      { hs: '0902', date: '2023-03', valueUsd: 7 },
      { hs: '0902', date: '2024-03', valueUsd: 9 },
    ]);
    return readerOf(workspace, { all: false, held });
  }

  it('of one year after another give growth, whatever else was bought', async () => {
    const reader = await buyerOf(bought('0901', 2023), bought('0901', 2024), bought('0902', 2024));
    const changeOf = async (filter) => (await runQuery(reader, { filter, compare: 'previousYear' })).totalChange;
    expect(growth(await changeOf(coffee), 'valueUsd')).toBeCloseTo(0.2, 12);
    expect(await changeOf({})).toBeUndefined();
  });

  it('of a part of a year say that records of longer periods are left out', async () => {
    const reader = await buyerOf(bought('0901', 2023), { ...bought('0901', 2024), to: '2024-03' });
    const notesFor = async (filter) => (await describeSelection(reader, filter)).notes;
    expect(await notesFor(coffee)).toEqual([{ code: 'partYearsHeld', params: { years: '2024' } }]);
    expect(await notesFor({ to: '2023-12' })).toEqual([]);
  });

  it('of other goods do not turn a year that was not bought into a zero', async () => {
    const reader = await buyerOf(bought('0901', 2023), bought('0902', 2024));
    expect((await describeSelection(reader, coffee)).covered).toEqual(['2023-03']);
  });
});

describe('a selection', () => {
  it('tells a month without trade from one that is not published', async () => {
    const { selection } = await holding([
      { date: '2024-01', partner: 'BR', valueUsd: 1 },
      { date: '2024-02', partner: 'US', valueUsd: 1 },
      { date: '2024-04', partner: 'BR', valueUsd: 1 },
    ]);
    expect((await selection({ include: { partner: ['BR'] } })).covered).toEqual(['2024-01', '2024-02', '2024-04']);
  });

  it('says when it mixes flows, value bases or both sides of a trade', async () => {
    const { noteCodes } = await holding([
      { flow: 'import', reporter: 'CN', partner: 'BR', hs: '1201', valueBasis: 'CIF', valueUsd: 110 },
      { flow: 'export', reporter: 'BR', partner: 'CN', hs: '1201', valueBasis: 'FOB', valueUsd: 100 },
    ]);
    expect((await noteCodes()).sort()).toEqual(['bothSidesOfTrade', 'mixedFlows', 'mixedValueBasis']);
    expect(await noteCodes({ include: { flow: ['import'] } })).toEqual([]);
  });

  it('says when two datasets cover the same trade', async () => {
    const trade = { reporter: 'CN', partner: 'BR', hs: '1201', valueUsd: 1 };
    const { noteCodes } = await holding([{ ...trade, dataset: 'A' }], [{ ...trade, dataset: 'B' }]);
    expect(await noteCodes()).toEqual(['overlappingDatasets']);
  });
});

it('gives the measures of the leading fiscal years', async () => {
  const workspace = await testWorkspace(COLD);
  await storeRecords(workspace, [
    { date: '2023-02', partner: 'BR', valueUsd: 1 },
    { date: '2024-02', partner: 'DE', valueUsd: 2 },
  ]);
  const asked = { filter: { fiscalStart: 4 }, by: ['fiscalYear'], measures: ['partners'], top: 1 };
  expect((await runQuery(await readerOf(workspace), asked)).rows).toMatchObject([{ keys: ['2023/24'], partners: 1 }]);
});
