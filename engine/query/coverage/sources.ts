import {
  isMonth,
  lengthOf,
  monthNumber,
  monthsBetween,
  monthSpan,
  periodKey,
  precisionOf,
  type MonthSpan,
} from '../../../contract/trade/periods.ts';
import { sql } from '../../sql/index.ts';
import { FILE_GOODS, MAX_LISTED_GOODS, periodSql, type StoredFile } from '../../store/index.ts';
import { allowsPeriod } from '../fields/time-filter.ts';
import type { Reader } from '../gate/reader.ts';
import { declaredRecords } from '../sources/held-records.ts';
import { oncePerHolding } from '../sources/per-holding.ts';

export const WHOLE_MONTH = 31;

/** Periods with rows, each with the last day that has any. */
export type Reach = Map<string, number>;

type FileScope = Pick<
  StoredFile,
  'importId' | 'fileNo' | 'soleReporter' | 'soleFlow' | 'goods' | 'covers' | 'askedCode'
>;

/** What one file says about one dataset. */
export interface Source {
  file: FileScope;
  dataset: string;
  reach: Reach;
}

interface Span {
  importId: number;
  fileNo: number;
  dataset: string;
  period: string;
  lastDay: number | null;
}

export function extend(reach: Reach, period: string, lastDay: number): void {
  reach.set(period, Math.max(reach.get(period) ?? 0, lastDay));
}

/** A file of one kind of period that follows on itself, such as quarters, covers each of them in the range. */
function corrected(reach: Reach, covers: MonthSpan): Reach {
  const own = [...reach.keys()];
  const [first = ''] = own;
  const length = lengthOf(first);
  const isRegular = 12 % length === 0 && own.every((period) => precisionOf(period) === precisionOf(first));
  const months = monthsBetween(covers.from, covers.to);
  const isStart = (month: string): boolean => (monthNumber(month) - monthNumber(monthSpan(first).from)) % length === 0;
  const periods = isRegular
    ? months.filter(isStart).map((month) => periodKey(month, length))
    : own.some(isMonth)
      ? months
      : [];
  // A period with records is covered, whatever range an earlier release accepted.
  const stated = [...own, ...periods].filter((period) => allowsPeriod(covers, period));
  return new Map([...reach, ...stated.map((period) => [period, WHOLE_MONTH] as const)]);
}

const fileId = ({ importId, fileNo }: Pick<Span, 'importId' | 'fileNo'>): string => `${importId}/${fileNo}`;
export const sourceId = (of: Pick<Span, 'importId' | 'fileNo' | 'dataset'>): string => `${fileId(of)}/${of.dataset}`;

function sourcesAmong(files: FileScope[], spans: Span[]): Map<string, Source> {
  const filesById = new Map(files.map((file) => [fileId(file), file]));
  const sources = new Map<string, Source>();
  for (const span of spans) {
    const file = filesById.get(fileId(span));
    if (!file) continue;
    const source = sources.get(sourceId(span)) ?? { file, dataset: span.dataset, reach: new Map<string, number>() };
    sources.set(sourceId(span), source);
    extend(source.reach, span.period, span.lastDay ?? WHOLE_MONTH);
  }
  for (const source of sources.values())
    if (source.file.covers) source.reach = corrected(source.reach, source.file.covers);
  return sources;
}

const storedSources = oncePerHolding(({ snapshot: { imported, files } }) => {
  const spans = imported.flatMap(({ importId, coverage }) => coverage.map((span) => ({ ...span, importId })));
  return Promise.resolve(sourcesAmong(files, spans));
});

/** As the manifest would have them, had the files held no other records. */
const heldSources = oncePerHolding(async (reader) => {
  const rows = await reader.rows<Span & { reporters: (string | null)[]; flows: string[]; goods: (string | null)[] }>(
    sql`SELECT import_id AS importId, file_no AS fileNo, dataset, ${periodSql()} AS period,
       (CASE WHEN bool_and(date_precision = 'day') THEN day(max(date)) END)::INTEGER AS lastDay,
       list(DISTINCT reporter)[:2] AS reporters, list(DISTINCT flow) AS flows,
       list(DISTINCT goods)[:${MAX_LISTED_GOODS + 2}] AS goods
     FROM (SELECT DISTINCT import_id, file_no, dataset, date, date_precision, reporter, flow, ${FILE_GOODS} AS goods
       FROM ${declaredRecords(reader)})
     GROUP BY import_id, file_no, dataset, period ORDER BY importId, fileNo, dataset, period`,
  );
  const byFile = Map.groupBy(rows, fileId);
  const sole = (values: (string | null)[]): string | null => (new Set(values).size === 1 ? (values[0] ?? null) : null);
  const files = reader.snapshot.files.map(({ importId, fileNo, covers, askedCode }): FileScope => {
    const own = byFile.get(fileId({ importId, fileNo })) ?? [];
    const goods = [...new Set(own.flatMap((row) => row.goods))].filter((good) => good !== null).sort();
    return {
      importId,
      fileNo,
      covers,
      askedCode,
      soleReporter: sole(own.flatMap(({ reporters }) => reporters)),
      soleFlow: sole(own.flatMap(({ flows }) => flows)),
      goods: goods.length > MAX_LISTED_GOODS ? [] : goods,
    };
  });
  return sourcesAmong(files, rows);
});

/** By `sourceId`, oldest first. What a file covers is told from the caller's records alone, as any other would show in it. */
export async function sourcesBehind(reader: Reader): Promise<ReadonlyMap<string, Source>> {
  return reader.entitlement.all ? storedSources(reader) : heldSources(reader);
}
