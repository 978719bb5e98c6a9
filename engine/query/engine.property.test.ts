import * as fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { monthsBetween, yearBefore } from '../../contract/trade/periods.ts';
import { storeRecords } from '../../server/testing/records.ts';
import { testWorkspace } from '../../server/testing/workspace.ts';
import { MIN_ROLLED_UP_RECORDS, ROLL_UPS } from '../store/roll-ups.ts';
import { describeSelection, Engine, EVERYTHING, openReader, Reader, readRecords, runQuery, suggest } from './index.ts';
import {
  count,
  distinct,
  figuresOf,
  inOrder,
  keyOf,
  LONGER_PERIODS,
  mentions,
  select,
  sum,
} from './testing/reference.ts';

const SEED = 20_240_131;
const maybe = (values) => fc.constantFrom(null, ...values);
const MONTHS = ['2023-01', '2023-02', '2023-06', '2023-12', '2024-01', '2024-06'];
const DAYS = ['2023-01-20', '2023-06-01', '2023-12-31', '2024-01-01', '2024-06-15', '2024-06-30'];
const VALUES = {
  dataset: ['Customs', 'Bills'],
  flow: ['import', 'export'],
  reporter: ['CN', 'PE'],
  partner: ['BR', 'NA', 'Other Asia, nes', 'Rest of World'],
  hs: ['0901', '090111', '09011100', '120190'],
  importer: ['Acme', `O'Brien"; --`, '中粮', 'Bravo'],
  exporter: ['Acme', '=1+1', 'Bravo'],
  manufacturer: ['Acme', '中粮'],
  port: ['Callao', 'Santos', 'Paita'],
  transport: ['sea', 'air'],
  unit: ['kg', 'piece'],
  description: ['Green coffee', 'roasted COFFEE beans', '黄大豆 bulk'],
};
// Quarters are exact in binary, so that plain sums can be compared without a tolerance.
const amount = fc.option(fc.oneof(fc.constant(0), fc.integer({ min: -400, max: 4e8 })).map((quarters) => quarters / 4));
const record = (dates, currencies) =>
  fc
    .record({
      ...Object.fromEntries(Object.entries(VALUES).map(([field, values]) => [field, maybe(values)])),
      dataset: fc.constantFrom(...VALUES.dataset),
      flow: fc.constantFrom(...VALUES.flow),
      date: fc.constantFrom(...dates),
      exporter: maybe([...VALUES.exporter, 'Nobody']),
      currency: fc.constantFrom(null, null, ...currencies),
      value: amount,
      weightKg: amount,
      quantity: amount,
    })
    .map((row) => (row.currency ? { ...row, valueUsd: null } : { ...row, value: null, valueUsd: row.value }));

const FILTERED = {
  ...VALUES,
  year: ['2023', '2024', '2023-04/2024-03'],
  quarter: ['2024-Q1', '2024-H1'],
  date: [...DAYS, '2023-Q4'],
};
/** Enough values that no record has to make a list a join. */
const FILLERS = Array.from({ length: 101 }, (_, index) => String(990_000 + index));
const someValues = (field) =>
  fc
    .tuple(fc.subarray([null, ...FILTERED[field]], { minLength: 1 }), fc.constantFrom([], [], FILLERS))
    .map((parts) => parts.flat());
const someFields = fc
  .subarray(Object.keys(FILTERED), { maxLength: 1 })
  .chain((fields) => fc.record(Object.fromEntries(fields.map((field) => [field, someValues(field)]))));
const word = fc.constantFrom('coffee', 'Green COFFEE', '大豆', 'acme beans');
const dates = { from: fc.constantFrom(...MONTHS), to: fc.constantFrom('2024-01', '2024-03', '2024-06', '2024-12') };
const product = fc.record({
  hs: fc.subarray(VALUES.hs, { minLength: 1, maxLength: 2 }),
  partner: fc.subarray(VALUES.partner, { minLength: 1 }),
});
const filter = fc.oneof(
  fc.record({ include: someFields, exclude: someFields }),
  fc.record({ include: someFields, ...dates }),
  fc.record({ include: product, ...dates }, { requiredKeys: ['include'] }),
  fc.record(dates, { requiredKeys: [] }),
  fc.record({ ranges: fc.record({ valueUsd: fc.record({ min: fc.constantFrom(0, 5e7) }) }) }),
  fc.record({ words: fc.oneof(...['all', 'any', 'none', 'phrase'].map((mode) => fc.record({ [mode]: word }))) }),
);
const DIMENSIONS = [...Object.keys(VALUES), 'hs2', 'hs4', 'date', 'month', 'quarter', 'year', 'trader', 'counterparty'];
const query = fc.record({
  filter,
  by: fc.shuffledSubarray(DIMENSIONS, { maxLength: 3 }),
  top: fc.option(fc.integer({ min: 1, max: 4 }), { nil: undefined, freq: 2 }),
});
const line = fc.record(
  {
    include: fc.record(
      {
        hs: fc.subarray(['09', ...VALUES.hs], { minLength: 1, maxLength: 2 }),
        reporter: fc.subarray(VALUES.reporter, { minLength: 1 }),
        partner: fc.subarray([...new Set([...VALUES.partner, null])], { minLength: 1, maxLength: 3 }),
        flow: fc.subarray(VALUES.flow, { minLength: 1 }),
      },
      { requiredKeys: ['flow'] },
    ),
    ...dates,
  },
  { requiredKeys: ['include'] },
);
const OTHER_LINES = FILLERS.slice(0, 24).map((code) => ({ include: { hs: [code] }, from: '2023-01', to: '2024-12' }));
const entitlement = fc.oneof(
  fc
    .tuple(fc.array(line, { minLength: 2, maxLength: 4 }), fc.array(filter, { maxLength: 1 }))
    .map(([[first, ...others], any]) => ({
      all: false,
      // Only a line with several of its kind is joined, and the first is tried.
      held: [first, ...others.flatMap((one) => [1, 2, 3, 4].map(() => ({ ...one }))), ...any, ...OTHER_LINES],
    })),
  fc.constant(EVERYTHING),
  fc.record({ all: fc.constant(false), held: fc.array(filter, { maxLength: 3 }) }),
);

/** Questions that each roll-up can answer, which chance alone would seldom ask. */
const AIMED = [
  ...['month', 'partner', 'port', 'importer', 'exporter', 'trader', 'counterparty'].map((field) => [
    { filter: {}, by: [field], top: 2 },
    EVERYTHING,
  ]),
  [{ filter: { from: '2024-01', include: { flow: ['import'] } }, by: ['importer'], top: 1 }, EVERYTHING],
  [
    { filter: { include: { partner: ['BR'] } }, by: [] },
    { all: false, held: [{ include: { partner: ['BR', 'NA'] }, to: '2024-01' }] },
  ],
  [
    { filter: {}, by: ['hs'] },
    { all: false, held: [{ include: { hs: ['090111'] }, from: '2024-01' }, { include: { hs: ['12'] } }] },
  ],
  [
    { filter: {}, by: ['year', 'quarter'] },
    {
      all: false,
      held: [
        { from: '2023-01', to: '2023-12' },
        { from: '2024-01', to: '2024-02' },
      ],
    },
  ],
  [{ filter: { include: { hs: ['09'] }, from: '2024-01' }, by: [] }, EVERYTHING],
  [
    { filter: {}, by: ['exporter'], top: 1 },
    { all: false, held: [{ include: { flow: ['export'] } }] },
  ],
  ...[
    [{ filter: { from: '2024-01' }, by: ['month'] }, 'asc'],
    [{ filter: {}, by: ['quarter'], top: 2 }, 'desc'],
    [{ filter: {}, by: ['month'], top: 3, page: { offset: 1, limit: 5 } }, 'asc'],
    [{ filter: { include: { hs: ['09'], year: ['2024'] } }, by: ['date'], top: 3 }, 'asc'],
  ].map(([series, direction]) => [{ ...series, sort: { by: 'key', direction } }, EVERYTHING]),
];

const withoutTime = ({ from, to, include, exclude, ...rest }) => {
  const timeless = ({ year, quarter, date, ...others } = {}) => others;
  return { ...rest, include: timeless(include), exclude: timeless(exclude) };
};

async function checkGroups(reader, rowsOf, { by, top, filter, sort, page }, { compare, measures }) {
  const selected = rowsOf(filter);
  const keysOf = (row) => JSON.stringify(by.map((field) => keyOf(row, field)));
  const groups = Map.groupBy(selected, keysOf);
  const result = await runQuery(reader, { filter, by, top, sort, page, compare, measures });

  expect(result.total).toEqual(figuresOf(selected));
  expect(result.groupCount).toBe(groups.size);
  const shown = result.rows.map(({ keys }) => JSON.stringify(keys));
  if (sort) {
    const periods = [...groups.keys()].sort((a, b) => inOrder(JSON.parse(a)[0], JSON.parse(b)[0]));
    expect(shown).toEqual((sort.direction === 'asc' ? periods : periods.toReversed()).slice(page?.offset, top));
  } else {
    const largest = [...groups.values()].map((own) => sum(own, 'valueUsd') ?? -Infinity).sort((a, b) => b - a);
    expect(result.rows.map(({ figures }) => figures.valueUsd ?? -Infinity)).toEqual(largest.slice(0, top));
  }
  const others = selected.filter((row) => !shown.includes(keysOf(row)));
  expect(result.others).toEqual(others.length > 0 ? figuresOf(others) : null);

  const checkChange = (change, isOwn) => {
    const during = (periods, later) => {
      const rows = rowsOf(withoutTime(filter)).filter((row) => periods.includes(keyOf(row, 'month')));
      const figures = figuresOf(rows.filter((row) => isOwn({ ...row, date: later(row.date) })));
      return Object.keys(figures.unconverted).length > 0 ? { ...figures, valueUsd: null } : figures;
    };
    expect(change.current).toEqual(during(change.periods, (date) => date));
    expect(change.previous).toEqual(
      during(change.periods.map(yearBefore), (date) => date.replace(/\d{4}/g, (year) => Number(year) + 1)),
    );
  };
  if (result.totalChange) checkChange(result.totalChange, () => true);
  const sides = { importer: 'exporter', exporter: 'importer', manufacturer: 'importer', trader: 'counterparty' };
  const side = by.map((field) => sides[field]).find(Boolean) ?? 'trader';
  for (const { keys, figures, change, partners, companies } of result.rows) {
    const own = groups.get(JSON.stringify(keys));
    expect(figures).toEqual(figuresOf(own));
    if (measures)
      expect([partners, companies]).toEqual([
        distinct(
          own.filter(({ partner }) => partner !== 'Rest of World'),
          'partner',
        ),
        distinct(own, side),
      ]);
    if (change) checkChange(change, (row) => keysOf(row) === JSON.stringify(keys));
  }
  return result.totalChange !== undefined;
}

async function checkPage(reader, rowsOf, { filter }) {
  const selected = rowsOf(filter);
  const offset = Math.floor(count(selected) * 0.8);
  const sort = [{ by: 'valueUsd', direction: 'desc' }];
  const page = await readRecords(reader, { filter, sort, locale: 'en', offset, limit: 5 });
  const values = selected.flatMap(({ valueUsd, copies }) => Array(copies).fill(valueUsd ?? -Infinity));
  expect(page.total).toBe(values.length);
  expect(page.rows.map(({ valueUsd }) => valueUsd ?? -Infinity)).toEqual(
    values.sort((a, b) => b - a).slice(offset, offset + 5),
  );
}

async function checkSelection(reader, rowsOf, { filter }) {
  const selected = rowsOf(filter);
  const { total, stated } = await describeSelection(reader, filter);
  expect(total).toEqual(figuresOf(selected));
  for (const field of DIMENSIONS) expect(stated[field], field).toBe(count(selected.filter((row) => keyOf(row, field))));
}

async function checkSuggestions(reader, rowsOf, { filter }) {
  const selected = rowsOf(filter);
  for (const [text, letter] of [
    ['', ''],
    ['V', 'v'],
  ]) {
    const found = await suggest(reader, { filter, text, fields: ['company'], limitPerField: 10 });
    const wanted = mentions(selected).filter(([name]) => name.toLowerCase().includes(letter));
    expect(found.map(({ key, records }) => [key, records]).sort()).toEqual(wanted.sort());
  }
}

const [COMPARED, MEASURED] = [{ compare: 'previousYear' }, { measures: ['partners', 'companies'] }];
const CHECKS = {
  groups: (...given) => checkGroups(...given, {}),
  growth: (...given) => checkGroups(...given, COMPARED),
  measures: (...given) => checkGroups(...given, MEASURED),
  'growth and measures': (...given) => checkGroups(...given, { ...COMPARED, ...MEASURED }),
  page: checkPage,
  selection: checkSelection,
  suggestions: checkSuggestions,
};
/** A statement takes far longer to plan than to run, so a random case makes one check, and a cheap one more often. */
const check = fc.constantFrom(...Object.keys(CHECKS), 'groups', 'groups', 'groups', 'page');
const EVERY_CHECK = ['growth and measures', 'page', 'selection', 'suggestions'];

/** Stores rows as a large import, which gets roll-ups, or as a small one. */
async function store(workspace, seed, { dates, currencies = [], isLarge = true }) {
  const rows = await fc.sample(record(dates, currencies), { seed, numRuns: 80 });
  const copies = isLarge ? Math.ceil(MIN_ROLLED_UP_RECORDS / rows.length) : 1;
  const importId = await storeRecords(
    workspace,
    rows.flatMap((row) => Array(copies).fill(row)),
  );
  await workspace.store.indexWords(workspace);
  return { importId, rows: rows.map((row) => ({ ...row, copies })) };
}

async function amend(workspace) {
  const merges = [
    ['company', 'Acme', '中粮'],
    ['place', 'Callao', 'Santos'],
    ['country', 'BR', 'Other Asia, nes'],
  ];
  const months = [...monthsBetween('2023-01', '2023-12'), '2024-06'];
  const rateOf = (month) => (month < '2024' ? 4 : 8);
  await workspace.store.amend(async (db) => {
    const rows = merges.map(([kind, target, name]) => ({
      kind,
      target,
      relation: 'same',
      names: JSON.stringify([name]),
      step: 1,
      created_at: 0,
    }));
    await db.insertInto('name_merges').values(rows).execute();
    await db.insertInto('trade_placeholders').values({ name: 'Nobody' }).execute();
    const rates = months.map((month) => ({ currency: 'CNY', month, units_per_usd: rateOf(month) }));
    await db.insertInto('trade_rates').values(rates).execute();
  });
  return {
    merged: Object.fromEntries(merges.map(([, target, name]) => [name, target])),
    placeholders: ['Nobody'],
    rates: {
      CNY: Object.fromEntries(
        ['2023', '2023-Q1', '2023-Q4', '2023-01/2023-10', ...months].map((period) => [period, rateOf(period)]),
      ),
    },
  };
}

const ANY_DATE = ['2023', '2024', ...LONGER_PERIODS, ...MONTHS, ...DAYS];
const WORLDS = {
  'shipments in dollars, split by year': async (workspace) => [
    await store(workspace, SEED, { dates: DAYS.slice(0, 3) }),
    await store(workspace, SEED + 1, { dates: DAYS.slice(3) }),
  ],
  'years, currencies, merges, placeholders, an undone import and a market file': async (workspace, world) => {
    const mixed = { dates: ANY_DATE, currencies: ['CNY', 'EUR'] };
    const kept = [await store(workspace, SEED + 2, mixed)];
    const undone = await store(workspace, SEED + 4, mixed);
    // The market file has the undone import, and lacks the last.
    await workspace.store.sortByMarket({ tempDir: workspace.tempDir, fewest: 1 });
    kept.push(await store(workspace, SEED + 3, { ...mixed, isLarge: false }));
    await workspace.store.undo(undone.importId);
    Object.assign(world, await amend(workspace));
    return kept;
  },
};

const FAST_PATHS = {
  ...Object.fromEntries(Object.keys(ROLL_UPS).map((name) => [name, new RegExp(`roll_up IN \\([^)]*'${name}'`)])),
  leaders: /THEN -1 ELSE/,
  'counted names': /once AS records/,
  'one search for a page and its count': /WITH record AS MATERIALIZED/,
  'rows by their places': /row_number IN/,
  'a series with its comparison': /INTEGER \* 16/,
  'a total with its measures': /WITH marked AS MATERIALIZED/,
  'sums by sign': /AS has_value/,
  'filled columns': /parquet_metadata/,
  'a market file': /segment_no IN/,
  'a warm market': /^SELECT id, date, (coalesce|usd)/,
  'dates after codes': /CASE WHEN hs IS NOT NULL THEN/,
  'held lines joined': /\|\| '\|'\) IN \(SELECT unnest/,
  'held codes first': /THEN true WHEN .* THEN true ELSE false END/,
};

/** A caller's names and coverage are worked out once, so each asks several questions. */
const CASES_PER_CALLER = 10;

async function checkWorld(name, { plain, warmBytes, cases }) {
  const workspace = await testWorkspace();
  const world = {};
  world.rows = (await WORLDS[name](workspace, world)).flatMap(({ rows }) => rows);
  const engine = new Engine({ tempDir: workspace.tempDir, plain, warmBytes, maxThreads: 1 });
  onTestFinished(() => engine.close());
  const execute = vi.spyOn(engine, 'execute');
  const snapshot = await workspace.store.snapshot();
  const seed = SEED + Object.keys(WORLDS).indexOf(name) + (plain ? 10 : warmBytes ? 20 : 0);
  const callers = [EVERYTHING, ...(await fc.sample(entitlement, { seed, numRuns: cases / CASES_PER_CALLER }))];
  const readers = new Map();
  let compared = 0;
  const property = fc.asyncProperty(query, fc.constantFrom(...callers), check, async (asked, held, checked) => {
    if (!readers.has(held)) readers.set(held, await openReader(engine, snapshot, held));
    if (await CHECKS[checked](readers.get(held), (filter) => select(world, held, filter), asked)) compared++;
  });
  const examples =
    plain || warmBytes ? [] : AIMED.flatMap((aimed) => EVERY_CHECK.map((checked) => [...aimed, checked]));
  await fc.assert(property, { seed, numRuns: examples.length + cases, examples, endOnFailure: true, unbiased: true });
  expect(compared).toBeGreaterThan(0);
  const statements = execute.mock.calls.map(([, statement]) => statement.text);
  return Object.keys(FAST_PATHS).filter((path) => statements.some((statement) => FAST_PATHS[path].test(statement)));
}

it.each(Object.keys(WORLDS))('agrees with plain code, by every fast path, on %s', async (name) => {
  const taken = await checkWorld(name, { plain: false, cases: 130 });
  expect(taken).toEqual(
    Object.keys(FAST_PATHS).filter((path) => !/market file|warm/.test(path) || name.includes(path)),
  );
});

it.each(Object.keys(WORLDS))('agrees with plain code, in markets that are kept warm, on %s', async (name) => {
  const taken = await checkWorld(name, { warmBytes: 1e8, cases: 100 });
  expect(taken.filter((path) => /warm|leaders|series/.test(path))).toEqual(['a warm market']);
});

it('agrees with plain code by ordinary SQL alone', async () => {
  const taken = await checkWorld(Object.keys(WORLDS)[1], { plain: true, cases: 40 });
  expect(taken.filter((path) => !/held|series/.test(path))).toEqual([]);
});

it('finds the same far pages as ordinary SQL, in any order and among records without the sort key', async () => {
  const workspace = await testWorkspace();
  for (const seed of [1, 2, 3]) await store(workspace, SEED + seed, { dates: ANY_DATE, currencies: ['EUR'] });
  const plain = new Engine({ tempDir: workspace.tempDir, plain: true });
  onTestFinished(() => plain.close());
  const snapshot = await workspace.store.snapshot();
  const term = fc.record({
    by: fc.constantFrom('date', 'valueUsd', 'priceUsdPerKg', 'importer', 'partner'),
    direction: fc.constantFrom('asc', 'desc'),
  });
  const offsets = fc.integer({ min: 0, max: 3 * MIN_ROLLED_UP_RECORDS });
  const property = fc.asyncProperty(fc.array(term, { maxLength: 2 }), offsets, async (sort, offset) => {
    const pageOf = (engine) =>
      readRecords(new Reader(engine, snapshot, EVERYTHING), { filter: {}, sort, locale: 'zh', offset, limit: 150 });
    expect(await pageOf(workspace.engine)).toEqual(await pageOf(plain));
  });
  await fc.assert(property, { seed: SEED, numRuns: 15, endOnFailure: true });
});
