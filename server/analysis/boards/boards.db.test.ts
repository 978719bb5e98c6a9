import { expect, it, vi } from 'vitest';
import { startServer } from '../../app.ts';
import { outcome } from '../../testing/accounts.ts';
import { officeServer } from '../../testing/office.ts';
import { storeRecords } from '../../testing/records.ts';
import { PATIENCE, shopServer } from '../../testing/shop.ts';
import { apiClient, testConfig, testServer, testWorkspace } from '../../testing/workspace.ts';
import { WatchChecker } from '../alerts/checking.ts';

const EVERY_EVENT = ['newSupplier', 'lostSupplier', 'newCustomer', 'lostCustomer', 'priceMove'];
const WATCH = { name: 'Coffee', path: '/my-database/trader', events: EVERY_EVENT };

const sale = (date, exporter, importer, price = 2, more = {}) => ({
  ...{ date, exporter, importer, hs: '090111', reporter: 'BR', flow: 'export' },
  ...{ valueUsd: price * 100, weightKg: 100, ...more },
});

/** `after(records)` imports them, and gives the lines of the alerts that this brought the client. */
function importer(workspace, client) {
  const checker = new WatchChecker(workspace, {});
  return async (records) => {
    await storeRecords(workspace, records);
    await checker.checkAll();
    return (await client.call('announceAlerts')).flatMap(({ content }) => content.en.split('\n'));
  };
}

it('keeps views and boards for their owner alone, and their tiles in order', async () => {
  const { admin: owner, user } = await officeServer();
  const other = await user('other');
  for (const path of ['https://elsewhere.example', '//elsewhere.example'])
    expect(outcome(await owner.envelope('saveView', { name: 'Away', path }))).toBe('viewAddressInvalid');
  const { viewId } = await owner.call('saveView', { name: 'Tea', path: '/my-database/country?hs=0902' });
  await owner.call('renameView', { viewId, name: '茶' });
  expect(await owner.call('savedViews')).toMatchObject([{ name: '茶', path: '/my-database/country?hs=0902' }]);

  const pin = (title, board) => ({ path: '/my-database/country', panel: title, title, board });
  const { boardId } = await owner.call('pinToBoard', pin('A', '2024'));
  for (const title of ['B', 'C', 'A']) await owner.call('pinToBoard', pin(title, boardId));
  await owner.call('editTile', { tileId: 3, position: 0, wide: true });
  await owner.call('removeTile', { tileId: 1 });
  await owner.call('editBoard', { boardId, filter: { from: '2024-01' } });
  const { watchId } = await owner.call('addWatch', WATCH);

  const ids = { ...WATCH, ...pin('D', boardId), viewId, boardId, watchId, tileId: 2 };
  const changes = 'renameView removeView pinToBoard editBoard removeBoard editTile removeTile editWatch removeWatch';
  for (const name of changes.split(' ')) expect(outcome(await other.envelope(name, ids)), name).toBe('notFound');
  expect([await other.call('boards'), await other.call('savedViews'), (await other.call('watches')).rows]).toEqual([
    [],
    [],
    [],
  ]);
  expect(await owner.call('boards')).toMatchObject([
    { name: '2024', filter: { from: '2024-01' }, tiles: [{ title: 'C', wide: true }, { title: 'B' }] },
  ]);
});

it('pins a panel again only with other options', async () => {
  const { owner } = await testServer();
  const pin = { path: '/my-database/country', panel: 'ranking', title: 'Ranking', options: { show: 'records' } };
  const { boardId: board } = await owner.call('pinToBoard', { ...pin, board: 'Mine' });
  await owner.call('pinToBoard', { ...pin, board, title: '排名' });
  await owner.call('pinToBoard', { ...pin, board, options: { show: 'weightKg' } });
  const [{ tiles }] = await owner.call('boards');
  expect(tiles).toMatchObject([pin, { ...pin, options: { show: 'weightKg' } }]);
});

it('tells of companies that come and go, once, and not from a month that stops early', async () => {
  const { workspace, owner } = await testServer();
  const after = importer(workspace, owner);
  await after([sale('2024-01-30', 'Alpha', 'Old Friend'), sale('2024-01-30', 'Alpha', 'Leaver')]);
  // The dates of a watched view do not hold its alerts back.
  await owner.call('addWatch', { ...WATCH, quietMonths: 2, filter: { include: { hs: ['09'] }, to: '2024-01' } });

  expect(
    await after([
      sale('2024-02-28', 'ALPHA.', 'Old Friend'),
      sale('2024-02-10', 'Beta', 'Old Friend'),
      sale('2024-02-10', 'Unknown', 'Old Friend'),
      sale('2024-02-10', 'Shoemaker', 'Cobbler', 2, { hs: '640411' }),
    ]),
  ).toEqual(['New supplier: Beta, first seen 2024-02-10']);
  expect(await after([sale('2024-03-10', 'Alpha', 'Old Friend', 2)])).toEqual([]);
  expect(await after([sale('2024-03-30', 'Beta', 'Old Friend')])).toEqual([
    'Lost customer: Leaver, last seen 2024-01-30',
  ]);
  expect(await after([sale('2024-04-30', 'Beta', 'Old Friend')])).toEqual([]);
  expect(await after([sale('2024-05-30', 'Beta', 'Leaver')])).toEqual(['Lost supplier: Alpha, last seen 2024-03-10']);

  const june = [sale('2024-06-30', 'Gamma', 'Old Friend'), sale('2024-06-30', 'Beta', 'Leaver')];
  expect(await after(june)).toEqual(['New supplier: Gamma, first seen 2024-06-30']);
  await workspace.store.undo((await workspace.store.snapshot()).files.at(-1).importId);
  expect(await after(june)).toEqual([]);
  expect((await owner.call('alerts')).total).toBe(4);
});

it('does not tell of a company again once it is merged under another name', async () => {
  const { workspace, owner } = await testServer();
  const after = importer(workspace, owner);
  await after([sale('2024-01', 'Alpha', 'Buyer'), sale('2024-01', 'Alpha', 'Leaver')]);
  await owner.call('addWatch', { ...WATCH, quietMonths: 1 });
  expect(await after([sale('2024-02', 'Alpha', 'Buyer'), sale('2024-02', 'Beta', 'Buyer')])).toEqual([
    'New supplier: Beta, first seen 2024-02',
    'Lost customer: Leaver, last seen 2024-01',
  ]);

  const merges = [
    { relation: 'same', target: 'Leaver Limited', names: ['Leaver'] },
    { relation: 'parent', target: 'Beta Group', names: ['Beta'] },
  ];
  await owner.call('mergeNames', { kind: 'company', merges });
  const march = ['Alpha', 'Beta', 'Gamma'].map((exporter) => sale('2024-03', exporter, 'Buyer'));
  expect(await after([sale('2024-02', 'Alpha', 'Buyer'), ...march])).toEqual([
    'New supplier: Gamma, first seen 2024-03',
  ]);
});

it('does not tell of a company again once its merge is undone', async () => {
  const { workspace, owner } = await testServer();
  const after = importer(workspace, owner);
  await after(['Buyer', 'Beta', 'Delta'].map((customer) => sale('2024-01', 'Alpha', customer)));
  await owner.call('addWatch', WATCH);
  const merges = [{ relation: 'parent', target: 'Beta Group', names: ['Beta', 'Delta'] }];
  const { step } = await owner.call('mergeNames', { kind: 'company', merges });
  expect(await after([sale('2024-02', 'Alpha', 'Buyer'), sale('2024-02', 'Beta', 'Buyer')])).toEqual([
    'New supplier: Beta Group, first seen 2024-02',
  ]);

  await owner.call('undoMerges', { step });
  await new WatchChecker(workspace, {}).checkAll();
  expect(await after([sale('2024-02', 'Delta', 'Buyer')])).toEqual(['New supplier: Delta, first seen 2024-02']);
});

it('tells of a price move only between whole months whose prices cover half of their value', async () => {
  const { workspace, owner } = await testServer();
  const after = importer(workspace, owner);
  const priced = (date, price, more) => sale(date, 'Alpha', 'Buyer', price, more);
  await after([priced('2023-12-30', 1), priced('2024-01-30', 2)]);
  const { watchId } = await owner.call('addWatch', { ...WATCH, events: ['priceMove'], threshold: 10 });

  expect(await after([priced('2024-02-28', 2.2)])).toEqual([
    'Price move: +10.0%, from 2.00 USD/kg in 2024-01 (100% coverage) to 2.20 USD/kg in 2024-02 (100% coverage)',
  ]);
  expect(await after([priced('2024-03-30', 9), priced('2024-03-30', 10, { weightKg: null })])).toEqual([]);
  expect(await after([priced('2024-04-05', 1.1), priced('2024-04-05', 1.1, { weightKg: null })])).toEqual([]);
  // May shows that April was over.
  expect(await after([priced('2024-05-30', 1.15)])).toEqual([
    'Price move: -50.0%, from 2.20 USD/kg in 2024-02 (100% coverage) to 1.10 USD/kg in 2024-04 (50% coverage)',
  ]);
  await owner.call('editWatch', { ...WATCH, watchId, events: ['priceMove'], threshold: 1 });
  expect(await after([priced('2024-06-30', 1.17)])).toEqual([expect.stringMatching(/^Price move: \+1\.7%/)]);
});

it('alerts on held records alone, takes no purchase for news, and mails on request', async () => {
  const { workspace, buyer, buy, user, nextMessage } = await shopServer({
    records: [
      sale('2023-05', 'Bought Later', 'Early Buyer'),
      ...['2023-06', '2023-07', '2023-08', '2024-01'].map((month) => sale(month, 'Alpha', 'Buyer')),
    ],
  });
  const stranger = await user('stranger');
  await buy(buyer);
  for (const client of [buyer, stranger]) await client.call('addWatch', { ...WATCH, mail: true });
  const after = importer(workspace, buyer);

  const unpaid = [sale('2025-01', 'Secret', 'Secret', 9), sale('2024-02', 'Secret', 'Secret', 9, { reporter: 'VN' })];
  await storeRecords(workspace, [...unpaid, sale('2024-02', 'Beta', 'Buyer')]);
  const mail = await nextMessage('buyer@sample.example', /New supplier/);
  expect(mail).toMatchObject({ subject: 'Alert: Coffee' });
  expect(mail.text).toMatch(/^New supplier: Beta, first seen 2024-02\s+http:\S+\/my-database\/trader\s*$/);
  expect(await buyer.call('announceAlerts')).toHaveLength(1);

  await buy(buyer, [{ item: { productId: 1, regionId: 'BR', ieType: 'export', year: 2023 } }]);
  expect(await after([sale('2024-03', 'Alpha', 'Buyer')])).toEqual([]);
  expect((await stranger.call('getMsgNotification')).total).toBe(0);
});

it('fires once for an import by another process, across restarts and two servers', async () => {
  const config = await testConfig();
  const elsewhere = await testWorkspace(config);
  await storeRecords(elsewhere, [sale('2024-01', 'Alpha', 'Buyer')]);
  const first = await startServer({ mode: 'platform', port: 0, ...config });
  await apiClient(first.url, (await first.issueToken('owner')).token).call('addWatch', WATCH);
  await first.close();

  await storeRecords(elsewhere, [sale('2024-02', 'Beta', 'Buyer')]);
  const [one, two] = await Promise.all([testServer(config), testServer(config)]);
  await vi.waitFor(async () => expect((await one.owner.call('alerts')).total).toBe(1), PATIENCE);

  await storeRecords(elsewhere, [sale('2024-03', 'Gamma', 'Buyer')]);
  await Promise.all([one, two, one, two].map(({ workspace }) => new WatchChecker(workspace, {}).checkAll()));
  expect((await two.owner.call('getMsgNotification')).rows.map(({ content }) => content.zh)).toEqual([
    '新供应商：Gamma，首次出现于 2024-03',
    '新供应商：Beta，首次出现于 2024-02',
  ]);
  const announced = await Promise.all([one, two].map(({ owner }) => owner.call('announceAlerts')));
  expect(announced.flat()).toHaveLength(2);
});

it('looks again when a check of an earlier import gets in first', async () => {
  const config = await testConfig();
  const workspace = await testWorkspace(config);
  await storeRecords(workspace, [sale('2024-01', 'Alpha', 'Buyer')]);
  const server = await startServer({ mode: 'platform', port: 0, ...config });
  const { watchId } = await apiClient(server.url, (await server.issueToken('owner')).token).call('addWatch', WATCH);
  await server.close();

  await storeRecords(workspace, [sale('2024-02', 'Beta', 'Buyer')]);
  const earlier = await workspace.store.snapshot();
  await storeRecords(workspace, [sale('2024-03', 'Gamma', 'Buyer')]);
  const checkerOf = (snapshot) => new WatchChecker({ ...workspace, store: { snapshot } }, {});
  const overtaken = async () => {
    await checkerOf(async () => earlier).check(watchId);
    return workspace.store.snapshot();
  };
  await checkerOf(overtaken).check(watchId);

  const messages = await workspace.db.selectFrom('messages').selectAll().orderBy('id').execute();
  expect(messages.map((message) => /New supplier: (\w+)/.exec(JSON.stringify(message))[1])).toEqual(['Beta', 'Gamma']);
});
