import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ExcelJS from 'exceljs';
import { expect, it } from 'vitest';
import { EVERYTHING } from '../../../engine/query/index.ts';
import { generateShipments } from '../../../engine/sample/index.ts';
import { VIEW_PATHS } from '../../../presentation/filter/views.ts';
import { panelsIn } from '../../../presentation/panels/index.ts';
import { VIEWS } from '../../../presentation/views/all.ts';
import { readCaller } from '../../accounts/auth/index.ts';
import { outcome } from '../../testing/accounts.ts';
import { chartsIn, partsOf, textsIn } from '../../testing/office-files.ts';
import { storeRecords } from '../../testing/records.ts';
import { line, PATIENCE, shopServer } from '../../testing/shop.ts';
import { temporaryDir, testServer } from '../../testing/workspace.ts';
import { exportToFile } from '../exports/index.ts';
import { readingAs } from './reading.ts';

const tile = (view, panel, more = {}) => ({ path: `/my-database/${view}`, panel, title: panel, ...more });

const PARTNERS = { JP: 'Japan', KR: 'South Korea', MY: 'Malaysia' };
const RECORDS = ['2023', '2024'].flatMap((year, yearNo) =>
  Array.from({ length: 12 }, (_, month) => `${year}-${String(month + 1).padStart(2, '0')}`).flatMap((date, month) =>
    Object.keys(PARTNERS).map((partner, place) => ({
      ...{ date, partner, reporter: 'TH', hs: '854231', product: 'Integrated circuits' },
      exporter: place === 0 ? '=1+1 <b>&\'s"\u0007' : `Seller ${place}`,
      valueUsd: (3 - place) * 1_000_000 + (place === 1 ? -1 : 1) * yearNo * 250_000 + month * 1001.25,
      weightKg: 1000 + 10 * month - 100 * yearNo,
    })),
  ),
);
const sumOf = (test) => RECORDS.filter(test).reduce((sum, { valueUsd }) => sum + valueUsd, 0);
const inYear = (year, partner) => sumOf((one) => one.date.startsWith(year) && (!partner || one.partner === partner));

async function written({ workspace }, boardId, format, more = {}, userId = 1) {
  const path = join(temporaryDir(), `board.${format}`);
  await exportToFile(workspace, { userId, path, request: { kind: 'board', format, boardId, language: 'en', ...more } });
  return readFileSync(path);
}

/** Every chart's cached figures are those of the cells that it names. */
async function expectCellsBehind(chart, bytes) {
  const workbook = await new ExcelJS.Workbook().xlsx.load(bytes);
  for (const { sheet, column, first, values } of chart.flatMap(({ ranges }) => ranges))
    expect(values.map((_, row) => workbook.getWorksheet(sheet).getCell(`${column}${first + row}`).value)).toEqual(
      values,
    );
}

it('labels a fall, names what is new, and shows fiscal years, compared keywords and the years behind a report', async () => {
  const server = await testServer();
  const sale = (date, partner, valueUsd, description) => ({ date, partner, valueUsd, description, reporter: 'TH' });
  const months = [...new Set(RECORDS.map(({ date }) => date))];
  await storeRecords(server.workspace, [
    ...months.map((date) => sale(date, 'JP', date < '2024' ? 100 : 40, 'green tea')),
    ...months.slice(12).map((date) => sale(date, 'KR', 50, 'black coffee')),
    { ...sale('2023-03', 'JP', 0, 'samples'), weightKg: 7, exporter: 'Gone' },
    { ...sale('2024-01', 'JP', 0, 'samples'), weightKg: 2, exporter: 'Gone' },
  ]);
  const fiscal = 'market-trend?fiscalStart=4&grain=fiscalYear';
  const { boardId } = await server.owner.call('addBoard', {
    name: 'Drinks',
    tiles: [
      tile('market-trend?from=2024-01', 'drivers'),
      tile('market-trend/detailed-market-analysis?from=2024-01', 'growth'),
      tile(fiscal, 'amountTrend'),
      tile(fiscal, 'table'),
      tile(`${VIEW_PATHS.keywords}?from=2024-01&terms=tea|coffee&versus=difference,rank,rankMove`, 'table'),
      tile(`${VIEW_PATHS.report}?from=2024-01`, 'trend'),
      tile('market-trend?from=2024-01&to=2024-03&exporter=Gone&show=weightKg', 'amountTrend'),
      tile('country?month=2024-01&month=2024-06', 'ranking'),
    ],
  });
  const slides = await partsOf(await written(server, boardId, 'pptx'));
  const textOf = (number) => textsIn(slides[`ppt/slides/slide${number}.xml`]).join('|');
  const [drivers, growth, years, , gone] = chartsIn(slides);
  // The last series carries the labels, on the side of zero where each bar ends.
  expect(drivers.at(-1)).toMatchObject({ categories: ['South Korea', 'Japan', 'Total'], values: [600, 720, -120] });
  expect(growth[0]).toMatchObject({ categories: ['South Korea (new)', 'Japan'], values: [null, -0.6] });
  expect(years[0]).toMatchObject({ categories: ['2022/23', '2023/24', '2024/25'], values: [300, 1170, 810] });
  expect(textOf(5)).toMatch(/2024\/25 \(partial\).*\|2023\/24\|.*2022\/23 \(partial\)/);
  expect(textOf(6)).toMatch(/coffee\|600.00\|55.6%\|\+600.00\|1\|.*tea\|480.00\|44.4%\|-720.00\|2\|/);
  expect(textOf(7)).toContain('From 2023 to 2024 it changed by −10.0% a year.');
  // A month with no trade still shows its year before.
  expect(gone.map(({ values }) => values)).toEqual([
    [2, 0, 0],
    [0, 0, 7],
  ]);
  expect(textOf(9)).toContain('2 months of Jan 2024 – Jun 2024');
});

it('writes slides and a workbook whose titles, charts and tables are those of the records', async () => {
  const server = await testServer();
  await storeRecords(server.workspace, RECORDS);
  const { boardId } = await server.owner.call('addBoard', {
    name: 'Chips',
    filter: { include: { hs: ['854231'] }, from: '2024-01' },
    tiles: [
      tile('country', 'ranking'),
      tile('market-trend', 'amountTrend', { options: { 'type.amountTrend': 'lines' } }),
      tile('market-trend/detailed-market-analysis', 'growth'),
      tile('market-trend', 'change'),
      tile('trader?side=exporter', 'ranking', { name: "Who's [who]: */? 'of them all, at length'" }),
      tile('country', 'table', { options: { sort: 'valueUsd' } }),
      tile('country', 'map'),
      tile('portStatistical', 'ranking'),
      tile('boards', 'text', { text: 'Stock is <low> & falling' }),
    ],
  });
  const slides = await partsOf(await written(server, boardId, 'pptx'));
  const textsOf = (number) => textsIn(slides[`ppt/slides/slide${number}.xml`]);
  expect(textsOf(2)[0]).toBe("Thailand's imports of integrated circuits by supplier, 2024");
  expect(textsOf(2)).toContain('Source: Test');

  const charts = chartsIn(slides);
  const [ranking, trend, growth, change, sellers] = charts;
  expect(charts).toHaveLength(5);
  expect(ranking).toMatchObject([
    {
      kind: 'bar',
      categories: Object.values(PARTNERS),
      values: Object.keys(PARTNERS).map((key) => inYear('2024', key)),
    },
  ]);
  const months = (year) => [...new Set(RECORDS.map(({ date }) => date))].filter((date) => date.startsWith(year));
  expect(trend).toMatchObject(
    ['2024', '2023'].map((year) => ({
      kind: 'line',
      categories: months('2024'),
      values: months(year).map((month) => sumOf(({ date }) => date === month)),
    })),
  );
  expect(growth[0].values).toEqual(
    Object.keys(PARTNERS).map((key) => expect.closeTo(inYear('2024', key) / inYear('2023', key) - 1, 9)),
  );
  // Less weight came at a higher price: the second bar hangs from the first, and the third rises to the last.
  const [base, size] = change.map(({ values }) => values);
  expect([size[0], base[1] + size[1], base[2], base[2] + size[2], size[4]]).toEqual(
    [inYear('2023'), inYear('2023'), base[1], inYear('2024'), inYear('2024')].map((value) => expect.closeTo(value, 3)),
  );
  expect(sellers[0].categories[0]).toMatch(/^=1\+1 <b>&'s"/);
  for (const [place, chart] of charts.entries())
    await expectCellsBehind(chart, slides[`ppt/embeddings/Microsoft_Excel_Sheet${place + 2}.xlsx`]);

  const cells = textsOf(7).filter((text) => /^(Japan|South Korea|Malaysia|Total|[\d,]{10,})$/.test(text));
  const whole = (value) => Math.round(value).toLocaleString('en');
  expect(cells).toEqual([
    ...['MY', 'KR', 'JP'].flatMap((key) => [PARTNERS[key], whole(inYear('2024', key))]),
    'Total',
    whole(inYear('2024')),
  ]);
  expect(Object.keys(slides).filter((name) => name.endsWith('.png'))).toEqual(['ppt/media/image8.png']);
  expect(textsOf(9)).toContain('These records name no port or foreign port');
  expect(textsOf(10)).toContain('Stock is <low> & falling');

  const bytes = await written(server, boardId, 'xlsx', { language: 'zh', filter: { to: '2023-12' } });
  const sheets = chartsIn(await partsOf(bytes));
  expect(sheets[0]).toMatchObject([
    { categories: ['日本', '韩国', '马来西亚'], values: Object.keys(PARTNERS).map((key) => inYear('2023', key)) },
  ]);
  for (const chart of sheets) await expectCellsBehind(chart, bytes);
  const { worksheets } = await new ExcelJS.Workbook().xlsx.load(bytes);
  expect(worksheets).toHaveLength(9);
  expect(worksheets[0].getCell('A1').value).toBe('泰国进口（按来源地），2023年');
  expect(worksheets[4].name).toMatch(/^5 Who's[^[\]:*/?]{0,23}[^']$/);
});

it("works out a tile's relative period, and charges for the months that it means", async () => {
  const { workspace } = await testServer();
  await storeRecords(workspace, RECORDS);
  const grounds = { snapshot: await workspace.store.snapshot(), entitlement: EVERYTHING };
  const { read, filters } = readingAs(workspace, await readCaller(workspace.db, 1), grounds);
  await storeRecords(workspace, [{ ...RECORDS[0], date: '2025-01' }]);
  const { total } = await read('query', { filter: { period: 'last-3-months' } });
  expect([total.valueUsd, filters()]).toEqual([
    sumOf(({ date }) => date >= '2024-10'),
    [{ from: '2024-10', to: '2024-12' }],
  ]);
});

it('draws every panel of every view, and only maps and diagrams as pictures', async () => {
  const server = await testServer();
  const coffee = [...generateShipments(8000, 1)].filter(({ hs }) => hs?.startsWith('0901'));
  const records = coffee.map(({ line: _, ...record }, index) => ({ ...record, flow: index % 3 ? 'export' : 'import' }));
  await storeRecords(server.workspace, records);
  const company = encodeURIComponent(records.find(({ importer }) => importer?.length > 12).importer);
  const search = `?hs=090111&name=${company}&compare=%5B%22${company}%22%5D&side=importer`;
  const seen = new Set();
  const tiles = Object.entries(VIEWS).flatMap(([name, view]) =>
    [...panelsIn(view.parts), ...(view.tiles ?? [])].flatMap((panel) => {
      const kind = String([panel.id, panel.ask, panel.chart, panel.table]);
      return seen.has(kind) || !seen.add(kind) ? [] : tile(VIEW_PATHS[name] + search, panel.id);
    }),
  );
  const pictured = [];
  while (tiles.length > 0) {
    const some = tiles.splice(0, 16);
    const { boardId } = await server.owner.call('addBoard', { name: 'All', tiles: some });
    const bytes = await written(server, boardId, 'xlsx');
    const parts = await partsOf(bytes);
    pictured.push(...some.flatMap(({ panel }, place) => (parts[`xl/media/image${place * 100 + 1}.png`] ? panel : [])));
    for (const chart of chartsIn(parts)) await expectCellsBehind(chart, bytes);
    for (const [name, content] of Object.entries(parts))
      if (name.endsWith('.xml')) expect(String(content), name).not.toMatch(/undefined|NaN|\{\{|\[object/);
  }
  expect(pictured.sort()).toEqual(['lanes', 'map', 'map', 'network', 'sankey']);
});

it('gives a buyer only bought records, for one download of each line that the tiles read', async () => {
  const sale = (hs, date, valueUsd, more) => ({
    hs,
    date,
    valueUsd,
    reporter: 'BR',
    flow: 'export',
    partner: 'DE',
    ...more,
  });
  const server = await shopServer({
    records: [
      ...[sale('090111', '2024-01', 100), sale('090240', '2024-01', 20)],
      ...[sale('090111', '2023-01', 7000), sale('090111', '2024-01', 9000, { reporter: 'VN' })],
    ],
  });
  const { workspace, buyer, buy, refund, user } = server;
  const tiles = [tile('country?hs=0901', 'ranking'), tile('market-trend?hs=0901', 'amountTrend')];
  const { boardId } = await buyer.call('addBoard', { name: 'Mine', tiles });
  const request = { kind: 'board', format: 'pptx', boardId };
  const start = (client) => client.envelope('startExport', { request, fileName: 'x' });
  const spent = async () =>
    (await workspace.db.selectFrom('downloads').select('done').execute()).map(({ done }) => done);
  const exported = (format, more) => written(server, boardId, format, more, buyer.userId);
  expect(outcome(await start(buyer))).toBe('nothingHeld');

  const coffee = await buy(buyer);
  await buy(buyer, [{ item: line({ productId: 2 }) }]);
  const { id } = (await start(buyer)).data;
  await expect.poll(async () => (await buyer.call('job', { id })).status, PATIENCE).toBe('done');
  const file = await buyer.send('exportFile', { id });
  const figures = chartsIn(await partsOf(Buffer.from(await file.arrayBuffer())))
    .flat()
    .flatMap(({ values }) => values);
  expect(figures.filter(Boolean)).toEqual([100, 100]);
  expect(await spent()).toEqual([1]);
  // The same slides, and their PDF, are free for a day.
  await exported('pptx');
  await buyer.call('printBoard', { boardId });
  expect(await spent()).toEqual([1]);
  // Other tiles are another export, and this one reads both lines.
  await buyer.call('pinToBoard', { ...tile('country', 'table'), board: boardId });
  await buyer.call('printBoard', { boardId });
  expect(await spent()).toEqual([1, 1, 1]);

  const other = await user('other');
  await buy(other);
  expect([outcome(await start(other)), outcome(await other.envelope('printBoard', { boardId }))]).toEqual([
    'notFound',
    'notFound',
  ]);

  const path = join(temporaryDir(), 'missing', 'board.xlsx');
  const run = { userId: buyer.userId, path, request: { ...request, format: 'xlsx', language: 'en' } };
  await expect(exportToFile(workspace, run)).rejects.toMatchObject({ code: 'cannotWrite' });
  for (const table of ['entitlements', 'memberships'])
    await workspace.db.updateTable(table).set({ downloads_left: 0 }).execute();
  run.path = join(temporaryDir(), 'board.xlsx');
  await expect(exportToFile(workspace, run)).rejects.toMatchObject({ code: 'downloadsInsufficient' });
  expect([existsSync(run.path), await spent()]).toEqual([false, [1, 1, 1]]);

  await refund(coffee);
  expect((await buyer.send('exportFile', { id })).status).toBe(403);
  await workspace.db.updateTable('entitlements').set({ trial: 1 }).execute();
  await expect(exported('xlsx')).rejects.toMatchObject({ code: 'trialHasNoDownloads' });
});
