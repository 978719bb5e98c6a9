import {
  PICTURE,
  type BoardDocument,
  type Page,
  type Plot,
  type Series,
} from '../../contract/analysis/boards/index.ts';
import {
  formatValue,
  tableOf,
  type ColumnOf,
  type Kind,
  type Table,
  type Value,
} from '../../contract/analysis/indicators/table.ts';
import type { Locale } from '../../contract/core/messages.ts';
import { fill, TEXTS } from '../../contract/texts/index.ts';
import { linesOf, widthOf } from './cell-text.ts';
import type { ChartCells } from './chart-series.ts';
import { chartXml } from './chart.ts';
import { emu, pngOf, zipOf } from './drawing-ml.ts';
import { CELL_KINDS } from './sheet.ts';
import { textCellTail } from './xlsx-cells.ts';
import { cornerXml, drawingParts, type Placed } from './xlsx-drawing.ts';
import {
  columnLetters,
  DECLARATION,
  MAIN,
  packageParts,
  RELATIONSHIP,
  styleIndex,
  tabPath,
  type Style,
} from './xlsx-parts.ts';

interface Cell {
  value: Value;
  style: Style;
}

interface Grid {
  name: string;
  rows: Cell[][];
  widths: number[];
  placed: Placed[];
}

/** In points, and in characters. */
const [CHART, ROW_HEIGHT, PAGE_WIDTH] = [{ width: 600, height: 300 }, 15, 108];
const MAX_NAME = 31;

function plotTable({ categories, categoryTitle, series, isRatio }: Plot): Table {
  const kindOf = ({ values }: Series): Kind => {
    if (isRatio) return 'share';
    if (values.every((value) => Number.isInteger(value ?? 0))) return 'count';
    return values.some((value) => Math.abs(value ?? 0) >= 1000) ? 'money' : 'price';
  };
  return tableOf(
    [...categories.keys()],
    [
      ['category', categoryTitle || ' ', 'text', (row) => categories[row] ?? ''],
      ...series.map((one): ColumnOf<number> => [one.name, one.name, kindOf(one), (row) => one.values[row] ?? null]),
    ],
  );
}

/** Text that follows another column stands off from it. */
function cellsOf({ columns, rows }: Table): Cell[][] {
  const headers = columns.map(({ header, kind }, index): Cell => ({
    value: header,
    style: kind !== 'text' ? 'rightHeader' : index > 0 ? 'indentedHeader' : 'header',
  }));
  const cellOf = (value: Value, kind: Kind, index: number): Cell => {
    if (kind === 'text') return { value, style: index > 0 ? 'indentedText' : 'text' };
    return { value, style: typeof value === 'string' ? 'rightText' : CELL_KINDS[kind] };
  };
  return [
    headers,
    ...rows.map(({ cells }) => columns.map(({ kind }, index) => cellOf(cells[index] ?? null, kind, index))),
  ];
}

function widthsOf(rows: Cell[][]): number[] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [index, { value }] of row.entries()) {
      const needed = typeof value === 'number' ? formatValue(value, 'money').length + 2 : widthOf(value ?? '') * 1.15;
      widths[index] = Math.min(90, Math.max(widths[index] ?? 12, Math.ceil(needed) + 2));
    }
  return widths;
}

function sheetXml({ rows, widths, placed }: Grid): string {
  const cellXml = ({ value, style }: Cell, reference: string): string => {
    if (typeof value === 'string') return `<c r="${reference}${textCellTail(value, styleIndex(style))}`;
    return Number.isFinite(value) ? `<c r="${reference}" s="${styleIndex(style)}"><v>${String(value)}</v></c>` : '';
  };
  const data = rows.map((cells, row) => {
    const height = cells[0]?.style === 'title' ? ROW_HEIGHT + 6 : ROW_HEIGHT;
    return `<row r="${row + 1}" ht="${height}" customHeight="1">${cells.map((cell, column) => cellXml(cell, `${columnLetters(column)}${row + 1}`)).join('')}</row>`;
  });
  const columns = widths.map(
    (width, index) => `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`,
  );
  const isWide = widths.reduce((sum, width) => sum + width, 0) > 1.3 * PAGE_WIDTH;
  return `${DECLARATION}<worksheet xmlns="${MAIN}" xmlns:r="${RELATIONSHIP}"><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>
<sheetViews><sheetView showGridLines="0" workbookViewId="0"/></sheetViews><sheetFormatPr defaultRowHeight="${ROW_HEIGHT}"/><cols>${columns.join('')}</cols><sheetData>${data.join('')}</sheetData>
<pageMargins left="0.5" right="0.5" top="0.6" bottom="0.6" header="0.3" footer="0.3"/><pageSetup paperSize="9" fitToHeight="0" orientation="${isWide ? 'landscape' : 'portrait'}"/>
<ignoredErrors><ignoredError sqref="A1:${columnLetters(widths.length - 1)}${rows.length}" numberStoredAsText="1"/></ignoredErrors>${placed.length > 0 ? '<drawing r:id="rId1"/>' : ''}</worksheet>`;
}

function workbookOf(grids: Grid[]): Promise<Buffer> {
  const tabs = grids.map(({ name }) => ({ name, columns: [], rows: 0, filtered: false }));
  return zipOf([
    ...packageParts(
      tabs,
      grids.flatMap(({ placed }, index) => drawingParts(placed, index)),
    ),
    ...grids.map((grid, index): [string, string] => [`xl/${tabPath(index)}`, sheetXml(grid)]),
  ]);
}

export const EMBEDDED_CELLS: ChartCells = { sheet: 'Sheet1', headerRow: 1, column: 1 };

/** The workbook behind a slide's chart, which PowerPoint opens to edit it. */
export function plotWorkbook(plot: Plot): Promise<Buffer> {
  const rows = cellsOf(plotTable(plot));
  return workbookOf([{ name: EMBEDDED_CELLS.sheet, rows, widths: widthsOf(rows), placed: [] }]);
}

/** Its number makes it unique. The rest is what Excel allows of the tile's name. */
function tabName(name: string, place: number): string {
  const whole = `${place + 1} ${name.replace(/[[\]:*?/\\\p{Cc}]+/gu, ' ').replace(/_(?=x\w{4}_)/g, ' ')}`;
  const cut =
    whole.length > MAX_NAME
      ? whole
          .slice(0, MAX_NAME + 1)
          .replace(/(?<=\S{2}.*)\s\S*$/, '')
          .slice(0, MAX_NAME)
      : whole;
  return cut.toWellFormed().replace(/['\s]+$/, '');
}

/** Top to bottom: the title, the words, the notes and source, the chart, and its figures. */
async function gridOf(page: Page, place: number, language: Locale): Promise<Grid> {
  const { title, plot, picture, table } = page;
  const name = tabName(page.name, place);
  const lines = (texts: string[], style: Style, width: number): Cell[][] =>
    texts.flatMap((text) => linesOf(text, width)).map((value) => [{ value, style }]);
  const shown = (table?.rows.length ?? 0) - page.sums;
  const cut =
    (page.rowCount ?? 0) > shown
      ? [fill(TEXTS.documents.firstRows, { shown, rows: page.rowCount ?? 0 })[language]]
      : [];
  const words = [
    ...lines([title], 'title', PAGE_WIDTH * 0.72),
    ...lines(page.subtitle ? [page.subtitle] : [], 'note', PAGE_WIDTH),
    ...lines(page.lead, 'text', PAGE_WIDTH * 0.92),
    ...lines([...cut, ...page.foot], 'note', PAGE_WIDTH),
    [],
  ];
  const height = picture ? (CHART.width * PICTURE.height) / PICTURE.width : CHART.height;
  const room: Cell[][] = (plot ?? picture) ? Array.from({ length: Math.ceil(height / ROW_HEIGHT) + 1 }, () => []) : [];
  const facts = page.facts.map(({ label, kind, value, remarks = [] }): Cell[] => [
    { value: label, style: 'text' },
    { value, style: typeof value === 'string' ? 'rightText' : CELL_KINDS[kind] },
    ...remarks.map((remark): Cell => ({ value: remark, style: 'rightText' })),
  ]);
  const blocks = [plot ? cellsOf(plotTable(plot)) : [], facts, table ? cellsOf(table) : []];
  const figures = blocks.flatMap((block) => (block.length > 0 ? [...block, []] : []));

  const anchor = (content: string): string =>
    `<xdr:oneCellAnchor><xdr:from>${cornerXml(0, words.length)}</xdr:from><xdr:ext cx="${emu(CHART.width)}" cy="${emu(height)}"/>${content}</xdr:oneCellAnchor>`;
  const cells = { sheet: name, headerRow: words.length + room.length + 1, column: 1 };
  const placed: Placed[] = [];
  if (plot) placed.push({ title, anchor, chart: chartXml(plot, { cells, language, points: 9 }) });
  if (picture) placed.push({ title, anchor, png: await pngOf(picture) });
  // Text alone runs over several columns, since LibreOffice does not shrink a single one to the page.
  const widths = figures.length > 0 ? widthsOf(figures) : Array<number>(9).fill(PAGE_WIDTH / 9);
  return {
    name,
    rows: [...words, ...room, ...figures],
    widths,
    placed,
  };
}

/** A sheet for each tile, with a chart that reads its cells. */
export async function boardWorkbook({ contents, language }: BoardDocument<Page>): Promise<Buffer> {
  return workbookOf(await Promise.all(contents.map((page, place) => gridOf(page, place, language))));
}
