import * as fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { pivotLayoutSchema } from '../../../contract/trade/pivot.ts';
import { GROUP_SORTS } from '../../../contract/trade/query.ts';
import { storeRecords } from '../../../server/testing/records.ts';
import { testWorkspace } from '../../../server/testing/workspace.ts';
import { runIndicator } from '../../indicators/index.ts';
import { sourcesOf } from '../../provenance/index.ts';
import { describeSelection, Engine, EVERYTHING, openReader, runPivot, runQuery } from '../index.ts';

const SEED = 20_261_231;
const VALUES = {
  flow: ['import', 'export'],
  reporter: ['CN', 'PE', 'TW'],
  partner: ['BR', 'CN', 'DE', 'Other Asia, nes', 'Rest of World', 'World'],
  hs: ['0901', '090111', '09011100', '120190', 'SITC 071.1'],
  // They tie, and their order by UTF-16 or by JavaScript's lower case is not DuckDB's.
  product: ['ｚ wide', '𠮷 rare', 'ΟΔΟΣ', 'ΟΔΟΤ', 'οδοσα', 'İz', 'iy', 'tea', 'Tea', 'Rest of chapter 09'],
  importer: ['Acme', 'acme beans', 'Bravo', '中粮', 'Zulu Holdings International'],
  exporter: ['Acme', 'Bravo', 'Nobody'],
  port: ['Callao', 'Santos'],
  unit: ['kg', 'piece'],
  description: ['Green coffee, washed', 'Green coffee, natural'],
};
const DATES = [
  '2022-02',
  '2023-Q2',
  '2022-04/2023-03',
  '2024-02-29',
  '2023-01-20',
  '2023-02',
  '2023-06-30',
  '2024-01-01',
  '2024-02',
  '2024-06-30',
  '2023',
  '2024',
];
// Few amounts make many ties. The largest need both parts of a sum.
const amount = fc.constantFrom(null, 0, -8, 4, 16, 0.5, 0.7, 6e9, -6e9, 2e12);
const record = fc
  .record({
    ...Object.fromEntries(Object.entries(VALUES).map(([field, values]) => [field, fc.constantFrom(null, ...values)])),
    flow: fc.constantFrom(...VALUES.flow),
    date: fc.constantFrom(...DATES),
    currency: fc.constantFrom(null, null, null, 'CNY', 'EUR'),
    value: amount,
    weightKg: amount,
    quantity: amount,
  })
  .map((row) => (row.currency ? row : { ...row, value: null, valueUsd: row.value }));

const FILTERED = {
  ...VALUES,
  hs: [...VALUES.hs, '09.01', '09'],
  hsExact: VALUES.hs,
  hs4: ['0901', 'SITC 071.1'],
  company: VALUES.importer,
  trader: VALUES.importer,
  origin: VALUES.partner,
  partnerGroup: ['EU'],
  year: ['2023', '2024'],
  fiscalYear: ['2023/24', '2024'],
  date: DATES,
};
const someFields = fc
  .subarray(Object.keys(FILTERED), { maxLength: 1 })
  .chain((fields) =>
    fc.record(
      Object.fromEntries(fields.map((field) => [field, fc.subarray([null, ...FILTERED[field]], { minLength: 1 })])),
    ),
  );
const rarely = (value) => fc.constantFrom(undefined, undefined, undefined, undefined, undefined, value);
const filter = fc.record({
  include: someFields,
  exclude: someFields,
  from: fc.constantFrom(undefined, '2024-01', '2024-01', '2023-02'),
  to: rarely('2024-02'),
  fiscalStart: rarely(4),
  subsidiaries: rarely('apart'),
  words: rarely({ any: 'washed acme' }),
  ranges: rarely({ weightKg: { min: 1 } }),
  outliers: rarely({ keep: 'exclude' }),
});
const query = fc.record({
  filter,
  by: fc.shuffledSubarray(
    [
      ...Object.keys(VALUES),
      'product',
      'hs2',
      'hs4',
      'date',
      'month',
      'quarter',
      'year',
      'fiscalYear',
      'trader',
      'destination',
    ],
    { maxLength: 2 },
  ),
  measures: fc.subarray(['partners', 'companies', 'label', 'priceSpread']),
  priceBasis: fc.constantFrom('kg', 't'),
  compare: fc.constantFrom(undefined, 'previousYear', 'samePeriod'),
  ranked: fc.constantFrom(undefined, true, true),
  yearsBack: rarely(2),
  sort: fc.record({
    by: fc.constantFrom(...GROUP_SORTS.filter((by) => !/price|Seen/.test(by))),
    direction: fc.constantFrom('asc', 'desc'),
  }),
  top: fc.constantFrom(undefined, 2, 5),
  page: rarely({ offset: 1, limit: 3 }),
});
/** Chance alone seldom asks for ranks of a period that has a year before it. */
const rankedQuery = query.map((asked) => ({
  ...asked,
  filter: { ...asked.filter, from: '2024-01' },
  by: asked.by.some((field) => field in VALUES) ? asked.by.filter((field) => field in VALUES) : ['partner'],
  compare: 'samePeriod',
  ranked: true,
}));
const CALLERS = [
  EVERYTHING,
  { all: false, held: [{ include: { hs: ['09'] }, from: '2023-01' }, { include: { reporter: ['PE'] } }] },
];

/** The same records, for an engine with warm markets and for one without. */
async function bothWays() {
  const workspace = await testWorkspace();
  await storeRecords(workspace, await fc.sample(record, { seed: SEED, numRuns: 150 }));
  await workspace.store.amend(async (db) => {
    const merges = [
      ['company', 'parent', 'Acme', 'acme beans'],
      ['company', 'same', 'Bravo', '中粮'],
      ['country', 'same', 'CN', 'TW'],
    ].map(([kind, relation, target, name]) => ({
      kind,
      relation,
      target,
      names: JSON.stringify([name]),
      step: 1,
      created_at: 0,
    }));
    await db.insertInto('name_merges').values(merges).execute();
    await db.insertInto('trade_placeholders').values({ name: 'Nobody' }).execute();
    await db.insertInto('trade_rates').values({ currency: 'CNY', month: '2024-01', units_per_usd: 8 }).execute();
  });
  const cold = new Engine({ tempDir: workspace.tempDir, maxThreads: 1 });
  onTestFinished(() => cold.close());
  const statements = vi.spyOn(workspace.engine, 'execute');
  const snapshot = await workspace.store.snapshot();
  return { workspace, cold, statements, snapshot };
}

it('gives what DuckDB gives, in the same order', async () => {
  const { workspace, cold, statements, snapshot } = await bothWays();
  let ranked = 0;
  const property = fc.asyncProperty(
    fc.oneof(query, query, rankedQuery),
    fc.constantFrom(...CALLERS),
    fc.nat(4),
    async (asked, held, chance) => {
      const answerOf = async (engine) => {
        const reader = await openReader(engine, snapshot, held);
        return chance === 0 ? describeSelection(reader, asked.filter) : runQuery(reader, asked);
      };
      const answer = await answerOf(workspace.engine);
      expect(answer).toEqual(await answerOf(cold));
      if (answer.rows?.some(({ change }) => change?.ranks)) ranked++;
    },
  );
  await fc.assert(property, {
    seed: SEED,
    numRuns: 400,
    endOnFailure: true,
    unbiased: true,
  });
  expect(ranked).toBeGreaterThan(10);
  expect(statements.mock.calls.filter(([, { text }]) => text.includes('AS cell_unit'))).toEqual([]);
});

const PARTIES = ['partner', 'importer', 'exporter', 'port', 'product', 'hs4', 'destination'];
const party = fc.constantFrom(...PARTIES);
const limit = fc.constantFrom(1, 3, 50);
const indicator = (name, options) =>
  fc.record({ filter, limit, ...options }).map((asked) => (reader) => runIndicator(reader, name, asked));
const analysis = fc.oneof(
  indicator('concentration', { by: party }).map((ask) => async (reader) => {
    // Its last digit depends on the order in which DuckDB's threads add.
    const { hhi, ...found } = await ask(reader);
    return { ...found, hhi: hhi?.toPrecision(14) };
  }),
  indicator('turnover', { by: party, year: fc.constantFrom(undefined, 2024) }),
  indicator('balance', { by: fc.constantFrom(...PARTIES, 'month', 'year') }),
  fc
    .record({ filter, fields: fc.shuffledSubarray([...PARTIES, 'year'], { minLength: 2, maxLength: 3 }), keep: limit })
    .map(({ fields: [across, ...down], keep, ...asked }) => (reader) => {
      const layout = pivotLayoutSchema.parse({ down, across: [across], keep });
      return runPivot(reader, { ...asked, layout, priceBasis: 'kg' });
    }),
  filter.map((own) => (reader) => sourcesOf(reader, own, true)),
);

it('gives the indicators, pivots and sources that DuckDB gives', async () => {
  const { workspace, cold, statements, snapshot } = await bothWays();
  const property = fc.asyncProperty(analysis, fc.constantFrom(...CALLERS), async (ask, held) => {
    const answerOf = async (engine) => ask(await openReader(engine, snapshot, held));
    expect(await answerOf(workspace.engine)).toEqual(await answerOf(cold));
  });
  await fc.assert(property, { seed: SEED, numRuns: 200, endOnFailure: true, unbiased: true });
  expect(statements.mock.calls.filter(([, { text }]) => /AS squares|WITH spells|AS exportsUsd/.test(text))).toEqual([]);
});

it('lets equal sums of cents tie, as DuckDB must too', async () => {
  const workspace = await testWorkspace();
  await storeRecords(workspace, [
    { partner: 'AR', date: '2024-01', valueUsd: 0.3 },
    { partner: 'BR', date: '2024-01', valueUsd: 0.1, weightKg: 1 },
    { partner: 'BR', date: '2024-01', valueUsd: 0.2 },
    ...['AR', 'BR'].map((partner) => ({ partner, date: '2023-01', valueUsd: 0.1 })),
  ]);
  const cold = new Engine({ tempDir: workspace.tempDir });
  onTestFinished(() => cold.close());
  for (const engine of [workspace.engine, cold]) {
    const { rows } = await runQuery(await openReader(engine, await workspace.store.snapshot(), EVERYTHING), {
      filter: { from: '2024-01' },
      by: ['partner'],
      compare: 'samePeriod',
      ranked: true,
      sort: { by: 'difference', direction: 'desc' },
    });
    expect(rows.map(({ keys, change }) => [...keys, change.ranks.current])).toEqual([
      ['AR', 1],
      ['BR', 1],
    ]);
  }
});

it('interpolates quartiles to the last digit as DuckDB does', async () => {
  const workspace = await testWorkspace();
  await storeRecords(
    workspace,
    Array.from({ length: 250 }, (_, at) => ({
      hs: String(1000 + (at % 57)),
      valueUsd: 1 + ((at * at) % 997),
      weightKg: 3 + at,
    })),
  );
  const cold = new Engine({ tempDir: workspace.tempDir });
  onTestFinished(() => cold.close());
  const snapshot = await workspace.store.snapshot();
  const spreadsBy = async (engine) =>
    runQuery(await openReader(engine, snapshot, EVERYTHING), { by: ['hs'], measures: ['priceSpread'] });
  expect(await spreadsBy(workspace.engine)).toEqual(await spreadsBy(cold));
});
