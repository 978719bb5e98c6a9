import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { calls } from '../../../contract/calls.ts';
import { INDICATOR_NAMES } from '../../../contract/analysis/indicators/index.ts';
import { exampleInput } from '../../testing/example-input.ts';
import { storeRecords } from '../../testing/records.ts';
import { line, PATIENCE, shopServer } from '../../testing/shop.ts';
import { addMerges } from '../../../engine/names/index.ts';
import { WatchChecker } from '../alerts/checking.ts';

const SEED = 15;

/** The shop's previews and counts, and locked periods. Published forecasts are stored, and so do not change here. */
const OF_THE_SHOP = `shopOptions searchProducts trendingProducts recommendedProducts productDetails priceDetails
  productPreview lockedPeriods`.split(/\s+/);
/** These answer by chance or by the clock, end the session, or never end. */
const UNSTEADY = /^send|^sso|login$|^(captcha|beginTotp|register|migrateUserActivate|events|myTokens|myData)$/i;

const one = (...values) => fc.constantFrom(...values);
const record = (fields) =>
  fc.record({
    dataset: one('Bills', 'Customs'),
    flow: one('export'),
    reporter: one('BR'),
    hs: one('090111', '090112'),
    partner: one('US', 'DE', 'Germny'),
    exporter: one('Acme Ltd', 'Acme Ltd', 'Acme Company', 'Bravo', 'Held Parent', 'Sister'),
    importer: one('Buyer One', 'Buyer Two', null),
    port: one('Santos', 'Rio'),
    description: one('green coffee', 'roasted coffee 50% EC'),
    valueUsd: fc.integer({ min: 1, max: 4000 }),
    weightKg: one(8, 16, 64, null),
    ...fields,
  });
const HELD_DAYS = ['2023-01-30', '2023-02-10', '2023-05-30', '2024-01-30', '2024-02-12', '2024-03-09'];
const held = record({ date: one(...HELD_DAYS) });

const UNHELD_DATES = [...HELD_DAYS, '2023-03-31', '2024-03-21', '2024-03-31', '2024-02', '2024'];
const unheld = fc.oneof(
  ...[
    { hs: one('090240', '120190', null) },
    { reporter: one('VN', 'US', 'Brazill') },
    { flow: one('import') },
    { date: one('2022-12-31', '2024-04-02', '2024-09-15', '2024', '2024-H1') },
  ].map((outside) =>
    record({
      dataset: one('Bills', 'Customs', 'Unpaid'),
      date: one(...UNHELD_DATES),
      partner: one('US', 'BR', 'Atlantis'),
      exporter: one('ACME LTD.', 'ACME LTD.', 'BRAVO', 'Secret Child', 'Secret Parent', 'Secret Spelling'),
      importer: one('BUYER ONE', 'Secret Buyer'),
      port: one('SANTOS', 'Secret Port'),
      description: one('secret goods', 'green coffee'),
      ...outside,
    }),
  ),
);

const same = (target, ...names) => ({ relation: 'same', target, names });
const under = (target, ...names) => ({ relation: 'parent', target, names });
const MERGES = {
  company: [
    same('Secret Spelling', 'Acme Ltd', 'Acme Company'),
    under('Held Parent', 'Secret Child', 'Sister'),
    under('Secret Parent', 'Bravo', 'Held Parent'),
  ],
  place: [same('Secret Port', 'Rio')],
  country: [same('DE', 'Germny'), same('BR', 'Brazill')],
};

const FILTERS = [{}, { include: { hs: ['090111'], dataset: ['Bills'] }, from: '2024-02' }];
const measures = ['priceSpread', 'label', 'partners', 'companies'];
const names = ['company', 'exporter', 'importer', 'port', 'partner', 'hs', 'dataset', 'description'];
const AIMED = [
  ...FILTERS.flatMap((filter) => [
    ...['selection', 'records', 'outliers', 'products', 'keywordStat', 'marketReport'].map((name) => [
      name,
      { filter },
    ]),
    ...['exporter', 'port', 'month'].map((by) => ['query', { filter, by: [by], measures, compare: 'previousYear' }]),
    ['pivot', { filter, layout: { down: ['exporter'], across: ['year'] } }],
  ]),
  ...['', 'secret'].map((text) => ['suggest', { text, fields: names }]),
  ['query', { filter: { include: { company: ['Secret Child', 'Secret Parent', 'Secret Spelling'] } } }],
  ['query', { filter: { subsidiaries: 'apart' }, by: ['exporter', 'importer', 'partner'] }],
  ['opportunities', { type: 'supplier' }],
  ...INDICATOR_NAMES.map((name) => [`${name}Indicator`, { company: 'Acme Ltd' }]),
];
const ids = { number: 1, uuid: '00000000-0000-4000-8000-000000000000', text: 'walked' };
const EVERY_READ = Object.entries(calls)
  .filter(([name, { access, changes }]) => !access.includes(':') && !changes && !UNSTEADY.test(name))
  .map(([name, call]) => [name, exampleInput(call, ids)]);

async function exportOf(client, request) {
  const job = await client.call('startExport', { request, fileName: 'x' });
  await expect.poll(async () => (await client.call('job', job)).status, PATIENCE).toBe('done');
  return (await client.send('exportFile', job)).text();
}

/** Threads add a group's fractions in any order, which moves a double's last digits. */
const withoutSumOrder = (digits) => String(Number(Number(digits).toPrecision(10)));

/** By call and input. A record's id is its import and its place in the file, so here it goes by its rank. */
async function answersTo(client) {
  const { rows } = await client.call('records', { limit: 1000 });
  const own = rows.map(({ id }) => id).sort((a, b) => a - b);
  const table = { kind: 'table', format: 'csv', query: { by: ['exporter', 'month'], compare: 'previousYear' } };
  const answers = {
    table: await exportOf(client, table),
    records: await exportOf(client, { kind: 'records', format: 'csv' }),
  };
  for (const [name, input] of [...EVERY_READ, ...AIMED, ['recordMarks', { ids: own }]]) {
    const text = await (await client.send(name, input, {}, { redirect: 'manual' })).text();
    answers[`${name} ${name === 'recordMarks' ? '' : JSON.stringify(input)}`] = text
      .replace(/"id":(\d{10,})/g, (_, id) => `"id":${own.indexOf(Number(id))}`)
      .replace(/"madeAt":\d+/, '')
      .replace(/\d+\.\d{10,}/g, withoutSumOrder);
  }
  return answers;
}

it('gives a buyer the same answer to every call, whatever the records that they do not hold', async () => {
  const bought = await fc.sample(held, { seed: SEED, numRuns: 40 });
  const { early, late } = Object.groupBy(bought, ({ date }) => (date < '2024-02' ? 'early' : 'late'));
  const { workspace, buyer, buy } = await shopServer({ records: [...early, ...late] });
  await buy(buyer, [{ item: line({ year: 2023 }) }, { item: line({ freqType: 'quarter' }) }]);
  for (const [kind, merges] of Object.entries(MERGES)) await addMerges(workspace, kind, merges);
  const checker = new WatchChecker(workspace, {});

  /** The unheld records come in the same files as the held ones, and in files of their own. */
  async function answersAmong([before = [], among = [], amongLate = [], after = []]) {
    for (const { importId } of (await workspace.store.snapshot()).files) await workspace.store.undo(importId);
    if (before.length > 0) await storeRecords(workspace, before);
    await storeRecords(workspace, [...among, ...early]);
    const events = ['newSupplier', 'lostSupplier', 'newCustomer', 'lostCustomer', 'priceMove'];
    const watch = await buyer.call('addWatch', { name: 'All', path: '/my-database/trader', events, quietMonths: 1 });
    for (const records of [[...amongLate, ...late], after].filter(({ length }) => length > 0)) {
      await storeRecords(workspace, records);
      await checker.checkAll();
    }
    const alerts = (await buyer.call('announceAlerts')).map(({ content }) => content.en).join('\n');
    await buyer.call('removeWatch', watch);
    await buyer.call('deleteAllMsgByUserId');
    return { ...(await answersTo(buyer)), alerts };
  }
  const split = (answers) => {
    const parts = Object.groupBy(Object.entries(answers), ([asked]) => OF_THE_SHOP.includes(asked.split(' ')[0]));
    return { ofTheShop: Object.fromEntries(parts.true), own: Object.fromEntries(parts.false) };
  };

  const alone = split(await answersAmong([]));
  const seen = Object.values(alone.own).join('\n');
  for (const part of ['Acme Ltd', 'Held Parent', 'partialHeldMonth', 'Price move']) expect(seen).toContain(part);
  expect(seen).not.toMatch(/"(key|name)":"secret|(?<!"required":)\["secret[^"]*"\]/i);

  const some = fc.array(unheld, { minLength: 8, maxLength: 40, size: 'max' });
  await fc.assert(
    fc.asyncProperty(fc.tuple(some, some, some, some), async (others) => {
      const { own, ofTheShop } = split(await answersAmong(others));
      expect(own).toEqual(alone.own);
      // The unheld records are there, and show where they may.
      expect(ofTheShop).not.toEqual(alone.ofTheShop);
    }),
    { seed: SEED, numRuns: Number(process.env.PROPERTY_RUNS ?? 2), endOnFailure: true },
  );
}, 300_000);
