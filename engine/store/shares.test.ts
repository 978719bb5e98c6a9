import { expect, it } from 'vitest';
import { storeRecords, withChange } from '../../server/testing/records.ts';
import { testWorkspace } from '../../server/testing/workspace.ts';
import { selectRows } from '../duckdb/index.ts';
import { EVERYTHING, openReader, runQuery } from '../query/index.ts';
import { sql } from '../sql/index.ts';
import { eachShare } from './share-tables.ts';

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

it.each([
  ['in the order of their dates', 'n // 2000', 80_000],
  ['in no order', 'n % 40', 6000],
  ['of one day', '0', 6000],
])('reads each of 40 shares of rows %s once, from a table of few others', async (_name, day, largest) => {
  await withChange(await testWorkspace(), async (_change, connection) => {
    await connection.run(
      `CREATE TABLE input AS SELECT n, DATE '2024-01-01' + (${day})::INTEGER AS date FROM range(80000) AS t(n)`,
    );
    const number = day === '0' ? 'n % 40' : day;
    const shares = (
      await selectRows(
        connection,
        `SELECT ${number} AS no, min(date)::VARCHAR AS day, sum(n) AS sum FROM input GROUP BY no ORDER BY no`,
      )
    ).map(({ no, day: own, sum }) => ({ from: own, to: own, condition: sql.raw(`${number} = ${no}`), sum }));
    const [sums, sizes] = [[], []];
    const input = sql`input`;
    await eachShare(connection, { table: input, rows: input }, shares, async (rows) => {
      const table = /FROM (\S+) WHERE/.exec(rows.text)[1];
      const [{ sum, size }] = await selectRows(
        connection,
        `SELECT sum(n) AS sum, (SELECT count(*)::INTEGER FROM ${table}) AS size FROM ${rows.text}`,
      );
      sums.push(sum);
      sizes.push(size);
    });
    expect(sums).toEqual(shares.map(({ sum }) => sum));
    expect(Math.max(...sizes)).toBe(largest);
  });
});
