import { expect, it } from 'vitest';
import { readerOf, storeRecords } from '../../../server/testing/records.ts';
import { testWorkspace } from '../../../server/testing/workspace.ts';
import { sql } from '../../sql/index.ts';
import { recordsSql } from '../../store/index.ts';

const codes = Array.from({ length: 400 }, (_, at) => String(1000 + at));
const PARTNERS = ['PE', 'CL', null, 'none', '=PE', 'PE|1000'];

it.each([
  ['partner', (code, at) => ({ include: { hs: [code], partner: [at ? `X${at}` : 'PE', null] } }), [1, 3, 4], 1],
  ['least weight', (code, at) => ({ include: { hs: [code] }, ranges: { weightKg: { min: at + 4 } } }), [4, 5, 6], 0],
  [
    'least weight, in 80 kinds',
    (code, at) => ({ include: { hs: [code] }, ranges: { weightKg: { min: (at % 80) + 5 } } }),
    [5, 6],
    12,
  ],
])('holds just the records of 400 holdings that differ by %s, with few joins', async (_name, holding, own, joins) => {
  const workspace = await testWorkspace();
  await storeRecords(workspace, [
    ...PARTNERS.map((partner, at) => ({ hs: '100010', partner, weightKg: at + 1 })),
    { hs: '139910', partner: null, weightKg: 4 },
    { hs: '140010', partner: null, weightKg: 900 },
  ]);
  const reader = await readerOf(workspace, { all: false, held: codes.map(holding) });
  const held = reader.held(recordsSql(reader.snapshot), []);

  const rows = await reader.rows(sql`SELECT weight_kg::DOUBLE AS value FROM ${held} ORDER BY 1`);
  expect(rows.map(({ value }) => value)).toEqual(own);
  expect(held.text.split("|| '|') IN").length - 1).toBe(joins);
});
