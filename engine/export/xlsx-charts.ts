import type { Plot } from '../../contract/analysis/boards/index.ts';
import { chartXml } from './chart.ts';
import type { SheetChart } from './sheet.ts';
import { cornerXml, drawingParts, type Placed } from './xlsx-drawing.ts';
import type { Part, Tab } from './xlsx-parts.ts';

const CHART_CELLS = { columns: 8, rows: 16 };
const GAP_EMU = 100_000;
const CHARTS_ACROSS = 2;

function plotOf({ type, categoryTitle, valueTitle, points }: SheetChart): Plot {
  const look =
    type === 'line' ? ({ as: 'line', colour: '#e07f10' } as const) : ({ as: 'bars', colour: '#3b7ddd' } as const);
  const series = [{ name: valueTitle, values: points.map(([, value]) => value), ...look }];
  return {
    categories: points.map(([category]) => category),
    categoryTitle,
    valueTitle,
    series,
    isAcross: type === 'bars',
  };
}

/** A tab's charts, in a grid beside its columns. */
export function chartParts({ columns, charts = [] }: Tab, tabIndex: number): Part[] {
  const placed = charts.map((chart, place): Placed => {
    const { title, source, language } = chart;
    const column = columns.length + (place % CHARTS_ACROSS) * CHART_CELLS.columns;
    const row = 1 + Math.floor(place / CHARTS_ACROSS) * CHART_CELLS.rows;
    const corners = `<xdr:from>${cornerXml(column, row, GAP_EMU)}</xdr:from><xdr:to>${cornerXml(column + CHART_CELLS.columns, row + CHART_CELLS.rows)}</xdr:to>`;
    const cells = { sheet: source, headerRow: 1, column: chart.column };
    return {
      title,
      chart: chartXml(plotOf(chart), { cells, language, title, points: 8 }),
      anchor: (content) => `<xdr:twoCellAnchor>${corners}${content}</xdr:twoCellAnchor>`,
    };
  });
  return drawingParts(placed, tabIndex);
}
