import { expect, it } from 'vitest';
import { monthNumber } from '../../../contract/trade/periods.ts';
import { temporaryDir } from '../../../server/testing/workspace.ts';
import { selectRows, withConnection } from '../../duckdb/index.ts';
import { slicesOf } from './cells.ts';

it('puts all the records of one month and kind of goods in exactly one slice', async () => {
  const sizes = { '2023-11': 4, '2023-12': 6, '2024-01': 35, '2024-02': 1, '2024-12': 9 };
  const slices = slicesOf(
    Object.entries(sizes).map(([month, records]) => ({ month: monthNumber(month), records })),
    10,
  );
  expect(slices).toHaveLength(6);
  const places = await withConnection({ tempDir: temporaryDir() }, (connection) =>
    selectRows(
      connection,
      `SELECT list(DISTINCT [${slices.map((slice) => `(${slice})::INTEGER`).join()}]) AS found
       FROM (SELECT unnest(range(DATE '2023-11-01', DATE '2025-01-01', INTERVAL 1 DAY))::DATE AS date), (SELECT range::VARCHAR AS goods FROM range(20))
       WHERE strftime(date, '%Y-%m') IN ('${Object.keys(sizes).join(`', '`)}') GROUP BY date_trunc('month', date), goods`,
    ),
  );
  expect(places.map(({ found }) => found.flat().filter(Boolean))).toEqual(Array(100).fill([1]));
});
