import type { Filter } from '../../../contract/trade/query.ts';
import { sql } from '../../sql/index.ts';
import { NEEDS_RATE, periodSql } from '../../store/index.ts';
import type { Reader } from '../gate/reader.ts';
import { heldRecords, heldRecordsIn } from '../sources/held-records.ts';
import { segmentsFor } from '../sources/segments.ts';

export function countByFileAndPeriod(
  reader: Reader,
  filter: Filter,
  country: 'reporter' | 'partner',
): Promise<{ importId: number; fileNo: number; country: string | null; period: string; records: number }[]> {
  return reader.rows(
    sql`SELECT import_id AS importId, file_no AS fileNo, ${country} AS country, ${periodSql()} AS period, count(*)::DOUBLE AS records
     FROM ${heldRecords(reader, filter)} GROUP BY ALL`,
  );
}

/** The records that wait for an exchange rate, newest first. */
export function countUnconverted(reader: Reader): Promise<{ currency: string; period: string; records: number }[]> {
  return reader.rows(
    sql`SELECT currency, ${periodSql()} AS period, count(*)::DOUBLE AS records FROM ${heldRecords(reader)}
     WHERE usd IS NULL AND value IS NOT NULL AND currency IS NOT NULL GROUP BY ALL ORDER BY currency, period DESC`,
  );
}

/** The declared values that the workspace's rates convert, or would. */
export function sumsByRate(
  reader: Reader,
): Promise<{ currency: string; period: string; records: number; value: number }[]> {
  const segments = segmentsFor(reader, []).filter(({ hasLocalValues }) => hasLocalValues);
  return reader.rows(
    sql`SELECT currency, ${periodSql()} AS period, count(*)::DOUBLE AS records, sum(value)::DOUBLE AS value
     FROM ${heldRecordsIn(reader, segments, [])} WHERE ${NEEDS_RATE} AND import_rate IS NULL AND currency <> 'USD' GROUP BY ALL`,
  );
}
