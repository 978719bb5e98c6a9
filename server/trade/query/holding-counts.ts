import type { Filter } from '../../../contract/trade/query.ts';
import { periodSql } from '../store/index.ts';
import type { Reader } from './reader.ts';

export function countByFileAndPeriod(
  reader: Reader,
  filter: Filter,
  country: 'reporter' | 'partner',
): Promise<{ importId: number; fileNo: number; country: string | null; period: string; records: number }[]> {
  return reader.rows(
    `SELECT import_id AS importId, file_no AS fileNo, ${country} AS country, ${periodSql()} AS period, count(*)::DOUBLE AS records
     FROM ${reader.records(filter)} GROUP BY ALL`,
  );
}

/** The records that wait for an exchange rate, newest first. */
export function countUnconverted(reader: Reader): Promise<{ currency: string; period: string; records: number }[]> {
  return reader.rows(
    `SELECT currency, ${periodSql()} AS period, count(*)::DOUBLE AS records FROM ${reader.records()}
     WHERE usd IS NULL AND value IS NOT NULL AND currency IS NOT NULL GROUP BY ALL ORDER BY currency, period DESC`,
  );
}
