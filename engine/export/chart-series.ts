import type { Plot, Series } from '../../contract/analysis/boards/index.ts';
import { COLOURS, emu, fontXml, NO_FILL, rgb, solid, translucent, type Font } from './drawing-ml.ts';
import { columnLetters, escapeXml } from './xlsx-parts.ts';

/** Where a chart's data stands: names in the first column, and a column for each series, under one row of headers. */
export interface ChartCells {
  sheet: string;
  headerRow: number;
  /** The first series', from 0. */
  column: number;
}

export interface SeriesContext {
  plot: Plot;
  cells: ChartCells;
  format: string;
  points: number;
}

const NAMED_BUBBLES = 10;

export const textStyle = (font: Font, body = '<a:bodyPr/>'): string =>
  `<c:txPr>${body}<a:lstStyle/><a:p><a:pPr>${fontXml('defRPr', font)}</a:pPr><a:endParaRPr/></a:p></c:txPr>`;

export const numberFormat = (code: string): string => `<c:numFmt formatCode="${escapeXml(code)}" sourceLinked="0"/>`;

const cacheOf = (values: (string | number | null)[]): string =>
  `<c:ptCount val="${values.length}"/>${values.map((value, index) => (value === null ? '' : `<c:pt idx="${index}"><c:v>${escapeXml(String(value))}</c:v></c:pt>`)).join('')}`;

const rangeIn =
  (cells: ChartCells) =>
  (column: number, first: number, last: number): string =>
    `<c:f>'${escapeXml(cells.sheet.replaceAll("'", "''"))}'!$${columnLetters(column)}$${first}:$${columnLetters(column)}$${last}</c:f>`;

function barLook({ as, colour, colours, hatches, values }: Series): string {
  const plain = '<c:invertIfNegative val="0"/>';
  if (as === 'base') return `<c:spPr>${NO_FILL}<a:ln>${NO_FILL}</a:ln></c:spPr>${plain}`;
  const points = values.map((_, index) => {
    const [own = colour, hatch] = [colours?.[index], hatches?.[index]];
    const fill = hatch
      ? `<a:pattFill prst="${hatch === 'x' ? 'diagCross' : 'wdUpDiag'}"><a:fgClr>${rgb(own)}</a:fgClr><a:bgClr>${rgb(COLOURS.white)}</a:bgClr></a:pattFill>`
      : solid(own);
    return hatch || own !== colour ? `<c:dPt><c:idx val="${index}"/>${plain}<c:spPr>${fill}</c:spPr></c:dPt>` : '';
  });
  return `<c:spPr>${solid(colour)}</c:spPr>${plain}${points.join('')}`;
}

function lineLook({ as, colour, hatches = [], values }: Series): string {
  const isJoined = as === 'line' || as === 'dotted';
  const stroke = `<a:ln w="${emu(as === 'line' ? 2 : 1.25)}">${isJoined ? solid(colour) : NO_FILL}${as === 'dotted' ? '<a:prstDash val="sysDot"/>' : ''}</a:ln>`;
  const [symbol, size] =
    as === 'dashes' ? ['dash', 14] : as === 'diamonds' ? ['diamond', 7] : ['circle', values.length > 40 ? 3 : 5];
  const marker = (fill: string, points = size): string =>
    `<c:marker><c:symbol val="${symbol}"/><c:size val="${points}"/><c:spPr>${solid(fill)}<a:ln>${solid(colour)}</a:ln></c:spPr></c:marker>`;
  const hollow = hatches.map((hatch, index) =>
    hatch ? `<c:dPt><c:idx val="${index}"/>${marker(COLOURS.white, 7)}</c:dPt>` : '',
  );
  return `<c:spPr>${stroke}</c:spPr>${marker(colour)}${hollow.join('')}`;
}

const showing = (shown: 'Val' | 'SerName'): string =>
  ['LegendKey', 'Val', 'CatName', 'SerName', 'Percent', 'BubbleSize']
    .map((part) => `<c:show${part} val="${Number(part === shown)}"/>`)
    .join('');

/** A series for each bubble, since a label can show a series' name and no other text from the cells. */
export function bubblesXml({ plot: { categories, series }, cells, points }: SeriesContext): string {
  const bubbles = categories.map((name, place) => {
    const row = cells.headerRow + 1 + place;
    const figures = ['xVal', 'yVal', 'bubbleSize'].map(
      (part, index) =>
        `<c:${part}><c:numRef>${rangeIn(cells)(cells.column + index, row, row)}<c:numCache>${cacheOf([series[index]?.values[place] ?? null])}</c:numCache></c:numRef></c:${part}>`,
    );
    return `<c:ser><c:idx val="${place}"/><c:order val="${place}"/><c:tx><c:strRef>${rangeIn(cells)(0, row, row)}<c:strCache>${cacheOf([name])}</c:strCache></c:strRef></c:tx>
<c:spPr>${translucent(series[0]?.colours?.[place] ?? COLOURS.accent)}<a:ln>${solid(COLOURS.white)}</a:ln></c:spPr><c:invertIfNegative val="0"/>
${place < NAMED_BUBBLES ? `<c:dLbls>${textStyle({ points: points - 2 })}<c:dLblPos val="ctr"/>${showing('SerName')}</c:dLbls>` : ''}${figures.join('')}<c:bubble3D val="0"/></c:ser>`;
  });
  return bubbles.join('');
}

/** They show the cells' own figures, and so follow an edit. */
function labelsXml({ as, labels }: Series, { format, points }: SeriesContext): string {
  if (!labels) return '';
  const label = (code: string): string =>
    `${numberFormat(code)}<c:spPr>${NO_FILL}</c:spPr>${textStyle({ points })}<c:dLblPos val="${as === 'base' ? 'inBase' : 'outEnd'}"/>${showing('Val')}`;
  const signed =
    labels === true
      ? []
      : labels.map((sign, index) => {
          // Whichever side of zero its bar is on.
          const code = `"${sign === '-' ? '−' : sign}"${format}`;
          return sign ? `<c:dLbl><c:idx val="${index}"/>${label(`${code};${code}`)}</c:dLbl>` : '';
        });
  return `<c:dLbls>${signed.join('')}${label(format)}</c:dLbls>`;
}

export function seriesXml(series: Series, context: SeriesContext): string {
  const { plot, cells } = context;
  const place = plot.series.indexOf(series);
  const { headerRow } = cells;
  const range = rangeIn(cells);
  const rows = [headerRow + 1, headerRow + plot.categories.length] as const;
  const kind = chartKindOf(series);
  const look =
    kind === 'bar' ? barLook(series) : kind === 'line' ? lineLook(series) : `<c:spPr>${solid(series.colour)}</c:spPr>`;
  return `<c:ser><c:idx val="${place}"/><c:order val="${place}"/>
<c:tx><c:strRef>${range(cells.column + place, headerRow, headerRow)}<c:strCache>${cacheOf([series.name])}</c:strCache></c:strRef></c:tx>${look}${labelsXml(series, context)}
<c:cat><c:strRef>${range(0, ...rows)}<c:strCache>${cacheOf(plot.categories)}</c:strCache></c:strRef></c:cat>
<c:val><c:numRef>${range(cells.column + place, ...rows)}<c:numCache><c:formatCode>General</c:formatCode>${cacheOf(series.values)}</c:numCache></c:numRef></c:val>
${kind === 'line' ? '<c:smooth val="0"/>' : ''}</c:ser>`;
}

export function chartKindOf({ as }: Series): 'bar' | 'line' | 'area' | 'none' {
  if (as === 'bars' || as === 'base') return 'bar';
  return as === 'area' ? 'area' : as === 'cells' ? 'none' : 'line';
}
