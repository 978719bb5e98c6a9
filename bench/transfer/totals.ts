import { textLiteral, selectRows, type DuckDBConnection } from '../../engine/duckdb/index.ts';
import { withDuck } from '../records.ts';

export interface Totals {
  records: number;
  valueUsd: number;
}

/** Throws unless the counts are equal, and the values as near as a sum of doubles allows. */
export function expectSame(ours: Totals, theirs: Totals): void {
  if (ours.records !== theirs.records || !(Math.abs(ours.valueUsd - theirs.valueUsd) <= theirs.valueUsd * 1e-11))
    throw new Error(`The answers differ: ${JSON.stringify(ours)} against ${JSON.stringify(theirs)}`);
}

export async function totalsIn(duck: DuckDBConnection, from: string): Promise<Totals> {
  const [totals = { records: 0, valueUsd: 0 }] = await selectRows<Totals>(
    duck,
    `SELECT count(*)::DOUBLE AS records, sum("Value (USD)"::DECIMAL(18, 2))::DOUBLE AS valueUsd FROM ${from}`,
  );
  return totals;
}

/** Of generated records, as CSV or Parquet. */
export const totalsOfFile = (path: string): Promise<Totals> => withDuck((duck) => totalsIn(duck, textLiteral(path)));
