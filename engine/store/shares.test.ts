import { expect, it } from 'vitest';
import { storeRecords } from '../../server/testing/records.ts';
import { testWorkspace } from '../../server/testing/workspace.ts';
import { EVERYTHING, openReader, runQuery } from '../query/index.ts';

it('deals the long records of one day out to several segments, and loses none', async () => {
  const workspace = await testWorkspace();
  const rows = Array.from({ length: 1100 }, (_, at) => ({
    description: String(at).padEnd(31_000, '.'),
    importer: at % 2 ? 'Acme' : 'ACME',
    valueUsd: at,
  }));
  await storeRecords(workspace, rows);
  const snapshot = await workspace.store.snapshot();
  expect(snapshot.segments).toHaveLength(2);
  const found = await runQuery(await openReader(workspace.engine, snapshot, EVERYTHING), { by: ['importer'] });
  expect(found.rows.map(({ figures }) => [figures.records, figures.valueUsd])).toEqual([[1100, (1099 * 1100) / 2]]);
});
