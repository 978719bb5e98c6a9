import { createReadStream, createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { discard } from '../../contract/platform/system/files.ts';
import type { Reader } from '../query/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { cellSql, PERIOD_AS_TEXT, spoolRows, type Column, type Sheet } from './sheet.ts';

/** Without it, Excel garbles Chinese. */
const BYTE_ORDER_MARK = '\uFEFF';

/** Text that a spreadsheet would run. Text that already looks guarded is guarded too, so that importing can undo it. */
const FORMULA = sql`'^''*[=+\\-@＝＋－＠\\t\\r\\n]'`;

function textCell(text: Sql): Sql {
  return sql`'"' || CASE WHEN regexp_matches(${text}, ${FORMULA}) THEN '''' ELSE '' END || replace(${text}, '"', '""') || '"'`;
}

function cell({ infinite, ...column }: Column): Sql {
  const { name, kind } = column;
  if (infinite)
    return sql`CASE WHEN isinf(${cellSql(name)}) THEN ${textCell(sql.literal(infinite))} ELSE ${cell(column)} END`;
  if (kind === 'period') return PERIOD_AS_TEXT;
  if (kind === 'text') return textCell(cellSql(name));
  return sql`regexp_replace(${cellSql(name)}::VARCHAR, '\\.0+$|(\\.\\d*[1-9])0+$', '\\1')`;
}

const line = (cells: Sql[]): Sql => sql`concat(${sql.join(cells, ", ',', ")}, chr(13), chr(10))`;

/** A `credit` is the header of a last, empty column: the one place for a note that keeps the file a plain table. */
export async function writeCsv(
  reader: Reader,
  sheet: Sheet,
  path: string,
  onRows: (rows: number) => void,
  credit = '',
): Promise<void> {
  const notes = credit ? [credit] : [];
  const headers = [...sheet.columns.map(({ header }) => header), ...notes].map((text) => textCell(sql.text(text)));
  const [first] = await reader.rows<{ line: string }>(sql`SELECT ${line(headers)} AS line`);
  const spool = await spoolRows(reader, sheet, line([...sheet.columns.map(cell), ...notes.map(() => sql`''`)]));
  async function* content(): AsyncGenerator<string | Buffer> {
    const { size } = await stat(spool);
    yield BYTE_ORDER_MARK + (first?.line ?? '');
    for await (const block of createReadStream(spool, { highWaterMark: 2 ** 20 }) as AsyncIterable<Buffer>) {
      yield block;
      onRows((sheet.rows * block.length) / size);
    }
  }
  try {
    await pipeline(content, createWriteStream(path), { signal: reader.signal });
  } finally {
    await discard(spool);
  }
}
