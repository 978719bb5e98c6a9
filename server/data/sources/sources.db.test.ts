import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { read as readWorkbook, utils } from '@e965/xlsx';
import { DAY } from '../../../engine/runtime/clock.ts';
import { runExport } from '../../analysis/exports/index.ts';
import { exportRequestSchema } from '../../../contract/analysis/exports/index.ts';
import { addProduct, exported, line, PATIENCE, recordsSeenBy, shopServer } from '../../testing/shop.ts';
import { movableClock, temporaryDir, testServer } from '../../testing/workspace.ts';
import { importFiles } from '../imports/index.ts';
import { COFFEE, fetcher, KEY, simulatedSources } from './testing/fetching.ts';

async function finished(client, name, input) {
  const { id } = await client.call(name, input);
  await expect.poll(async () => (await client.call('job', { id })).status, PATIENCE).toMatch(/done|failed/);
  return client.call('job', { id });
}

it('suggests a source that needs no key, and contacts none before it is told to fetch', async () => {
  const simulators = await simulatedSources();
  const keyStore = { read: async () => undefined, write: async () => false };
  const sources = { ...simulators.config, census: { ...simulators.config.census, key: undefined } };
  const { owner, workspace } = await testServer({ sources, keyStore });
  const suggested = (...reporters) => owner.call('suggestSources', { reporters, hs: ['0901'], flows: ['import'] });
  const order = async (...reporters) => (await suggested(...reporters)).map(({ selection }) => selection.source);
  expect([await order('DE'), await order('US'), await order('DE', 'JP')]).toEqual([
    ['comext', 'comtrade'],
    ['comtrade', 'census'],
    ['comtrade'],
  ]);
  for (const { selection } of await suggested('DE'))
    expect((await owner.call('planFetch', selection)).requests).toBeLessThan(10);
  const census = { ...COFFEE, source: 'census', reporters: [] };
  await expect(owner.call('startFetch', census)).rejects.toThrow('sourceNeedsKey');
  expect(simulators.requests).toEqual([]);

  await owner.call('setSourceKey', { source: 'census', secret: `wrong-${KEY}` });
  expect((await finished(owner, 'startFetch', census)).error.code).toBe('sourceKeyRefused');
  await owner.call('setSourceKey', { source: 'census', secret: KEY });
  expect(await order('US')).toEqual(['census', 'comtrade']);
  expect((await finished(owner, 'startFetch', census)).result).toMatchObject({ gaps: [], latest: '2023-03' });
  const shown = [await owner.call('sources'), await owner.call('fetchedSelections')];
  expect(shown[0].find(({ id }) => id === 'census').keyIn).toBe('session');
  for (const table of ['audit_log', 'jobs', 'trade_imports', 'trade_files', 'fetched_selections'])
    shown.push(await workspace.db.selectFrom(table).selectAll().execute());
  expect(JSON.stringify(shown)).not.toContain(KEY);
});

it('refreshes on its schedule, and a watch and a message tell of what came', async () => {
  const clock = movableClock();
  const simulators = await simulatedSources({ clock });
  const server = await testServer({ sources: simulators.config, clock });
  const from = simulators.trade.latestMonth;
  await finished(server.owner, 'startFetch', { ...COFFEE, from, to: undefined, schedule: 'weekly' });
  await server.owner.call('addWatch', { name: 'Coffee', path: '/my-database/country', events: ['priceMove'] });
  await expect(server.owner.call('setSourceKey', { source: 'census', secret: KEY })).rejects.toThrow(
    'PORTOLAN_CENSUS_KEY',
  );

  const flows = simulators.trade.flows.bind(simulators.trade);
  simulators.trade.flows = (...asked) =>
    flows(...asked).map((flow) => (asked[2] > from ? { ...flow, usd: flow.usd * 3 } : flow));
  clock.advance(32 * DAY);
  const owner = await server.as('owner');
  await expect
    .poll(async () => (await owner.call('fetchedSelections'))[0].latest, PATIENCE)
    .toBe(simulators.trade.latestMonth);
  await expect.poll(async () => (await owner.call('alerts')).rows[0]?.content.en, PATIENCE).toMatch(/^Price move: \+/);
  const told = async () =>
    (await owner.call('getMsgNotification', {})).rows.map(({ title, content }) => `${title.en}. ${content.en}`);
  await expect
    .poll(told, PATIENCE)
    .toContainEqual(
      expect.stringMatching(`^New figures: UN Comtrade DE 0901.*period is ${simulators.trade.latestMonth}`),
    );
});

it('tells once of a scheduled refresh that goes on failing', async () => {
  const clock = movableClock();
  const simulators = await simulatedSources({ clock });
  const server = await testServer({ sources: simulators.config, clock });
  await finished(server.owner, 'startFetch', { ...COFFEE, to: '2023-01', schedule: 'daily' });
  simulators.intercept = () => ({ status: 400, body: 'Closed' });
  const done = () =>
    server.workspace.db
      .selectFrom('jobs')
      .select('id')
      .where('kind', '=', 'refresh')
      .where('status', '=', 'done')
      .execute();
  for (const runs of [1, 2]) {
    clock.advance(DAY + 1);
    await expect.poll(done, PATIENCE).toHaveLength(runs);
  }
  const { rows } = await (await server.as('owner')).call('alerts');
  expect(rows.map(({ title }) => title.en)).toEqual(['A scheduled refresh failed: UN Comtrade DE 0901']);
});

it("keeps a file out of a source's dataset, where it would count twice until a refresh dropped it", async () => {
  const { fetch, refresh, by, total, workspace } = await fetcher();
  await fetch({ source: 'comexstat', reporters: [], flows: ['export'], to: '2023-01' });
  const fetched = (await total()).valueUsd;
  const path = join(temporaryDir(), 'own.csv');
  writeFileSync(
    path,
    'date,flow,reporter,partner,hs,importer,valueUsd,dataset\n2023-01-15,export,BR,DE,090111,Acme,1000,comex stat\n',
  );
  const files = [{ key: 'a', name: 'own.csv', path }];
  await importFiles(workspace, { files, settings: { options: {}, overrides: {} }, dryRun: false, userId: 1 });
  await refresh();
  expect(await by('dataset', { importer: ['Acme'] })).toEqual({ 'Comex Stat (files)': 1000 });
  expect((await total({ dataset: ['Comex Stat'] })).valueUsd).toBe(fetched);
});

it("keeps Comtrade's records from buyers and the shop until a licence is stated, though the purchase came first", async () => {
  const simulators = await simulatedSources();
  const { admin, buyer, buy, visitor } = await shopServer({ sources: simulators.config });
  await buy(buyer, [{ item: line() }]);
  const stock = async () => JSON.stringify(await visitor.call('productDetails', { productId: 1 }));
  const [bought, stocked] = [await recordsSeenBy(buyer), await stock()];
  const brazil = { ...COFFEE, reporters: ['BR'], flows: ['export'], from: '2024-05', to: '2024-05' };
  const { result } = await finished(admin, 'startFetch', brazil);
  expect(result.notes).toMatchObject([{ code: 'fetchNotForSale' }]);
  const credits = async (client) => (await client.call('selection', { filter: {} })).credits.map(({ name }) => name.en);
  expect([await recordsSeenBy(buyer), await exported(buyer), await stock(), await credits(buyer)]).toEqual([
    bought,
    bought,
    stocked,
    [],
  ]);
  await expect(addProduct(admin, 'Beans', ['090111'])).rejects.toThrow('licenceNeeded');

  await admin.call('stateLicence', { source: 'comtrade', statement: 'Fictional licence 1' });
  expect([await recordsSeenBy(buyer), await credits(buyer)]).toEqual([bought + result.records, ['UN Comtrade']]);
  expect(await stock()).not.toBe(stocked);
  await addProduct(admin, 'Beans', ['090111']);
  await admin.call('stateLicence', { source: 'comtrade', statement: null });
  expect(await recordsSeenBy(buyer)).toBe(bought);
});

it('credits the source and its terms in every format, and reads such a CSV file back', async () => {
  const { fetch, workspace } = await fetcher();
  const { records } = await fetch({ to: '2023-01' });
  const dir = temporaryDir();
  const written = async (request) => {
    const path = join(dir, `${request.kind}.${request.format}`);
    await runExport(workspace, { userId: 1, request: exportRequestSchema.parse(request), path });
    return readFileSync(path);
  };
  const credit = /Source: UN Comtrade \(https.*Copyright United Nations/;
  for (const format of ['csv', 'parquet']) expect(String(await written({ kind: 'records', format }))).toMatch(credit);
  expect(String(await written({ kind: 'table', format: 'csv', query: { by: ['partner'] } }))).toMatch(credit);
  expect(utils.sheet_to_csv(readWorkbook(await written({ kind: 'records', format: 'xlsx' })).Sheets.About)).toMatch(
    credit,
  );

  await written({ kind: 'records', format: 'csv', layout: { language: 'zh' } });
  const files = [{ key: 'a', name: 'records.csv', path: join(dir, 'records.csv') }];
  const report = await importFiles(workspace, {
    files,
    settings: { options: {}, overrides: {} },
    dryRun: true,
    userId: 1,
  });
  expect(report.files).toMatchObject([{ layout: 'Portolan', counts: { duplicates: records, imported: 0 } }]);
});
