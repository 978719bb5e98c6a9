import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compare } from '../../../contract/trade/comparison.ts';
import { monthsBetween } from '../../../contract/trade/periods.ts';
import { pivotRequestSchema } from '../../../contract/trade/pivot.ts';
import { fiscalYearOf } from '../../../contract/trade/relative-periods.ts';
import { readerOf, storeRecords } from '../../../server/testing/records.ts';
import { testWorkspace } from '../../../server/testing/workspace.ts';
import { runPivot, runQuery, withDates } from '../index.ts';

async function holding(...imports) {
  const workspace = await testWorkspace();
  for (const records of imports) await storeRecords(workspace, records);
  return readerOf(workspace);
}

const monthly = (from, to, fields) => monthsBetween(from, to).map((date) => ({ date, valueUsd: 1, ...fields }));

describe('a relative period', () => {
  it('is counted back from the latest whole month', async () => {
    const shipments = monthsBetween('2022-01', '2025-02').map((month) => ({ date: `${month}-28`, valueUsd: 1 }));
    const reader = await holding([...shipments, { date: '2025-03-09', valueUsd: 1 }]);
    const meant = async (period, more) =>
      Object.values(await withDates(reader, { period, ...more }))
        .filter((one) => one.length === 7)
        .join();
    expect(await meant('last-month')).toBe('2025-02,2025-02');
    expect(await meant('last-3-months')).toBe('2024-12,2025-02');
    expect(await meant('last-12-months')).toBe('2024-03,2025-02');
    expect(await meant('ytd')).toBe('2025-01,2025-02');
    expect(await meant('last-year')).toBe('2024-01,2024-12');
    expect(await meant('fiscal-ytd', { fiscalStart: 4 })).toBe('2024-04,2025-02');
    expect(await meant('last-fiscal-year', { fiscalStart: 4 })).toBe('2023-04,2024-03');
    expect(await meant('last-fiscal-year', { fiscalStart: 3 })).toBe('2024-03,2025-02');
    expect(await meant('last-year', { include: { year: ['2023'] } })).toBe('2023-01,2023-12');
  });

  it("follows the selection's own data, and what a buyer holds", async () => {
    const reader = await holding(
      monthly('2024-01', '2024-09', { reporter: 'DE' }),
      monthly('2024-01', '2024-06', { reporter: 'FR' }),
    );
    const latest = async (own, include) => (await withDates(own, { period: 'last-month', include })).to;
    expect([
      await latest(reader, { reporter: ['DE'] }),
      await latest(reader, { reporter: ['FR'] }),
      await latest(reader),
    ]).toEqual(['2024-09', '2024-06', '2024-06']);
    const buyer = new reader.constructor(reader.engine, reader.snapshot, { all: false, held: [{ to: '2024-03' }] });
    expect(await latest(buyer)).toBe('2024-03');
    await expect(runQuery(reader, { filter: { period: 'ytd' } })).rejects.toThrow(/no relative period/);
  });
});

describe('fiscal years', () => {
  it('group, filter and compare by any first month, and split no longer period', async () => {
    const records = [
      ...monthly('1998-01', '2001-12'),
      { date: '2003', valueUsd: 50 },
      { date: '2004-04/2005-03', valueUsd: 70 },
    ];
    const reader = await holding(records);
    for (const fiscalStart of [1, 4, 12]) {
      const { rows } = await runQuery(reader, { filter: { fiscalStart }, by: ['fiscalYear'] });
      const expected = [...Map.groupBy(records, ({ date }) => fiscalYearOf(date, fiscalStart))];
      expect(Object.fromEntries(rows.map(({ keys, figures }) => [keys[0], figures.records]))).toEqual(
        Object.fromEntries(expected.map(([key, own]) => [key, own.length])),
      );
    }
    expect(['1999-03', '1999-04', '2003', '2004-04/2005-03'].map((period) => fiscalYearOf(period, 4))).toEqual([
      '1998/99',
      '1999/00',
      '2003',
      '2004/05',
    ]);
    const filter = { fiscalStart: 4, include: { fiscalYear: ['2000/01', '2001/02'] } };
    const { rows } = await runQuery(reader, { filter, by: ['fiscalYear'], compare: 'samePeriod' });
    expect(rows.map(({ keys, figures, change }) => [keys[0], figures.valueUsd, change.previous.valueUsd])).toEqual([
      ['2000/01', 12, 12],
      ['2001/02', 9, 9],
    ]);
  });
});

describe('the same months a year before', () => {
  it('equal plain sums, in rankings and pivots', async () => {
    const partners = ['BR', 'CO', 'HN', 'PE', 'VN', null];
    const record = fc.record({
      date: fc.constantFrom(...monthsBetween('2021-01', '2024-12')),
      partner: fc.constantFrom(...partners),
      valueUsd: fc.integer({ min: 1, max: 1e6 }),
    });
    const records = [
      ...(await fc.sample(record, { seed: 19, numRuns: 120 })),
      ...monthly('2021-01', '2024-12', { partner: 'US' }),
    ];
    const reader = await holding(records);
    for (const [from, to, top] of [
      ['01', '12', 9],
      ['03', '05', 9],
      ['07', '07', 9],
      ['02', '09', 3],
    ]) {
      const sumOf = (year, test) =>
        records
          .filter((one) => one.date >= `${year}-${from}` && one.date <= `${year}-${to}` && test(one.partner))
          .reduce((sum, one) => sum + one.valueUsd, 0);
      const [of, all] = [(year, key) => sumOf(year, (own) => own === key), (year) => sumOf(year, () => true)];
      const rankOf = (year, key) =>
        key && of(year, key)
          ? 1 + [...partners, 'US'].filter((other) => other && of(year, other) > of(year, key)).length
          : null;
      const expected = (key) => ({
        previous: of(2023, key),
        difference: of(2024, key) - of(2023, key),
        sharePoints: expect.closeTo(100 * (of(2024, key) / all(2024) - of(2023, key) / all(2023)), 9),
        contribution: expect.closeTo((100 * (of(2024, key) - of(2023, key))) / all(2023), 9),
        rank: rankOf(2024, key),
        rankMove: rankOf(2024, key) && (rankOf(2023, key) ? rankOf(2023, key) - rankOf(2024, key) : 'new'),
        yearly: of(2021, key) ? expect.closeTo((of(2024, key) / of(2021, key)) ** (1 / 3) - 1, 9) : null,
      });
      const kinds = Object.keys(expected('US'));
      const asked = { filter: { from: `2024-${from}`, to: `2024-${to}` }, compare: 'samePeriod' };
      const { rows, totalChange, othersChange } = await runQuery(reader, {
        ...asked,
        by: ['partner'],
        ranked: true,
        yearsBack: 3,
        top,
      });
      for (const { keys, change } of rows) {
        const found = kinds.map((kind) => [
          kind,
          compare(kind, change, { measure: 'valueUsd', whole: totalChange, yearsBack: 3 }),
        ]);
        expect(Object.fromEntries(found)).toEqual(expected(keys[0]));
      }
      const before = [...rows.map(({ change }) => change), othersChange].map(
        (change) => change?.previous.valueUsd ?? 0,
      );
      expect([before.reduce((sum, one) => sum + one), totalChange.previous.valueUsd]).toEqual([all(2023), all(2023)]);

      const values = kinds.map((kind) => ({ measure: 'valueUsd', as: kind === 'yearly' ? 'yearly3' : kind }));
      const pivot = await runPivot(
        reader,
        pivotRequestSchema.parse({ ...asked, layout: { down: ['partner'], values } }),
      );
      const cells = pivot.cells.filter(({ row }) => pivot.rows[row].length > 0);
      expect(cells).toHaveLength([...partners, 'US'].filter((key) => of(2024, key) + of(2023, key) > 0).length);
      for (const cell of cells)
        expect(Object.fromEntries(kinds.map((kind, at) => [kind, cell.values[at]]))).toEqual(
          expected(pivot.rows[cell.row][0]),
        );
    }
  });

  it('are no zero where the data lacks them, and give no growth where it stops early', async () => {
    const statistics = await holding(monthly('2023-03', '2024-06'));
    const changeOf = async (reader, from, to) =>
      (await runQuery(reader, { filter: { from, to }, compare: 'samePeriod' })).totalChange;
    expect(await changeOf(statistics, '2024-01', '2024-06')).toBeUndefined();
    expect((await changeOf(statistics, '2024-03', '2024-12')).previous.valueUsd).toBe(4);
    const shipments = await holding(
      ['2023-01-05', '2023-03-30', '2024-01-05', '2024-02-05', '2024-03-09'].map((date) => ({ date, valueUsd: 1 })),
    );
    const change = await changeOf(shipments, '2024-01', '2024-03');
    expect([change.previous.valueUsd, compare('change', change, { measure: 'valueUsd' })]).toEqual([2, null]);
  });
});
