import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import { identifier } from '../duckdb/index.ts';
import type { Reader } from '../query/index.ts';
import { readParquetSql } from '../store/index.ts';
import { renderLine, renderRows, type Sheet } from './sheet.ts';
import { headerXml, rowXml } from './xlsx-cells.ts';
import { chartParts } from './xlsx-charts.ts';
import { packageParts, tabEnd, tabPath, tabStart, type Tab } from './xlsx-parts.ts';

/** Excel's 1,048,576 rows, less the header. */
export const ROWS_PER_TAB = 1_048_575;
/** Past 4 GB a part needs ZIP64, which makes Excel offer a repair. The margin is for escapes. */
const BYTES_PER_TAB = 2_000_000_000;
const MARKUP_BYTES_PER_CELL = 60;

interface PlacedTab extends Tab {
  sheet: Sheet;
  start: number;
}

async function rowsThatFit(reader: Reader, sheet: Sheet, rowsPerTab: number): Promise<number> {
  const texts = sheet.columns
    .filter(({ kind }) => kind === 'text')
    .map(({ name }) => `coalesce(strlen(${identifier(name)}), 0)`);
  const [row] = await reader.rows<{ bytes: number | null }>(
    `SELECT avg(${['0', ...texts].join(' + ')}) AS bytes FROM ${readParquetSql([sheet.file])}`,
  );
  const bytesPerRow = (row?.bytes ?? 0) + sheet.columns.length * MARKUP_BYTES_PER_CELL;
  return Math.min(rowsPerTab, Math.floor(BYTES_PER_TAB / bytesPerRow));
}

async function placeTabs(reader: Reader, sheets: Sheet[], rowsPerTab: number): Promise<PlacedTab[]> {
  const tabs: PlacedTab[] = [];
  for (const sheet of sheets) {
    const capacity = await rowsThatFit(reader, sheet, rowsPerTab);
    for (let start = 0; start === 0 || start < sheet.rows; start += capacity) {
      tabs.push({
        sheet,
        start,
        name: start === 0 ? sheet.title : `${sheet.title} ${start / capacity + 1}`,
        columns: sheet.columns,
        rows: Math.min(capacity, sheet.rows - start),
        filtered: !sheet.charts && sheet.columns.every(({ kind }) => kind !== 'any'),
        charts: start === 0 ? sheet.charts : undefined,
      });
    }
  }
  return tabs;
}

export interface XlsxOptions {
  onRows: (rows: number) => void;
  rowsPerTab?: number;
}

/** Streams the sheets into a workbook in flat memory. A sheet that outgrows a tab goes on in the next. */
export async function writeXlsx(reader: Reader, sheets: Sheet[], path: string, options: XlsxOptions): Promise<void> {
  const tabs = await placeTabs(reader, sheets, options.rowsPerTab ?? ROWS_PER_TAB);

  async function* tabXml(tab: PlacedTab): AsyncGenerator<Buffer> {
    const headers = tab.columns.map(({ header }) => reader.parameters.text(header));
    yield Buffer.from(tabStart(tab) + (await renderLine(reader, headerXml(headers))));
    const rendering = { line: rowXml(tab.columns, tab.start), start: tab.start, end: tab.start + tab.rows };
    for await (const block of renderRows(reader, tab.sheet, rendering)) {
      yield block.bytes;
      options.onRows(block.rows);
    }
    yield Buffer.from(tabEnd(tab));
  }

  const zip = new ZipFile();
  const archive = zip.outputStream;
  if (!(archive instanceof Readable)) throw new Error('yazl no longer gives a stream that can be destroyed');
  zip.on('error', (error: Error) => archive.destroy(error));
  for (const [name, xml] of packageParts(tabs, tabs.flatMap(chartParts))) zip.addBuffer(Buffer.from(xml), name);
  const sources = tabs.map((tab, index) => {
    const source = Readable.from(tabXml(tab), { objectMode: false }).on('error', (error) => archive.destroy(error));
    // The lowest level is several times faster than the default, for a file about a third larger.
    zip.addReadStream(source, `xl/${tabPath(index)}`, { compressionLevel: 1 });
    return source;
  });
  zip.end();
  try {
    await pipeline(archive, createWriteStream(path), { signal: reader.signal });
  } finally {
    for (const source of sources) source.destroy();
  }
}
