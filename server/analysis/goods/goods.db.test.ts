import { expect, it } from 'vitest';
import { officeServer } from '../../testing/office.ts';
import { readerOf, storeRecords } from '../../testing/records.ts';
import { revisionBreaks } from '../../../engine/query/index.ts';

const valuesOf = ({ rows }) => Object.fromEntries(rows.map(({ keys, figures }) => [keys[0], figures.valueUsd]));

it('totals by whole words, in Chinese too, and each total opens its own records', async () => {
  const { workspace, admin, user } = await officeServer();
  await storeRecords(workspace, [
    { description: 'Glyphosate 41% SL', valueUsd: 1 },
    { description: '草甘膦水剂 ４１％ 480sl', valueUsd: 2 },
    { description: '草甘膦原药 95 % TC', valueUsd: 4 },
    { description: 'Glyphosate 75.41% WG, island (a+b)', exporter: 'SL Trading', valueUsd: 8 },
    { product: 'Paraquat SL', valueUsd: 16 },
    { valueUsd: 32 },
  ]);
  const stat = await admin.call('keywordStat', { keywords: ['41%', 'SL', '草甘膦', '95%', '(a+b)', '.*', 'urea'] });
  expect(valuesOf(stat)).toEqual({ '41%': 3, SL: 19, 草甘膦: 6, '95%': 4, '(a+b)': 8 });
  expect([stat.others.valueUsd, stat.total.valueUsd, stat.total.records]).toEqual([32, 63, 6]);
  for (const { keys, figures } of stat.rows) {
    expect((await admin.call('query', { filter: { keywords: keys } })).total).toEqual(figures);
  }
  const suggested = valuesOf(await admin.call('keywordStat', {}));
  expect(suggested).toMatchObject({ '41%': 3, Glyphosate: 9, SL: 19 });
  expect(Object.keys(suggested).join()).toContain('草甘膦');
  expect(await (await user('newcomer')).call('keywordStat', {})).toMatchObject({
    rows: [],
    suggested: [],
    total: { records: 0 },
  });
});

it('marks the codes that a revision began or ended, and groups codes for their owner alone', async () => {
  const { workspace, admin, user } = await officeServer();
  const series = (hs, product, ...years) =>
    years.map((year) => ({ hs, product, date: String(year), valueUsd: 10, partner: `P${year}` }));
  await storeRecords(workspace, [
    ...series('851712', 'Phones', 2020, 2021),
    ...series('85171300', 'Smartphones', 2022, 2023),
    ...series('851762', 'Routers', 2017, 2021, 2022),
    ...series('851770', 'Parts', 2020),
  ]);
  const { rows, breaks } = await admin.call('hsCodes', { level: 'hs6', filter: { include: { hs4: ['8517'] } } });
  expect(rows.map(({ keys, label }) => `${keys[0]} ${label}`)).toContain('851713 Smartphones');
  // Routers begin in 2017, but so does the data.
  expect(breaks.toSorted((a, b) => a.code - b.code)).toEqual([
    { code: '851712', change: 'vanishes', revision: 2022 },
    { code: '851713', change: 'appears', revision: 2022 },
  ]);
  const compared = await admin.call('hsCodes', {
    ...{ level: 'hs6', compare: 'samePeriod', ranked: true },
    filter: { from: '2022-01', to: '2022-12' },
  });
  expect(Object.fromEntries(compared.rows.map(({ keys, change }) => [keys[0], change.previous.records]))).toEqual({
    851712: 1,
    851713: 0,
    851762: 1,
  });
  const notesOn = async (include) =>
    (await admin.call('selection', { filter: { include } })).notes.map(({ code }) => code);
  expect(await notesOn({ hs: ['851712'] })).toEqual(['codeVanishes']);
  expect(await notesOn({ hs: ['851762'], partner: ['P2022'] })).toEqual([]);
  const until2021 = await readerOf(workspace, { all: false, held: [{ to: '2021-12' }] });
  expect((await revisionBreaks(until2021, {}, 'hs6', ['851712', '851762'])).size).toBe(0);

  const { id, codes } = await admin.call('saveOwnProduct', { name: 'Phones', codes: ['851713', '851712', '851712'] });
  expect((await admin.call('query', { filter: { include: { hs: codes } } })).total.valueUsd).toBe(40);
  expect((await admin.envelope('saveOwnProduct', { name: 'Phones', codes: ['09'] })).msg).toBe(
    'apiMsg.productNameTaken',
  );
  const other = await user('other');
  expect((await other.envelope('saveOwnProduct', { id, name: 'Mine', codes: ['09'] })).msg).toBe('apiMsg.notFound');
  await other.call('deleteOwnProduct', { id });
  expect([await other.call('ownProducts'), await admin.call('ownProducts')]).toEqual([
    [],
    [{ id, name: 'Phones', codes: ['851712', '851713'] }],
  ]);
});
