import { expect, it } from 'vitest';
import { readerOf, storeRecords } from '../../../server/testing/records.ts';
import { testWorkspace } from '../../../server/testing/workspace.ts';
import { sql } from '../../sql/index.ts';
import { recordsSql, segmentsSql } from '../../store/index.ts';

it('refuses a statement or a table over stored rows that have not passed the gate', async () => {
  const workspace = await testWorkspace();
  await storeRecords(workspace, [{ reporter: 'PE' }, { reporter: 'CN' }]);
  const reader = await readerOf(workspace, { all: false, held: [{ include: { reporter: ['PE'] } }] });
  const { snapshot } = reader;
  const [stored, held] = [recordsSql(snapshot), reader.held(recordsSql(snapshot), [])];

  expect(await reader.rows(sql`SELECT reporter FROM ${held}`)).toEqual([{ reporter: 'PE' }]);
  for (const rows of [
    stored,
    sql`(FROM ${held} UNION ALL FROM ${stored})`,
    segmentsSql(snapshot, snapshot.segments, 'names'),
    reader.table({ name: 'all' }, '', () => sql`FROM ${stored}`),
  ])
    await expect(reader.rows(sql`FROM ${rows}`)).rejects.toThrow('gate');
});
