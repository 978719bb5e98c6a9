import { join } from 'node:path';
import { z } from 'zod';
import { DOUBTS, type Doubt } from '../../contract/trade/doubts.ts';
import type { Merge } from '../../contract/trade/merges.ts';
import { readCounter, textsIn, type Db, type Tables } from '../db/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { readCodeTables, type CodeTables } from './code-tables.ts';
import { SEGMENT_COLUMNS } from './columns.ts';
import { readFetched, type FetchedDataset } from './fetched.ts';

const coverageSchema = z.array(
  z.object({ fileNo: z.number(), dataset: z.string(), period: z.string(), lastDay: z.number().nullable() }),
);
/** The periods in which each file has rows. `lastDay` is set where the rows have days. */
export type Coverage = z.infer<typeof coverageSchema>;

export interface Segment {
  id: string;
  /** Set on a segment that a compaction made, which holds the records of many imports. */
  compaction?: number;
  records: number;
  /** Amounts have 38 digits instead of 18, since one is a trillion or more. */
  wideAmounts: boolean;
  /** Some record has a value that only a rate can turn into US dollars. */
  hasLocalValues: boolean;
  /** It has a file of roll-ups, and its file of names has the column `once`. */
  hasRollUps: boolean;
  /** The SHA-256 of its files. */
  checksums: { records: string; names: string | null; rollups: string | null; words: string | null };
  /** Null until it has an index of words, which may come within one version. Then, those for which it lists no records. */
  commonWords: string[] | null;
  coverage: Coverage;
}

export interface ImportedSegment extends Segment {
  importId: number;
}

export interface StoredFile {
  importId: number;
  fileNo: number;
  name: string;
  sheet: string | null;
  layout: string | null;
  otherColumns: string[];
  /** Set when every row of the file has this one, so that the file says nothing of any other. */
  soleReporter: string | null;
  soleFlow: string | null;
  /** Its HS headings, or product names where it has no code. Empty for a file of many goods, or of unnamed ones. */
  goods: string[];
  doubts: Doubt[];
  /** Of a fetched file: the HS code that it answers for. */
  askedCode: string | null;
  /** The user's correction of the months that its import covers. */
  covers: { from: string; to: string } | null;
}

export interface Rate {
  currency: string;
  month: string;
  unitsPerUsd: number;
}

/** A copy of segments, in which each market's records lie together. */
export interface MarketFile {
  name: string;
  path: string;
  /** By the number that their records have in `segment_no`. */
  segments: Pick<Segment, 'id' | 'records'>[];
}

/** One version of the manifest. Nothing in it ever changes. */
export interface Snapshot extends CodeTables {
  version: number;
  dir: string;
  /** What queries read. */
  segments: Segment[];
  /** The same records as their imports stored them, before any compaction. Oldest first. */
  imported: ImportedSegment[];
  /** Newest first. They change no record, so two snapshots of one version may differ in them. */
  marketFiles: MarketFile[];
  files: StoredFile[];
  fetched: FetchedDataset[];
  rates: Rate[];
  placeholders: string[];
  /** Oldest first. */
  merges: Merge[];
}

export const recordCount = (segments: Pick<Segment, 'records'>[]): number =>
  segments.reduce((sum, { records }) => sum + records, 0);

export const storedPeriods = ({ segments }: Snapshot): string[] => [
  ...new Set(segments.flatMap(({ coverage }) => coverage.map(({ period }) => period))),
];

export const SEGMENT_PARTS = ['records', 'names', 'rollups', 'words'] as const;
export type SegmentPart = (typeof SEGMENT_PARTS)[number];

export function segmentFile(dir: string, id: string, part: SegmentPart): string {
  return join(dir, part, `segment=${id}`, `${part}.parquet`);
}

/** DuckDB takes a path as a pattern, and a workspace's folder may be called anything. */
export const patternFor = (path: string): string => path.replace(/[*?[]/g, '[$&]');

/** As a list in SQL. */
export const parquetPaths = (files: string[]): Sql => sql`[${files.map((file) => sql.literal(patternFor(file)))}]`;

/** `byName` for files whose columns differ in type. */
export const readParquetSql = (files: string[], { byName = false } = {}): Sql =>
  sql`read_parquet(${parquetPaths(files)}, hive_partitioning = false${byName ? sql`, union_by_name = true` : ''})`;

/** No text, but the need for these files of the segments to be whole. */
export const needingFiles = ({ dir }: Snapshot, segments: Segment[], part: SegmentPart): Sql =>
  sql.raw(
    '',
    segments.map(({ id, checksums }) => ({
      kind: 'file',
      of: { path: segmentFile(dir, id, part), sha256: checksums[part] },
    })),
  );

/** No text, but the need for an entitlement to be applied. */
export const NEEDING_GATE = sql.raw('', [{ kind: 'step', of: 'gate' }]);

/** A FROM item over one kind of file of the segments. */
export function segmentsSql(snapshot: Snapshot, segments: Segment[], part: SegmentPart): Sql {
  const files = segments.map(({ id }) => segmentFile(snapshot.dir, id, part));
  const byName = part === 'records' && segments.some(({ wideAmounts }) => wideAmounts);
  return sql`${readParquetSql(files, { byName })}${needingFiles(snapshot, segments, part)}${NEEDING_GATE}`;
}

/** A FROM item with the columns of a segment, over the snapshot's live records. */
export function recordsSql(snapshot: Snapshot, segments: Segment[] = snapshot.segments): Sql {
  if (segments.length > 0) return segmentsSql(snapshot, segments, 'records');
  const columns = Object.entries(SEGMENT_COLUMNS).map(
    ([name, type]) => sql`NULL::${sql.raw(type)} AS ${sql.quoted(name)}`,
  );
  return sql`(SELECT ${columns} WHERE false)`;
}

export const checksumsOf = (row: Tables['trade_segments']): Segment['checksums'] => ({
  records: row.sha256,
  names: row.names_sha256,
  rollups: row.roll_ups_sha256,
  words: row.words_sha256,
});

/** With `undone`, as they would be once those imports were taken back. */
export async function readSegments(db: Db, undone: number[] = []): Promise<Pick<Snapshot, 'segments' | 'imported'>> {
  const rows = await db
    .selectFrom('trade_segments')
    .selectAll()
    .where((row) => row.or([row('retired_by', 'is', null), row('retired_by', 'in', [0, ...undone])]))
    .where('dropped_version', 'is', null)
    .orderBy('import_id')
    .orderBy('id')
    .execute();
  const listed = rows.map((row) => ({
    id: row.id,
    importId: row.import_id,
    compaction: row.compaction ?? undefined,
    records: row.records,
    wideAmounts: row.wide_amounts === 1,
    hasLocalValues: row.has_local_values === 1,
    hasRollUps: row.roll_ups_sha256 !== null,
    checksums: checksumsOf(row),
    commonWords: row.common_words === null ? null : textsIn(row.common_words),
    coverage: coverageSchema.parse(JSON.parse(row.coverage)),
  }));
  return {
    segments: listed.filter((_, index) => rows[index]?.compacted_in === null),
    imported: listed.filter(({ compaction, importId }) => compaction === undefined && !undone.includes(importId)),
  };
}

async function readFiles(db: Db): Promise<StoredFile[]> {
  const rows = await db
    .selectFrom('trade_files')
    .innerJoin('trade_imports', 'trade_imports.id', 'trade_files.import_id')
    .selectAll('trade_files')
    .select(['covers_from', 'covers_to'])
    .where('undone_at', 'is', null)
    .orderBy('import_id')
    .orderBy('file_no')
    .execute();
  return rows.map((row) => ({
    importId: row.import_id,
    fileNo: row.file_no,
    name: row.name,
    sheet: row.sheet,
    layout: row.layout,
    otherColumns: z.array(z.string()).parse(JSON.parse(row.other_columns)),
    soleReporter: row.sole_reporter,
    soleFlow: row.sole_flow,
    goods: z.array(z.string()).parse(JSON.parse(row.goods)),
    doubts: z.array(z.enum(DOUBTS)).parse(JSON.parse(row.doubts)),
    askedCode: row.asked_code,
    covers: row.covers_from && row.covers_to ? { from: row.covers_from, to: row.covers_to } : null,
  }));
}

async function readMerges(db: Db): Promise<Merge[]> {
  const rows = await db.selectFrom('name_merges').selectAll().orderBy('id').execute();
  return rows.map(({ names, created_at, ...merge }) => ({ ...merge, names: textsIn(names), createdAt: created_at }));
}

export async function readSnapshot(db: Db, dir: string): Promise<Omit<Snapshot, 'marketFiles'>> {
  for (;;) {
    const version = await readCounter(db, 'manifest');
    const segments = await readSegments(db);
    const files = await readFiles(db);
    const rates = await db
      .selectFrom('trade_rates')
      .select(['currency', 'month', 'units_per_usd as unitsPerUsd'])
      .orderBy('currency')
      .orderBy('month')
      .execute();
    const placeholders = await db.selectFrom('trade_placeholders').select('name').orderBy('name').execute();
    const small = { merges: await readMerges(db), fetched: await readFetched(db), ...(await readCodeTables(db)) };
    // Every change raises the version, so the same version before and after means that these reads agree.
    if (version === (await readCounter(db, 'manifest'))) {
      return { version, dir, ...segments, files, rates, ...small, placeholders: placeholders.map(({ name }) => name) };
    }
  }
}
