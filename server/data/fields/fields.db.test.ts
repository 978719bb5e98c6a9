import { expect, it } from 'vitest';
import { importSettingsSchema } from '../../../contract/data/imports/index.ts';
import { lines, writeFiles } from '../../../engine/import/testing/importing.ts';
import { line, PATIENCE, shopServer } from '../../testing/shop.ts';
import { importFiles } from '../imports/index.ts';
import { WatchChecker } from '../../analysis/alerts/checking.ts';
import { storeRecords } from '../../testing/records.ts';

const FILE = lines(
  'Date,Flow,Reporter,HS code,Exporter,Description,Value USD,Freight USD,Broker',
  '2024-03-05,Export,Brazil,090111,Alpha,Green coffee 60 bags,1000,50,Secret Broker',
  '2022-03-05,Export,Brazil,090111,Beta,Green coffee 7 bags,2000,70,Unpaid Broker',
  '2024-03-05,Export,Brazil,090240,Gamma,Tea 9 bags,4000,90,Trial Broker',
);
const formula = (text) => ({ kind: 'formula', formula: text });
const BAGS = formula('NUMBER(REGEXEXTRACT([description], "(\\d+) bags"))');

async function platform(file = FILE) {
  const server = await shopServer();
  const files = [{ key: 'a', name: 'a.csv', path: writeFiles(file)[0] }];
  await importFiles(server.workspace, { files, settings: importSettingsSchema.parse({}), userId: null, dryRun: false });
  await server.buy(server.buyer);
  return server;
}

async function exportOf(client, request) {
  const job = await client.call('startExport', { request, fileName: 'x' });
  await expect.poll(async () => (await client.call('job', job)).status, PATIENCE).toMatch(/done|failed/);
  return (await client.send('exportFile', job)).text();
}

it("computes a buyer's own fields over held records, and gives them only the columns that the vendor shares", async () => {
  const { admin, buyer } = await platform();
  const figure = async (name) => (await buyer.call('query', { measures: [name] })).total.measures[name].value;
  await buyer.call('saveField', { name: 'bags', definition: BAGS });
  expect([await figure('[bags]'), await figure('[freight]')]).toEqual([60, null]);
  await expect(admin.call('query', { by: ['[bags]'] })).rejects.toThrow(/unknownField/);
  await expect(buyer.call('query', { by: ['[Broker]'] })).rejects.toThrow(/unknownField/);
  await expect(buyer.call('previewField', { definition: formula('[Broker]') })).rejects.toThrow(/formulaUnknownField/);
  await expect(buyer.call('shareColumn', { name: 'Broker', shared: true })).rejects.toThrow(/forbidden/);
  expect((await buyer.call('fields')).filter(({ kind }) => kind === 'column')).toEqual([]);
  expect(await exportOf(buyer, { kind: 'records', format: 'csv', template: 'full' })).not.toMatch(/Broker|Freight/);

  for (const name of ['Broker', 'Freight USD']) await admin.call('shareColumn', { name, shared: true });
  await buyer.call('saveField', { name: 'agent', definition: formula('UPPER([Broker])') });
  const preview = await buyer.call('previewField', { definition: formula('[Broker]') });
  expect([preview.values.map(({ keys }) => keys[0]), preview.missed.records]).toEqual([['Secret Broker'], 3]);
  expect(await figure('[landedCost]')).toBe(1050);
  const csv = await exportOf(buyer, {
    kind: 'records',
    format: 'csv',
    template: 'full',
    filter: { include: { '[bags]': ['60', '7'] } },
  });
  expect(
    csv
      .trim()
      .split('\r\n')
      .map((row) => row.split(',').slice(-6).join()),
  ).toEqual([
    '"Freight (USD)","Landed cost (USD)","Freight USD","Broker","bags","agent"',
    '50,1050,50,"Secret Broker",60,"SECRET BROKER"',
  ]);

  await admin.call('shareColumn', { name: 'Broker', shared: false });
  await expect(buyer.call('query', { by: ['[agent]'] })).rejects.toThrow(/fieldAtFault/);
});

it('gives a buyer no landed cost that lacks a charge which is not shared', async () => {
  const file = lines(
    'Date,Flow,Reporter,HS code,Exporter,Value USD,Freight USD,Duty USD',
    '2024-03-05,Export,Brazil,090111,Alpha,1000,50,200',
  );
  const { admin, buyer } = await platform(file);
  const landedWith = async (name) => {
    await admin.call('shareColumn', { name, shared: true });
    return (await buyer.call('query', { measures: ['[landedCost]'] })).total.measures['[landedCost]'].value;
  };
  expect([await landedWith('Freight USD'), await landedWith('Duty USD')]).toEqual([null, 1250]);
});

it('watches a selection by an own field, and says so when it no longer can', async () => {
  const { workspace, admin } = await platform();
  await admin.call('saveField', { name: 'bags', definition: BAGS });
  const filter = { ranges: { '[bags]': { min: 8 } } };
  await admin.call('addWatch', { name: 'Large', path: '/my-database/trader', filter, events: ['newSupplier'] });
  const checker = new WatchChecker(workspace, {});
  const messagesAfter = async (date) => {
    const lot = (exporter, bags) => ({
      date,
      dataset: 'a',
      flow: 'export',
      reporter: 'BR',
      hs: '090111',
      exporter,
      description: `${bags} bags`,
      valueUsd: 1,
    });
    await storeRecords(workspace, [lot('Big Newcomer', 80), lot('Small Newcomer', 2)]);
    await checker.checkAll();
    return (
      await workspace.db.selectFrom('messages').selectAll().where('title_en', 'like', '%Large').orderBy('id').execute()
    ).map(({ title_en, content_en }) => `${title_en}: ${content_en}`);
  };
  expect(await messagesAfter('2024-04-05')).toEqual([
    expect.stringMatching(/^Alert: Large: .*Big Newcomer, first seen [\d-]+$/),
  ]);
  await admin.call('removeField', { name: 'bags', force: true });
  await checker.checkAll();
  expect((await messagesAfter('2024-05-05')).slice(1)).toEqual([
    expect.stringMatching(/^Not checked: Large: There is no field "bags"/),
  ]);
});

it("works no field out over a trial's records", async () => {
  const { admin, buyer } = await platform();
  const { orderNo } = await buyer.call('applyForTrial', { item: line({ productId: 2 }), fieldOfWork: 'Tea' });
  const [trial] = (await admin.call('trialList', { keyword: orderNo })).rows;
  await admin.call('trialApprove', trial);
  expect((await buyer.call('query', { filter: { include: { hs: ['0902'] } } })).total.records).toBe(2);
  await buyer.call('saveField', { name: 'bags', definition: BAGS });
  await expect(buyer.call('query', { measures: ['[bags]'] })).rejects.toThrow(/trialHasNoFields/);
  await expect(buyer.call('previewField', { definition: BAGS })).rejects.toThrow(/trialHasNoFields/);
  const bought = await buyer.call('query', { filter: { include: { hs: ['0901'] } }, measures: ['[bags]'] });
  expect(bought.total.measures['[bags]'].value).toBe(60);
});

it('keeps what uses a renamed field, and names what uses one that is to go', async () => {
  const { admin } = await platform();
  const save = (name, definition, replaces) => admin.call('saveField', { name, definition, replaces });
  await save('bags', BAGS);
  await save('per bag', formula('SUM([valueUsd]) / SUM([BAGS])'));
  const filter = { ranges: { '[bags]': { min: 8 } } };
  await admin.call('addWatch', { name: 'Large lots', path: '/my-database/trader', filter, events: ['newSupplier'] });
  await admin.call('saveView', { name: 'By bags', path: '/my-database/pivot?down=%5Bbags%5D' });
  await admin.call('createShortlist', { name: 'Roasters', role: 'exporter', filter });

  await save('sacks', BAGS, 'bags');
  expect((await admin.call('fields')).at(-1).definition.formula).toBe('SUM([valueUsd]) / SUM([sacks])');
  expect((await admin.call('query', { filter })).total.valueUsd).toBe(5000);
  await expect(save('bags', formula('1'))).rejects.toThrow(/fieldNameStillUsed.*By bags, Large lots/);
  await expect(save('Duty', formula('1'))).rejects.toThrow(/fieldNameTaken/);
  await expect(save('sacks', formula('"text"'), 'sacks')).rejects.toThrow(/fieldBreaksOthers.*per bag/);
  await expect(save('sacks', formula('[per bag]'), 'sacks')).rejects.toThrow(/fieldCircle/);

  await expect(admin.call('removeField', { name: 'sacks', force: true })).rejects.toThrow(/fieldNeeded.*per bag/);
  await admin.call('removeField', { name: 'per bag' });
  await expect(admin.call('removeField', { name: 'sacks' })).rejects.toThrow(
    /fieldInUse.*By bags, Large lots, Roasters/,
  );
  await admin.call('removeField', { name: 'sacks', force: true });
  await expect(admin.call('query', { filter })).rejects.toThrow(/unknownField/);

  await admin.call('saveOwnProduct', { name: 'Drinks', codes: ['09'] });
  await admin.call('saveOwnProduct', { name: 'Tea', codes: ['0902'] });
  const table = { kind: 'table', format: 'csv', query: { by: ['[Own product]'], measures: ['[freight]'] } };
  expect(await exportOf(admin, table)).toMatch(
    /"Own product",.*"Freight \(USD\)","Coverage of Freight \(USD\)"\r\n"Tea",2,4132,.*,90,[\d.]+\r\n"Drinks",7,3531,.*,120,/,
  );
});
