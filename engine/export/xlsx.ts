import { open, stat } from 'node:fs/promises';
import { discard } from '../../contract/platform/system/files.ts';
import type { Reader } from '../query/index.ts';
import { spoolRows, type Sheet } from './sheet.ts';
import { packedRowSql } from './xlsx-cells.ts';
import { chartParts } from './xlsx-charts.ts';
import { packageParts, tabEnd, tabPath, tabStart, type Tab } from './xlsx-parts.ts';
import { headerXml, RowRenderer } from './xlsx-rows.ts';
import { ZipWriter } from './zip-writer.ts';

/** Excel's 1,048,576 rows, less the header. */
export const ROWS_PER_TAB = 1_048_575;
/** Past 4 GB a part needs ZIP64, which makes Excel offer a repair. The margin is for escapes. */
const BYTES_PER_TAB = 2_000_000_000;
const MARKUP_BYTES_PER_CELL = 55;

function tabsOf(sheet: Sheet, packedBytes: number, rowsPerTab: number): Tab[] {
  const bytesPerRow = packedBytes / Math.max(1, sheet.rows) + sheet.columns.length * MARKUP_BYTES_PER_CELL;
  const capacity = Math.min(rowsPerTab, Math.floor(BYTES_PER_TAB / bytesPerRow));
  return Array.from({ length: Math.max(1, Math.ceil(sheet.rows / capacity)) }, (_, index) => ({
    name: index === 0 ? sheet.title : `${sheet.title} ${index + 1}`,
    columns: sheet.columns,
    rows: Math.min(capacity, sheet.rows - index * capacity),
    filtered: !sheet.charts && sheet.columns.every(({ kind }) => kind !== 'any'),
    charts: index === 0 ? sheet.charts : undefined,
  }));
}

export interface XlsxOptions {
  onRows: (rows: number) => void;
  rowsPerTab?: number;
}

/** Streams the sheets into a workbook in flat memory. A sheet that outgrows a tab goes on in the next. */
export async function writeXlsx(reader: Reader, sheets: Sheet[], path: string, options: XlsxOptions): Promise<void> {
  await using opened = new AsyncDisposableStack();
  const placed: { tab: Tab; renderer: RowRenderer }[] = [];
  for (const sheet of sheets) {
    const spool = opened.adopt(await spoolRows(reader, sheet, packedRowSql(sheet.columns)), discard);
    const renderer = new RowRenderer(opened.use(await open(spool)), sheet.columns.length);
    const tabs = tabsOf(sheet, (await stat(spool)).size, options.rowsPerTab ?? ROWS_PER_TAB);
    placed.push(...tabs.map((tab) => ({ tab, renderer })));
  }

  async function* tabXml(tab: Tab, renderer: RowRenderer): AsyncGenerator<Buffer> {
    yield Buffer.from(tabStart(tab) + headerXml(tab.columns));
    for await (const { bytes, rows } of renderer.render(tab.rows)) {
      reader.signal?.throwIfAborted();
      yield bytes;
      options.onRows(rows);
    }
    yield Buffer.from(tabEnd(tab));
  }

  const zip = new ZipWriter(opened.use(await open(path, 'w')));
  const tabs = placed.map(({ tab }) => tab);
  for (const [name, xml] of packageParts(tabs, tabs.flatMap(chartParts))) await zip.add(name, [Buffer.from(xml)]);
  for (const [index, { tab, renderer }] of placed.entries())
    await zip.add(`xl/${tabPath(index)}`, tabXml(tab, renderer));
  await zip.finish();
}
