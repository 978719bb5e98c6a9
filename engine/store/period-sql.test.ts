import { expect, it } from 'vitest';
import { periodKey, precisionOfRun, timeKey } from '../../contract/trade/periods.ts';
import { temporaryDir } from '../../server/testing/workspace.ts';
import { selectRows, withConnection } from '../duckdb/index.ts';
import { sql } from '../sql/index.ts';
import { keyOfCodeSql, MONTHS, periodSql, timeCodeSql } from './period-sql.ts';

it('names every run of months as the contract does', async () => {
  const twelve = Array.from({ length: 12 }, (_, index) => index + 1);
  const runs = twelve.flatMap((month) =>
    twelve.map((months) => ({
      from: `2023-${String(month).padStart(2, '0')}`,
      months,
      precision: precisionOfRun(month, months),
    })),
  );
  const values = runs.map(({ from, precision }, place) => `(${place}, DATE '${from}-01', '${precision}')`);
  const found = await withConnection({ tempDir: temporaryDir() }, (connection) =>
    selectRows(
      connection,
      sql`SELECT ${MONTHS} AS months, ${periodSql()} AS period, ${keyOfCodeSql(sql`own`)} AS own, ${keyOfCodeSql(sql`quarter`)} AS quarter
       FROM (SELECT *, ${timeCodeSql('month')} AS own, ${timeCodeSql('quarter')} AS quarter
         FROM (VALUES ${sql.raw(values.join())}) AS runs (place, date, date_precision)) ORDER BY place`,
    ),
  );
  expect(found).toEqual(
    runs.map(({ from, months }) => {
      const period = periodKey(from, months);
      return { months, period, own: period, quarter: timeKey(period, 'quarter') };
    }),
  );
});
