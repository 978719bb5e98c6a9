import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { identifier } from '../duckdb/index.ts';
import type { Reader } from '../query/index.ts';
import { PERIOD_AS_TEXT, renderLine, renderRows, type Column, type Sheet } from './sheet.ts';

/** Without it, Excel garbles Chinese. */
const BYTE_ORDER_MARK = '\uFEFF';

/** Text that a spreadsheet would run. Text that already looks guarded is guarded too, so that importing can undo it. */
const FORMULA = `'^''*[=+\\-@＝＋－＠\\t\\r\\n]'`;

function textCell(text: string): string {
  return `'"' || CASE WHEN regexp_matches(${text}, ${FORMULA}) THEN '''' ELSE '' END || replace(${text}, '"', '""') || '"'`;
}

function cell({ name, kind }: Column): string {
  if (kind === 'period') return PERIOD_AS_TEXT;
  if (kind === 'text') return textCell(identifier(name));
  return `regexp_replace(${identifier(name)}::VARCHAR, '\\.0+$|(\\.\\d*[1-9])0+$', '\\1')`;
}

const line = (cells: string[]): string => `concat(${cells.join(", ',', ")}, chr(13), chr(10))`;

export async function writeCsv(
  reader: Reader,
  sheet: Sheet,
  path: string,
  onRows: (rows: number) => void,
): Promise<void> {
  async function* content(): AsyncGenerator<string | Buffer> {
    const headers = sheet.columns.map(({ header }) => textCell(reader.parameters.text(header)));
    yield BYTE_ORDER_MARK + (await renderLine(reader, line(headers)));
    for await (const block of renderRows(reader, sheet, {
      line: line(sheet.columns.map(cell)),
      start: 0,
      end: sheet.rows,
    })) {
      yield block.bytes;
      onRows(block.rows);
    }
  }
  await pipeline(content, createWriteStream(path), { signal: reader.signal });
}
