import { z } from 'zod';
import { BLANK_PATTERN, fitsMarkSql, isPlainSql, knownCurrency, splitNumberSql } from '../import/index.ts';
import type { Reader } from '../query/index.ts';
import { sql, TRUE, type Sql } from '../sql/index.ts';
import { recordCount, recordsSql } from '../store/index.ts';

/** What the cells of one of a file's other columns look like. The counts are of a sample. */
export const cellProfileSchema = z.object({
  fileNo: z.number(),
  place: z.number(),
  filled: z.number(),
  numbers: z.number(),
  /** Numbers that can only have this decimal mark. */
  points: z.number(),
  commas: z.number(),
  /** Some have a sign, a currency or brackets around their digits. */
  dressed: z.boolean(),
  /** Codes, or amounts in several currencies, which no other file's numbers can outvote. */
  isText: z.boolean().default(false),
  /** The currency or `%` that stands beside them. */
  label: z.string().nullable(),
  dates: z.number(),
  dateFormat: z.string().nullable(),
});
export type CellProfile = z.infer<typeof cellProfileSchema>;

const SAMPLE = 30_000;
const MAX_CELLS = 3_000_000;

/** Where two fit as many cells, the first counts. */
const DATE_FORMATS = [
  ...['%d/%m/%y', '%m/%d/%y', '%d-%b-%y', '%Y-%m-%d', '%Y-%m-%d %H:%M:%S', '%Y-%m-%dT%H:%M:%S', '%Y/%m/%d'],
  ...['%d/%m/%Y', '%m/%d/%Y', '%d-%m-%Y', '%m-%d-%Y', '%d.%m.%Y', '%d-%b-%Y', '%d %b %Y', '%b %d, %Y', '%Y年%m月%d日'],
];

/** `%Y` takes "24" for a year too. */
export const dateInSql = (cell: Sql, format: string): Sql =>
  sql`CASE WHEN year(try_strptime(${cell}, ${sql.literal(format)})) > 1000
    THEN strftime(try_strptime(${cell}, ${sql.literal(format)}), '%Y-%m-%d') END`;

/** Cells that are alike. */
interface Kind {
  fileNo: number;
  place: number;
  cells: number;
  label: string | null;
  point: boolean | null;
  comma: boolean | null;
  dressed: boolean;
  /** A leading zero, or more digits than a number can keep. */
  isCode: boolean;
  formats: boolean[] | null;
}

function kindsSql(records: Sql, isWanted: Sql): Sql {
  const fits = DATE_FORMATS.map((format) => sql`${dateInSql(sql`cell`, format)} IS NOT NULL`);
  return sql`WITH cells AS (
      SELECT * FROM (SELECT file_no, unnest(cells) AS cell, generate_subscripts(cells, 1) - 1 AS place
        FROM (SELECT file_no, from_json(other_cells, '["VARCHAR"]') AS cells FROM ${records}))
      WHERE ${isWanted} AND NOT regexp_full_match(cell, ${sql.literal(`(?i)${BLANK_PATTERN}`)}) LIMIT ${MAX_CELLS}),
    split AS (
      SELECT *, coalesce(parts.digits, cell) AS digits FROM (
        SELECT *, CASE WHEN length(cell) <= 40 AND NOT ${sql.raw(isPlainSql('cell'))} THEN ${sql.raw(splitNumberSql('cell'))} END AS parts
        FROM (SELECT file_no, place, cell, count(*) AS copies FROM cells GROUP BY ALL)))
    SELECT file_no AS fileNo, place::INTEGER AS place, left(parts.label, 8) AS label, digits <> cell AS dressed,
      ${sql.raw(fitsMarkSql('digits', 'point'))} AS point, ${sql.raw(fitsMarkSql('digits', 'comma'))} AS comma,
      regexp_full_match(cell, '0+[1-9]\\d*|\\d{16,}') AS isCode,
      CASE WHEN length(cell) <= 20 AND regexp_matches(cell, '\\d[-/. ,年].*[-/. ,月]\\d| \\d+, \\d') THEN [${fits}] END AS formats,
      sum(copies)::DOUBLE AS cells
    FROM split GROUP BY ALL`;
}

const countOf = (kinds: Kind[]): number => kinds.reduce((sum, { cells }) => sum + cells, 0);

function datesIn(kinds: Kind[]): Pick<CellProfile, 'dates' | 'dateFormat'> {
  const counts = DATE_FORMATS.map((_, place) => countOf(kinds.filter(({ formats }) => formats?.[place])));
  const dates = Math.max(...counts);
  const best = DATE_FORMATS.filter((_, place) => dates > 0 && counts[place] === dates);
  // Where day and month could be either, the cells stay as they were written.
  const isAmbiguous = best.some((format) => format.startsWith('%m')) && best.some((format) => format.startsWith('%d'));
  return isAmbiguous ? { dates: 0, dateFormat: null } : { dates, dateFormat: best[0] ?? null };
}

function profileOf(fileNo: number, place: number, kinds: Kind[]): CellProfile {
  const meaningOf = ({ label }: Kind): string | null | undefined =>
    label === null || /^[%¥￥]$/.test(label) ? label : knownCurrency(label);
  const numeric = kinds.filter((kind) => (kind.point || kind.comma) && meaningOf(kind) !== undefined);
  const labels = new Set(numeric.flatMap((kind) => meaningOf(kind) ?? []));
  const isText = labels.size > 1 || kinds.some(({ isCode }) => isCode);
  const numbers = isText ? [] : numeric;
  return {
    fileNo,
    place,
    filled: countOf(kinds),
    numbers: countOf(numbers),
    points: countOf(numbers.filter(({ comma }) => !comma)),
    commas: countOf(numbers.filter(({ point }) => !point)),
    dressed: numbers.some(({ dressed }) => dressed),
    isText,
    label: [...labels][0] ?? null,
    ...datesIn(kinds),
  };
}

/** Reads one import's cells, for a reader who holds all records. Columns that a sample finds empty are read in full. */
export async function profileCells(reader: Reader, importId: number): Promise<CellProfile[]> {
  const { snapshot } = reader;
  const segments = snapshot.imported.filter((segment) => segment.importId === importId);
  const columns = snapshot.files.flatMap(({ importId: own, fileNo, otherColumns }) =>
    own === importId ? otherColumns.map((_, place) => ({ fileNo, place })) : [],
  );
  if (columns.length === 0) return [];
  const idOf = ({ fileNo, place }: Pick<Kind, 'fileNo' | 'place'>): string => `${fileNo} ${place}`;
  const stride = Math.ceil(recordCount(segments) / SAMPLE);
  const records = recordsSql(snapshot, segments);
  const sampled = await reader.rows<Kind>(kindsSql(sql`${records} WHERE hash(id) % ${stride} = 0`, TRUE));
  const seen = new Set(sampled.map(idOf));
  const unseen = columns.map(idOf).filter((id) => !seen.has(id));
  const rest =
    stride > 1 && unseen.length > 0
      ? await reader.rows<Kind>(kindsSql(records, sql`file_no || ' ' || place IN ${sql.list(unseen)}`))
      : [];
  const kinds = Map.groupBy([...sampled, ...rest], idOf);
  return columns.map((column) => profileOf(column.fileNo, column.place, kinds.get(idOf(column)) ?? []));
}
