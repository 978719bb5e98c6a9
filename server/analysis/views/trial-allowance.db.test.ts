import { expect, it } from 'vitest';
import { outcome } from '../../testing/accounts.ts';
import { line, SHIPMENTS, shopServer } from '../../testing/shop.ts';

const [coffee] = SHIPMENTS;
const RECORDS = [
  ...Array.from({ length: 150 }, (_, index) => ({
    ...coffee,
    reference: `C${index}`,
    tradeMode: `Mode ${index % 50}`,
    incoterm: ['FOB', 'CIF', 'CFR'][index % 3],
    valueUsd: index < 20 ? 1e7 + index : 100 + index,
  })),
  ...Array.from({ length: 7 }, (_, index) => ({ ...coffee, hs: '090240', reference: `T${index}` })),
];

it("lists only a trial's allowance of records, however it is asked, and keeps its figures whole", async () => {
  const { admin, buyer, buy, idOf } = await shopServer({ records: RECORDS });
  await buy(buyer, [{ item: line({ productId: 2 }) }]);
  const trial = await buyer.call('applyForTrial', { item: line(), fieldOfWork: 'Roasting' });
  await admin.call('trialApprove', { orderId: await idOf(trial) });
  expect(await buyer.call('records', { limit: 1 })).toMatchObject({ total: 107, withheld: 50 });
  await admin.call('shopSettingsEdit', { settingsId: 1, trialRecords: 10 });

  const pages = [
    ...[0, 6, 12, 18].map((offset) => ({ offset, limit: 6 })),
    ...['asc', 'desc'].map((direction) => ({ sort: [{ by: 'valueUsd', direction }], limit: 1000 })),
    ...[1, 2, 3].map((index) => ({ filter: { include: { reference: [`C${index}`] } } })),
  ];
  const answers = [await buyer.call('outliers', { limit: 1000 })];
  expect(answers[0].outliers).toBe(20);
  for (const page of pages) answers.push(await buyer.call('records', page));
  const seen = [...new Set(answers.flatMap(({ rows }) => rows.map(({ reference }) => reference)))];
  expect(['C', 'T'].map((kind) => seen.filter((one) => one.startsWith(kind)).length)).toEqual([10, 7]);

  const byMonth = { by: ['month', 'exporter'] };
  expect((await buyer.call('query', byMonth)).rows).toEqual((await admin.call('query', byMonth)).rows);
  for (const [call, input] of [
    ['query', { by: ['reference'] }],
    ['query', { by: ['date', 'importer'] }],
    ['query', { by: ['month', 'tradeMode', 'incoterm'] }],
    ['pivot', { layout: { down: ['tradeMode', 'incoterm'], across: ['year'] } }],
    ['query', { by: ['importer'], filter: { include: { date: [coffee.date] } } }],
    ['concentrationIndicator', { by: 'reference' }],
    ['pivot', { layout: { down: ['description'] } }],
  ])
    expect(outcome(await buyer.envelope(call, input))).toBe('trialGroupsTooFine');
  expect((await buyer.call('query', { by: ['reference'], filter: { include: { hs: ['0902'] } } })).rows).toHaveLength(
    7,
  );

  const coarse = { by: ['month', 'partner', 'tradeMode'] };
  expect((await buyer.call('query', coarse)).rows).toEqual((await admin.call('query', coarse)).rows);
  expect((await buyer.call('query', { by: ['description'], keywords: [] })).rows).toEqual([]);

  const { rows: all } = await admin.call('records', { limit: 1000 });
  const unlisted = all.filter(({ reference }) => !seen.includes(reference));
  expect(await buyer.call('recordMarks', { ids: unlisted.map(({ id }) => id) })).toEqual([]);
  const suggested = await buyer.call('suggest', { text: '', fields: ['reference', 'incoterm'], limitPerField: 300 });
  expect(suggested.map(({ key }) => key[0]).join('')).toBe('TTTTTTTCCF');
  const [hidden, open] = [unlisted[0].reference, seen[0]].map((one) => ({ reference: [one] }));
  for (const call of ['query', 'selection', 'products', 'keywordStat', 'cagrIndicator', 'marketReport'])
    for (const filter of [{ include: hidden }, { exclude: hidden }])
      expect(outcome(await buyer.envelope(call, { filter })), call).toBe('trialRecordWithheld');
  expect((await buyer.call('query', { filter: { include: open } })).total.records).toBe(1);

  await buy(buyer);
  expect(await buyer.call('records')).toMatchObject({ total: 157, withheld: 0 });
});
