import { join } from 'node:path';
import { expect, it } from 'vitest';
import { temporaryDir } from '../../../server/testing/workspace.ts';
import { selectRows, textLiteral, withConnection } from '../../duckdb/index.ts';
import { STAGED } from '../staging.ts';
import { everyRecordSql } from './records.ts';

it('sets a large file beside a dataset that does not fit in memory', async () => {
  const tempDir = temporaryDir();
  const stored = textLiteral(join(tempDir, 'stored.parquet'));
  const counts = await withConnection({ tempDir, memoryLimit: '80MB', maxThreads: 1 }, async (connection) => {
    await connection.run(`CREATE TABLE ${STAGED} AS SELECT dataset, date, date_precision, range AS row_no, 1 AS source_no, 1 AS file_no, 1 AS line, 'import' AS flow,
        reporter, partner, hs, product, description
      FROM range(2e6::BIGINT), (SELECT 'Customs' AS dataset, DATE '2024-05-01' AS date, 'day' AS date_precision),
        (SELECT NULL::VARCHAR AS reporter, reporter AS partner, reporter AS hs, reporter AS product, reporter AS description);
      COPY (SELECT *, row_no AS id, 1 AS import_id FROM ${STAGED}) TO ${stored}`);
    const records = everyRecordSql(`(FROM ${stored} WHERE year(date) IN (2024))`, 'date');
    return selectRows(connection, `SELECT count(*)::INTEGER AS records FROM ${records} GROUP BY owner, first, last`);
  });
  expect(counts).toEqual([{ records: 2e6 }, { records: 2e6 }]);
});
