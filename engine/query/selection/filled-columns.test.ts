import { expect, it } from 'vitest';
import { readerOf, storeRecords } from '../../../server/testing/records.ts';
import { COLD, testWorkspace } from '../../../server/testing/workspace.ts';
import { MIN_ROLLED_UP_RECORDS } from '../../store/roll-ups.ts';
import { filledColumns } from './filled-columns.ts';
import { describeSelection } from './selection.ts';

it('counts stated fields rightly where a column is filled in all, most or some of the segments', async () => {
  const workspace = await testWorkspace(COLD);
  const full = {
    reporter: 'PE',
    hs: '090111',
    flow: 'import',
    description: 'Coffee',
    reference: 'A1',
    importer: 'Acme',
  };
  const usual = { ...full, exporter: 'Nobody', partner: 'World', port: 'Callao' };
  await storeRecords(workspace, [...Array(MIN_ROLLED_UP_RECORDS).fill(usual), { ...usual, reference: null }]);
  await storeRecords(workspace, [{ ...usual, port: null, flow: 'export' }]);
  await workspace.store.amend((db) => db.insertInto('trade_placeholders').values({ name: 'Nobody' }).execute());

  const reader = await readerOf(workspace);
  const filled = await filledColumns(reader, reader.snapshot.segments);
  expect(filled).toEqual(expect.arrayContaining(['description', 'hs', 'partner', 'exporter_key']));
  const all = MIN_ROLLED_UP_RECORDS + 2;
  expect((await describeSelection(reader, { include: { hs: ['09'] } })).stated).toMatchObject({
    ...{ description: all, hs4: all, importer: all, reference: all - 1, port: all - 1 },
    ...{ exporter: 0, partner: 0, trader: all - 1, counterparty: 1, manufacturer: 0, origin: 1, destination: all - 1 },
  });
});
