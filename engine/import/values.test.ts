import { describe, expect, it } from 'vitest';
import { resolveCountry } from './index.ts';
import { imported, lines } from './testing/importing.ts';

const set = { flow: 'import', date: '2024-01' };
const column = (name, cells) => lines(`${name};quantity`, ...cells.map((cell) => `${cell};1`));
const read = async (field, cells, options = {}) =>
  (await imported(column(field, cells), { set: field === 'date' ? { flow: 'import' } : set, ...options })).records.map(
    (record) => record[field],
  );

describe('dates', () => {
  it.each([
    [['202401', '2024年1月', 'Jan-24', 'January 2024', '2024M01', '01/2024', 'enero de 2024'], '2024-01'],
    [
      [
        '31-JAN-24',
        '31/01/2024',
        '20240131',
        '45322',
        '2024年1月31日',
        'Jan 31, 2024',
        '31.01.2024 14:05',
        '31 января 2024 г.',
      ],
      '2024-01-31',
    ],
    [['1/31/2024', '01-31-24', '1/31/2024 11:59:00 PM'], '2024-01-31'],
    [['2024', '2024.0', '2024年'], '2024'],
  ])('%j', async (cells, date) => expect(await read('date', cells)).toEqual(cells.map(() => date)));

  it('asks for the order unless one date shows it', async () => {
    const cells = ['03/04/2024', '05/06/2024'];
    const { questions, total } = await imported(column('date', cells), { set: { flow: 'import' } });
    expect(questions).toMatchObject([{ kind: 'dateOrder', column: 'date', examples: cells }]);
    expect(total.records).toBe(0);
    expect(await read('date', cells, { dateOrder: 'mdy' })).toEqual(['2024-03-04', '2024-05-06']);
    expect(await read('date', [...cells, '25/06/2024'])).toEqual(['2024-04-03', '2024-06-05', '2024-06-25']);
  });

  it('reads local midnights written in UTC as their own day, and says so', async () => {
    const { records, codes } = await imported(
      column('date', ['2025-03-31T18:30:00.000Z', '2025-04-09T18:30:00.000Z']),
      { set: { flow: 'import' } },
    );
    expect(records.map(({ date }) => date)).toEqual(['2025-04-01', '2025-04-10']);
    expect(codes).toEqual(['localMidnights']);
    expect(await read('date', ['2025-03-31T18:30:00Z', '2025-03-31T23:10:00-05:00'])).toEqual([
      '2025-03-31',
      '2025-03-31',
    ]);
  });
});

describe('numbers', () => {
  it.each([
    [
      ['1,234.5', '$2,000', "1'234'567.25", '1 234.5', '12,34,567', '(40)', '1.5E3', 'USD 7'],
      [1234.5, 2000, 1_234_567.25, 1234.5, 1_234_567, -40, 1500, 7],
    ],
    [
      ['1.234', '2.500', '24.410,00', '1\u00a0234,5', '0,125 $'],
      [1234, 2500, 24_410, 1234.5, 0.125],
    ],
    [
      ['9000000000000.25', '30000000000'],
      [9_000_000_000_000.25, 30_000_000_000],
    ],
  ])('%j', async (cells, numbers) => expect(await read('valueUsd', cells)).toEqual(numbers));

  it('asks for the decimal mark unless one number shows it', async () => {
    const cells = ['1.234', '2.500'];
    expect((await imported(column('valueUsd', cells), { set })).questions).toMatchObject([
      { kind: 'decimal', column: 'valueUsd' },
    ]);
    expect(await read('valueUsd', cells, { decimal: 'point' })).toEqual([1.234, 2.5]);
    expect(await read('valueUsd', cells, { decimal: 'comma' })).toEqual([1234, 2500]);
  });

  it('takes a comma that comes with the fourth digit for a mark of thousands', async () => {
    const cells = ['604', '133', '12', '"2,166"', '"4,565"', '"1,610"', '"9,001"', '"3,300"'];
    const rows = cells.map((cell, at) => `090${at + 1},${cell}`);
    expect((await imported(lines('hs,valueUsd', ...rows), { set })).total.valueUsd).toBe(21_391);
  });

  it('leaves text empty, and counts it', async () => {
    const { records, warnings } = await imported(column('weightKg', ['See note', '12', '3 or 4', '2 t', '-', '1e30']), {
      set,
    });
    expect(records.map(({ weightKg }) => weightKg)).toEqual([null, 12, null, 2000, null, null]);
    expect(warnings).toMatchObject([{ code: 'textInNumbers', params: { column: 'weightKg', count: 3 } }]);
  });
});

describe('values and weights', () => {
  it.each([
    ['Value (1000 USD)', '12.5', { valueUsd: 12_500 }],
    ['金额（万美元）', '1.5', { valueUsd: 15_000 }],
    ['Value (EUR)', '90', { valueUsd: null, value: 90, currency: 'EUR' }],
    ['Amount', '€90', { valueUsd: null, value: 90, currency: 'EUR' }],
    ['Value INR;Value USD', '8300;100', { valueUsd: 100, value: 8300, currency: 'INR' }],
    ['value;currency', '100;usd', { valueUsd: 100 }],
    ['FOB USD;CIF USD', '90;100', { valueUsd: 100, valueBasis: 'CIF' }],
    ['Net weight (t);Gross weight (t)', '2;3', { weightKg: 2000 }],
    ['Net weight;Gross weight;valueUsd;importer', ';3;1;Acme', { weightKg: 3 }],
    ['weight;weight unit', '100;LB', { weightKg: 45.359237 }],
    ['valueUsd', '0', { valueUsd: 0 }],
  ])('%s', async (header, row, record) => {
    expect((await imported(lines(`partner;${header}`, `Peru;${row}`), { set })).records).toMatchObject([record]);
  });

  it('takes FOB for exports and CIF for imports', async () => {
    const { records } = await imported(lines('date,flow,FOB USD,CIF USD', '2024,export,90,100', '2024,import,90,100'));
    expect(records).toMatchObject([
      { valueUsd: 90, valueBasis: 'FOB' },
      { valueUsd: 100, valueBasis: 'CIF' },
    ]);
  });

  it('makes a weight only of a mass', async () => {
    const { total } = await imported(lines('quantity,unit', '10,m3', '2,t', '500,kg', '7,Stück'), { set });
    expect(total).toMatchObject({ weightKg: 2500, quantity: { m3: 10, t: 2, kg: 500, pcs: 7 } });
  });

  it("applies the user's scale and rate", async () => {
    const options = {
      set: { ...set, currency: 'CNY' },
      map: { value: 'a', weightKg: 'b' },
      scale: { value: 1000, weightKg: 1000 },
      rate: { CNY: 8 },
    };
    const { total, summary } = await imported(lines('a,b', '16,3'), options);
    expect(total).toMatchObject({ valueUsd: 2000, weightKg: 3000 });
    expect(summary).toMatchObject({ valueUsd: 2000, weightKg: 3000 });
  });
});

it('gives HS codes back their zeros, drops their dots, and keeps unknown ones', async () => {
  const { records, codes } = await imported(column('hs', ['10121', '90111', '090111', '8507.60.00', '999999']), {
    set,
  });
  expect(records.map(({ hs }) => hs)).toEqual(['010121', '090111', '090111', '85076000', '999999']);
  expect(codes).toContain('hsRepaired');
});

it('keys countries by code, and keeps what is no country', async () => {
  const cells = [
    'NA',
    'Korea, Rep. of',
    'Côte d’Ivoire',
    '美国',
    'deu',
    'Other Asia, nes',
    'Czechoslovakia',
    '842',
    'N/A',
  ];
  expect(await read('partner', cells)).toEqual([
    'NA',
    'KR',
    'CI',
    'US',
    'DE',
    'Other Asia, nes',
    'Czechoslovakia',
    '842',
    null,
  ]);
  expect(['Niger', 'Nigeria', 'Бразилия', 'Atlantis'].map((name) => resolveCountry(name))).toEqual([
    'NE',
    'NG',
    'BR',
    undefined,
  ]);
});

it('reads transport modes in many languages', async () => {
  const cells = ['Marítimo', '航空运输', 'LKW', 'Железнодорожный', 'Ocean', 'Camel'];
  expect(await read('transport', cells)).toEqual(['sea', 'air', 'road', 'rail', 'sea', 'other']);
});

it('keeps the spelling of companies, whatever it holds', async () => {
  const names = ['=1+1', '<img src=x>', `O'Brien" --`, 'To order'];
  expect(await read('importer', names)).toEqual(names);
});
