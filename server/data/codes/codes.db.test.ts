import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { utils, write } from '@e965/xlsx';
import { expect, it, onTestFinished } from 'vitest';
import { acrossRevisions } from '../../../contract/trade/revisions.ts';
import { linkedGroup } from '../../../engine/codes/index.ts';
import { describeSelection, Reader, runQuery } from '../../../engine/query/index.ts';
import { officeServer } from '../../testing/office.ts';
import { storeRecords } from '../../testing/records.ts';
import { correlationIn, saveCodeTables } from './index.ts';

const REFERENCE = '../shared/sources/reference';

/** As the UN lays it out: the conversion first, and in 2017 a column for "ex" between the codes. */
function workbook(newer, older, rows) {
  const book = utils.book_new();
  utils.book_append_sheet(
    book,
    utils.aoa_to_sheet([
      [`From HS ${newer}`, `To HS ${older}`],
      [10121, 10121],
    ]),
    'Conversion',
  );
  const header = [['Between'], [`HS ${newer}`, '', `HS ${older}`, 'Relationship']];
  utils.book_append_sheet(book, utils.aoa_to_sheet([...header, ...rows]), 'Correlation');
  return write(book, { type: 'buffer', bookType: 'xlsx' });
}

const reference = (...results) =>
  JSON.stringify({ results: results.map((text) => ({ id: text.split(' ')[0], text })) });

async function serverWithTables() {
  const files = {
    'HS2017toHS2012ConversionAndCorrelationTables.xlsx': workbook(2017, 2012, [[30249, 'ex', 30289, 'n:1']]),
    'HS2022toHS2017ConversionAndCorrelationTables.xlsx': workbook(2022, 2017, [
      ['851713', 'ex', '851712', 'n:1'],
      ['851714', 'ex', '851712', 'n:1'],
      ['851762', '', '851762', '1:1'],
    ]),
    'H4.json': reference('090220 - -- Older green tea', '090230 - -- Only in 2012'),
    'H5.json': reference('090220 - Old green tea'),
    'H6.json': `\ufeff${reference('0902 - Tea', '090220 - Tea, green; in bulk')}`,
  };
  const host = createServer((request, response) => response.end(files[request.url.split('/').at(-1)]));
  await new Promise((resolve) => host.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void host.close());
  const service = { url: `http://127.0.0.1:${host.address().port}`, spacingMs: 0 };
  return { ...(await officeServer({ sources: { comtrade: service, unsd: service } })), files };
}

const yearly = (hs, valueUsd, ...years) => years.map((year) => ({ hs, valueUsd, date: String(year) }));
const notesOf = ({ notes }) => notes.map(({ code }) => code);

it('keeps a series whole across a revision, within what the caller holds', async () => {
  const { workspace, admin } = await serverWithTables();
  await storeRecords(workspace, [
    ...yearly('85171200', 100, 2020, 2021),
    ...yearly('85171300', 90, 2022, 2023),
    ...yearly('85171400', 10, 2022, 2023),
    ...yearly('85176200', 7, 2020, 2021, 2022, 2023),
  ]);
  const filter = { include: { hs6: ['851713'] } };
  expect(notesOf(await admin.call('selection', { filter }))).toEqual(['codeAppears']);

  expect(await admin.call('downloadCodeTables', { kind: 'links' })).toMatchObject([
    { revision: 2017, entries: 1 },
    { revision: 2022, entries: 2 },
  ]);
  const snapshot = await workspace.store.snapshot();
  expect(snapshot.codeLinks[0]).toEqual({ revision: 2017, newer: '030249', older: '030289' });
  const whole = acrossRevisions(filter, (await admin.call('selection', { filter })).notes);
  expect(whole).toEqual({ include: { hs: ['851712', '851713', '851714'] } });
  const { rows } = await admin.call('query', { filter: whole, by: ['year'] });
  expect(rows.map(({ figures }) => figures.valueUsd)).toEqual([100, 100, 100, 100]);
  expect(notesOf(await admin.call('selection', { filter: whole }))).toEqual(['codesWhole']);
  expect(notesOf(await admin.call('selection', { filter: { ...filter, from: '2022-01' } }))).not.toContain(
    'codesRegrouped',
  );
  expect(notesOf(await admin.call('selection', { filter: { include: { hs: ['851762'] } } }))).toEqual([]);

  const buyer = new Reader(workspace.engine, snapshot, {
    all: false,
    held: [{ include: { hs: ['851712', '851713'] } }],
  });
  expect((await runQuery(buyer, { filter: whole })).total.valueUsd).toBe(380);
  expect(notesOf(await describeSelection(buyer, whole, {}))).toEqual(['codesWholeIfHeld', 'codesWithoutRecords']);
});

it('names subheadings officially once asked to, and stores nothing of a broken download', async () => {
  const { workspace, admin, files } = await serverWithTables();
  await storeRecords(workspace, [
    { hs: '09022000', valueUsd: 2 },
    { hs: '090230', product: 'Assam', valueUsd: 1 },
  ]);
  const labels = async () =>
    (await admin.call('query', { by: ['hs'], measures: ['label'] })).rows.map(({ label }) => label);
  const good = files['H6.json'];
  files['H6.json'] = '<html>Down for maintenance</html>';
  await expect(admin.call('downloadCodeTables', { kind: 'names' })).rejects.toThrow('noCodeList');
  expect([await admin.call('codeTables', {}), await labels()]).toEqual([[], [null, 'Assam']]);

  files['H6.json'] = good;
  await admin.call('downloadCodeTables', { kind: 'names' });
  expect(await admin.call('downloadCodeTables', { kind: 'names' })).toHaveLength(3);
  expect(await labels()).toEqual(['Tea, green; in bulk', 'Assam']);
  expect(await admin.call('findCodes', { text: 'only in 2012' })).toMatchObject([{ code: '090230' }]);
});

it('suggests codes by name, counts only held records, and leaves the word search alone', async () => {
  const { workspace, admin, user } = await officeServer();
  await storeRecords(workspace, [{ hs: '090111' }, { hs: '090121' }, { hs: '851671', description: 'Coffee maker' }]);
  const suggested = async (client, text, byName) =>
    (await client.call('suggest', { text, fields: ['hs'], limitPerField: 2, byName })).map(
      ({ key, records }) => `${key} ${records}`,
    );
  expect(await suggested(admin, '咖啡', 'all')).toEqual(['0901 2', '09 2']);
  expect(await suggested(admin, '咖啡')).toEqual([]);
  expect([await suggested(admin, 'wine', 'held'), await suggested(admin, 'wine', 'all')]).toEqual([
    [],
    ['2204 0', '8435 0'],
  ]);
  expect(await suggested(await user('newcomer'), 'coffee', 'all')).toEqual(['0901 0', '09 0']);
  expect((await admin.call('query', { filter: { words: { all: 'coffee' } } })).total.records).toBe(1);
});

it('refuses a file that is no correlation table', async () => {
  const { workspace } = await officeServer();
  const read = async (text) => {
    const path = join(workspace.dataDir, 'table.csv');
    await writeFile(path, text);
    return correlationIn(workspace, { key: 'table', name: 'table.csv', path });
  };
  await expect(read('From HS2022,To HS2017\n851713,851712\n')).rejects.toThrow('conversion table');
  await expect(read('code,value\n851713,851712\n')).rejects.toThrow('holds no correlation');
  expect((await read('HS2017,HS2022,Relationship\n851712,851713,1:n\n')).pairs).toEqual([['851713', '851712']]);
});

it.skipIf(!existsSync(REFERENCE))("groups phones and solar cells by the UN's own tables", async () => {
  const { workspace } = await officeServer();
  for (const name of ['hs2017_to_hs2012_correlation.csv', 'hs2022_to_hs2017_correlation.csv'])
    await saveCodeTables(workspace, [await correlationIn(workspace, { key: name, name, path: join(REFERENCE, name) })]);
  const { codeLinks } = await workspace.store.snapshot();
  expect(linkedGroup(codeLinks, ['851713']).codes).toEqual(['851712', '851713', '851714']);
  expect(linkedGroup(codeLinks, ['854143']).codes).toEqual(['854140', '854141', '854142', '854143', '854149']);
  expect(linkedGroup(codeLinks, ['0901'])).toMatchObject({ added: [], revisions: [], leaksTo: [] });
});
