import { expect, it } from 'vitest';
import { timeSteps } from '../../contract/analysis/indicators/time-steps.ts';
import { recordsIn } from '../../contract/shop/orders/index.ts';
import { growth } from '../../contract/trade/figures.ts';
import { keyLabel } from '../../contract/trade/labels.ts';
import { monthsBetween } from '../../contract/trade/periods.ts';
import { readerOf, storeRecords } from '../../server/testing/records.ts';
import { testWorkspace } from '../../server/testing/workspace.ts';
import { describeSelection, IN_ORDER_OF_TIME, runPivot, runQuery } from '../query/index.ts';
import { writeReport } from '../report/index.ts';
import { runIndicator } from './index.ts';

const series = (values, more = {}) =>
  Object.entries(values).map(([date, valueUsd]) => ({ date, valueUsd, reporter: 'IN', partner: 'US', ...more }));

async function holding(records) {
  const workspace = await testWorkspace();
  await storeRecords(workspace, records);
  return { workspace, reader: await readerOf(workspace) };
}

async function trend(reader, grain) {
  const { rows } = await runQuery(reader, { by: [grain], sort: IN_ORDER_OF_TIME, compare: 'previousYear' });
  return rows.map(({ keys, figures, change }) => [keys[0], figures.valueUsd, growth(change, 'valueUsd')]);
}

const noteCodes = async (reader, filter) => (await describeSelection(reader, filter)).notes.map(({ code }) => code);
const [FY22, FY23, FY24] = ['2022-04/2023-03', '2023-04/2024-03', '2024-04/2025-03'];

it('keeps fiscal years whole, and compares them with each other', async () => {
  const { workspace, reader } = await holding(series({ [FY22]: 100, [FY23]: 200, [FY24]: 400 }));
  for (const grain of ['month', 'year'])
    expect(await trend(reader, grain)).toEqual([
      [FY22, 100, null],
      [FY23, 200, 1],
      [FY24, 400, 1],
    ]);
  expect((await runQuery(reader, { filter: { from: '2024-04', to: '2025-03' } })).total.valueUsd).toBe(400);
  for (const filter of [{ from: '2024-01', to: '2024-12' }, { include: { year: ['2024'] } }]) {
    expect((await describeSelection(reader, filter)).notes).toEqual([
      { code: 'yearlyLeftOut', params: { records: 2 } },
    ]);
  }
  expect(await runIndicator(reader, 'cagr', {})).toMatchObject({ base: 2022, year: 2024, cagr: 1 });
  expect(await runIndicator(reader, 'change', { base: 2022, year: 2024 })).toMatchObject({
    changeUsd: 300,
    notes: [],
    current: { label: FY24 },
  });
  const layout = {
    down: ['year'],
    across: [],
    values: [{ measure: 'valueUsd', as: 'change' }],
    keep: 10,
    order: 'amount',
  };
  const pivot = await runPivot(reader, { filter: {}, priceBasis: 'kg', layout });
  expect(pivot.cells.filter(({ row }) => row === 2).map(({ values }) => values)).toEqual([[1]]);

  const bought = await readerOf(workspace, { all: false, held: [{ from: '2024-01', to: '2024-12' }] });
  expect(await describeSelection(bought, {})).toMatchObject({ total: { records: 0 }, covered: [], notes: [] });
  expect(recordsIn({ [FY24]: 1, '2024-Q2': 2, '2024': 4 }, { year: 2024, freqType: 'half', part: 1 })).toBe(2);
});

it('never compares a part of a year with a whole one', async () => {
  const { reader } = await holding(series({ 2022: 100, 2023: 150, '2024-01/2024-10': 120 }));
  expect(await trend(reader, 'year')).toEqual([
    ['2022', 100, null],
    ['2023', 150, 0.5],
    ['2024', 120, null],
  ]);
  const selection = await describeSelection(reader, {});
  expect(timeSteps(selection, 'year', []).map(({ partial }) => partial)).toEqual([false, false, true]);
  expect(await noteCodes(reader, {})).toEqual(['partYears']);
  expect(await noteCodes(reader, { to: '2023-12' })).toEqual([]);
  expect(await runIndicator(reader, 'cagr', {})).toMatchObject({ year: 2023, cagr: 0.5 });
  expect((await runIndicator(reader, 'change', {})).changeUsd).toBe(50);
  expect((await runIndicator(reader, 'change', { year: 2024 })).unavailable.code).toBe('noMonthsInCommon');
});

it('compares the quarters that both years have', async () => {
  const { reader } = await holding(
    series({ '2023-Q1': 10, '2023-Q2': 20, '2023-Q3': 30, '2023-Q4': 40, '2024-Q1': 15, '2024-Q2': 45 }),
  );
  expect(await trend(reader, 'year')).toEqual([
    ['2023', 100, null],
    ['2024', 60, 1],
  ]);
  expect((await runIndicator(reader, 'change', { year: 2024 })).changeUsd).toBe(30);
  const report = await writeReport(reader, { filter: {}, priceBasis: 'kg', language: 'en' }, { now: 0 });
  expect(report.sections[0].sentences[0]).toContain('2023-01 – 2024-06');
  expect(report.sections[0].table.rows.at(-1).cells).toEqual(['2024-Q2', 45, 1.25]);
});

it('converts at the mean rate of the months, once it has them all', async () => {
  const { workspace } = await holding(['2024-Q1', '2024-Q2'].map((date) => ({ date, value: 60, currency: 'CNY' })));
  const rates = monthsBetween('2024-01', '2024-05').map((month, index) => ({
    currency: 'CNY',
    month,
    units_per_usd: 5 + index,
  }));
  await workspace.store.amend((db) => db.insertInto('trade_rates').values(rates).execute());
  expect((await runQuery(await readerOf(workspace), {})).total).toMatchObject({
    valueUsd: 10,
    unconverted: { CNY: 60 },
  });
});

it('sets a quarter against the other side’s months only when all three are there', async () => {
  const sold = { flow: 'export', reporter: 'US', partner: 'IN' };
  const { reader } = await holding([
    ...series({ '2023-Q1': 33, '2024-Q1': 50 }),
    ...series({ '2023-01': 10, '2023-02': 10, '2023-03': 10, '2023-04': 99, '2024-01': 10 }, sold),
  ]);
  const { rows } = await runIndicator(reader, 'mirror', {});
  expect(rows).toMatchObject([{ year: 2023, months: 3, importsUsd: 33, exportsUsd: 30 }]);
  expect((await runQuery(reader, { filter: rows[0].imports })).total.valueUsd).toBe(33);
});

it('counts the rest of a total in sums, and as nobody', async () => {
  const { reader } = await holding([
    ...['US', 'CN'].flatMap((partner) => series({ 2023: 10, 2024: 10 }, { partner, hs: '8501' })),
    ...series({ 2024: 60 }, { partner: 'Rest of World', hs: '85', product: 'Rest of 85' }),
  ]);
  expect((await runQuery(reader, { measures: ['partners'] })).rows).toMatchObject([
    { partners: 2, figures: { valueUsd: 100 } },
  ]);
  expect(await runQuery(reader, { by: ['partner'], top: 1 })).toMatchObject({
    rows: [{ keys: ['Rest of World'] }],
    groupCount: 3,
    restCount: 1,
  });
  const concentration = (by) => runIndicator(reader, 'concentration', { by });
  expect(await concentration('partner')).toMatchObject({ hhi: 5000, rowCount: 2, unnamedShare: 0.6 });
  expect(await concentration('hs4')).toMatchObject({ rowCount: 1, unnamedShare: 0.6 });
  expect(await concentration('hs2')).toMatchObject({ rowCount: 1, unnamedShare: 0 });
  expect((await runIndicator(reader, 'turnover', { by: 'partner' })).counts).toMatchObject({ new: 0, kept: 2 });
  expect(['Rest of World', 'Rest of OECD'].map((key) => keyLabel('partner', key, 'zh'))).toEqual([
    '世界其他地区',
    'OECD 其他地区',
  ]);
});
