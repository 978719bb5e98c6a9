import type { Filter } from '../../../contract/trade/query.ts';
import { YEARLY } from './dimensions.ts';
import type { Reader } from './reader.ts';

/** A record's month, or its year if it has no month. */
const PERIOD = `left(date::VARCHAR, CASE WHEN ${YEARLY} THEN 4 ELSE 7 END)`;

export function countByFileAndPeriod(
  reader: Reader,
  filter: Filter,
  country: 'reporter' | 'partner',
): Promise<{ importId: number; fileNo: number; country: string | null; period: string; records: number }[]> {
  return reader.rows(
    `SELECT import_id AS importId, file_no AS fileNo, ${country} AS country, ${PERIOD} AS period, count(*)::DOUBLE AS records
     FROM ${reader.records(filter)} GROUP BY ALL`,
  );
}

/** The records that wait for an exchange rate, newest first. */
export function countUnconverted(reader: Reader): Promise<{ currency: string; period: string; records: number }[]> {
  return reader.rows(
    `SELECT currency, ${PERIOD} AS period, count(*)::DOUBLE AS records FROM ${reader.records()}
     WHERE usd IS NULL AND value IS NOT NULL AND currency IS NOT NULL GROUP BY ALL ORDER BY currency, period DESC`,
  );
}
