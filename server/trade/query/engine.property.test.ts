import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { readerOf, storeRecords } from '../../testing/records.ts';
import { testWorkspace } from '../../testing/workspace.ts';
import { readRecords, runQuery } from './index.ts';

const SEED = 20_240_131;
const maybe = (values) => fc.constantFrom(null, ...values);
const MONTHS = ['2023-01', '2023-02', '2023-12', '2024-01', '2024-06'];
const VALUES = {
  flow: ['import', 'export'],
  reporter: ['CN', 'PE'],
  partner: ['BR', 'NA', 'Other Asia, nes'],
  hs: ['0901', '090111', '09011100', '120190'],
  importer: ['Acme', `O'Brien"; --`, '中粮'],
  exporter: ['Acme', '=1+1'],
  port: ['Callao', 'Santos'],
  transport: ['sea', 'air'],
  unit: ['kg', 'piece'],
  description: ['Green coffee', 'roasted COFFEE beans', '黄大豆 bulk'],
};
// Quarters are exact in binary, so that plain sums can be compared without a tolerance.
const amount = fc.option(fc.oneof(fc.constant(0), fc.integer({ min: -400, max: 4e9 })).map((quarters) => quarters / 4));
const record = fc.record({
  ...Object.fromEntries(Object.entries(VALUES).map(([field, values]) => [field, maybe(values)])),
  flow: fc.constantFrom(...VALUES.flow),
  date: fc.constantFrom('2023', '2024', ...MONTHS, '2023-12-31', '2024-01-01', '2024-06-15'),
  valueUsd: amount,
  weightKg: amount,
  quantity: amount,
});

const someFields = fc
  .subarray(Object.keys(VALUES), { maxLength: 1 })
  .chain((fields) =>
    fc.record(
      Object.fromEntries(fields.map((field) => [field, fc.subarray([null, ...VALUES[field]], { minLength: 1 })])),
    ),
  );
const word = fc.constantFrom('coffee', 'Green COFFEE', '大豆', 'acme beans');
const filter = fc.oneof(
  fc.record({ include: someFields, exclude: someFields }),
  fc.record({ include: someFields, from: fc.constantFrom(...MONTHS), to: fc.constantFrom('2024-06', '2024-12') }),
  fc.record({ ranges: fc.record({ valueUsd: fc.record({ min: fc.constantFrom(0, 5e8) }) }) }),
  fc.record({ words: fc.oneof(...['all', 'any', 'none', 'phrase'].map((mode) => fc.record({ [mode]: word }))) }),
);
const DIMENSIONS = [...Object.keys(VALUES), 'hs2', 'hs4', 'month', 'quarter', 'year', 'trader'];
const query = fc.record({
  filter,
  by: fc.shuffledSubarray(DIMENSIONS, { maxLength: 3 }),
  top: fc.option(fc.integer({ min: 1, max: 4 }), { nil: undefined, freq: 2 }),
});
const entitlement = fc.oneof(
  fc.constant({ all: true }),
  fc.record({ all: fc.constant(false), held: fc.array(filter, { maxLength: 2 }) }),
);

function keyOf(row, field) {
  const isYear = row.date.length === 4;
  const derived = {
    hs2: row.hs?.slice(0, 2),
    hs4: row.hs?.slice(0, 4),
    year: row.date.slice(0, 4),
    month: row.date.slice(0, 7),
    quarter: isYear ? row.date : `${row.date.slice(0, 4)}-Q${Math.ceil(row.date.slice(5, 7) / 3)}`,
    trader: row.flow === 'import' ? row.importer : row.exporter,
  };
  return (field in derived ? derived[field] : row[field]) ?? null;
}

function passes(row, { include = {}, exclude = {}, from = '0000', to = '9999', ranges, words = {} }) {
  const matches = ([field, values]) =>
    values.some((value) => (field === 'hs' && value ? row.hs?.startsWith(value) : row[field] === value));
  const [first, last] = row.date.length === 4 ? [`${row.date}-01`, `${row.date}-12`] : [row.date, row.date];
  const has = (text) =>
    [row.description, row.importer, row.exporter].some((own) => own?.toLowerCase().includes(text.toLowerCase()));
  return (
    Object.entries(include).every(matches) &&
    !Object.entries(exclude).some(matches) &&
    first.slice(0, 7) >= from &&
    last.slice(0, 7) <= to &&
    (!ranges || (row.valueUsd !== null && row.valueUsd >= ranges.valueUsd.min)) &&
    (words.all?.split(' ').every(has) ?? true) &&
    (words.any?.split(' ').some(has) ?? true) &&
    !words.none?.split(' ').some(has) &&
    (!words.phrase || has(words.phrase))
  );
}

function sum(rows, field) {
  const known = rows.map((row) => row[field]).filter((value) => value !== null);
  return known.length > 0 ? known.reduce((a, b) => a + b) : null;
}

function figuresOf(rows) {
  const priced = rows.filter((row) => row.valueUsd > 0 && row.weightKg > 0);
  const byUnit = Map.groupBy(
    rows.filter((row) => row.quantity !== null),
    (row) => row.unit ?? 'unknown',
  );
  return {
    records: rows.length,
    valueUsd: sum(rows, 'valueUsd'),
    weightKg: sum(rows, 'weightKg'),
    price: priced.length > 0 ? sum(priced, 'valueUsd') / sum(priced, 'weightKg') : null,
    quantity: Object.fromEntries([...byUnit].map(([unit, own]) => [unit, sum(own, 'quantity')])),
  };
}

const comparable = ({ records, valueUsd, weightKg, price, quantity }) => ({
  records,
  valueUsd,
  weightKg,
  price: price?.toPrecision(11) ?? null,
  quantity,
});

async function check(workspace, rows, { by, top, filter }, held) {
  const reader = await readerOf(workspace, held);
  const selected = rows.filter((row) => passes(row, filter) && (held.all || held.held.some((own) => passes(row, own))));
  const groups = Map.groupBy(selected, (row) => JSON.stringify(by.map((field) => keyOf(row, field))));
  const result = await runQuery(reader, { filter, by, top });

  expect(comparable(result.total)).toEqual(comparable(figuresOf(selected)));
  if (by.length > 0) expect(result.rows).toHaveLength(Math.min(groups.size, top ?? Infinity));
  for (const { keys, figures } of result.rows) {
    expect(comparable(figures)).toEqual(comparable(figuresOf(groups.get(JSON.stringify(keys)) ?? [])));
  }
  const largest = [...groups.values()].map((own) => sum(own, 'valueUsd') ?? -Infinity).sort((a, b) => b - a);
  if (selected.length > 0)
    expect(result.rows.map(({ figures }) => figures.valueUsd ?? -Infinity)).toEqual(largest.slice(0, top));

  const parts = [...result.rows.map(({ figures }) => figures), result.others ?? []].flat();
  for (const field of ['records', 'valueUsd', 'weightKg'])
    expect(sum(parts, field) ?? 0).toBe(result.total[field] ?? 0);

  const page = await readRecords(reader, {
    filter,
    sort: [{ by: 'valueUsd', direction: 'desc' }],
    locale: 'en',
    offset: 2,
    limit: 5,
  });
  const values = selected.map(({ valueUsd }) => valueUsd ?? -Infinity).sort((a, b) => b - a);
  expect(page.total).toBe(selected.length);
  expect(page.rows.map(({ valueUsd }) => valueUsd ?? -Infinity)).toEqual(values.slice(2, 7));
}

it.each([0, 1, 2, 3])('agrees with plain code on generated records, queries and entitlements (%i)', async (round) => {
  const imports = await fc.sample(fc.array(record, { minLength: 20, maxLength: 90 }), {
    seed: SEED + round,
    numRuns: 2,
  });
  const workspace = await testWorkspace();
  for (const records of imports) await storeRecords(workspace, records);
  const property = fc.asyncProperty(query, entitlement, (asked, held) => check(workspace, imports.flat(), asked, held));
  await fc.assert(property, { seed: SEED + round, numRuns: 60, endOnFailure: true });
});
