import type { Plot, Series } from '../../contract/analysis/boards/index.ts';
import type { Locale } from '../../contract/core/messages.ts';
import {
  bubblesXml,
  chartKindOf,
  numberFormat,
  seriesXml,
  textStyle,
  type ChartCells,
  type SeriesContext,
} from './chart-series.ts';
import { COLOURS, DRAWING, emu, NO_FILL, paragraphXml, solid, type Font } from './drawing-ml.ts';
import { shortFormat } from './number-formats.ts';
import { RELATIONSHIP } from './xlsx-parts.ts';

export interface ChartOptions {
  cells: ChartCells;
  language: Locale;
  /** The size of its labels. */
  points: number;
  /** Where no title stands above it. */
  title?: string;
  /** On a slide, its first relationship is the workbook that holds its cells. */
  isEmbedded?: boolean;
}

const AXES = '<c:axId val="1"/><c:axId val="2"/>';
const NO_TICKS = '<c:majorTickMark val="none"/><c:minorTickMark val="none"/>';
const RULE = `<c:spPr><a:ln w="${emu(0.75)}">${solid(COLOURS.rule)}</a:ln></c:spPr>`;
const TIME_LABELS = 12;

function titleXml(text: string | undefined, font: Font, isUpright = false): string {
  const body = isUpright ? '<a:bodyPr rot="-5400000" vert="horz"/>' : '<a:bodyPr/>';
  return text
    ? `<c:title><c:tx><c:rich>${body}${paragraphXml(text, font, 'ctr')}</c:rich></c:tx><c:overlay val="0"/></c:title>`
    : '';
}

function axesXml(plot: Plot, format: string, points: number): string {
  const { isAcross = false, categories, origin, scale, series } = plot;
  const quiet = { points, colour: COLOURS.muted };
  const isTime = categories.every((name) => /^\d{4}/.test(name) && name.length <= 10);
  const skip = isTime && !isAcross ? Math.ceil(categories.length / (points < 9 ? TIME_LABELS / 2 : TIME_LABELS)) : 1;
  // LibreOffice skips no label that is set level, and would break each into a column of digits.
  const level =
    isAcross || (skip === 1 && categories.length <= TIME_LABELS) ? '<a:bodyPr rot="0" vert="horz"/>' : undefined;
  // Each bar says its figure, and a row of long ticks would run together.
  const isRead = isAcross && series.every(({ labels }) => labels === true);
  const isAllAreas = series.every(({ as }) => as === 'area');
  const fromZero = startsAtZero(plot) ? '<c:min val="0"/>' : '';
  const max = scale?.max === undefined ? '' : `<c:max val="${scale.max}"/>`;
  const ends = scale ? `${max}<c:min val="${scale.min}"/>` : fromZero;
  // Bars are listed from the top, which would also move the axis of values there unless it crosses at the far end.
  return `<c:catAx><c:axId val="1"/><c:scaling><c:orientation val="${isAcross ? 'maxMin' : 'minMax'}"/></c:scaling><c:delete val="0"/><c:axPos val="${isAcross ? 'l' : 'b'}"/>
${numberFormat('General')}${NO_TICKS}<c:tickLblPos val="low"/>${RULE}${textStyle({ points: level ? points : Math.max(points - 3, 7) }, level)}<c:crossAx val="2"/>
${origin === undefined ? '<c:crosses val="autoZero"/>' : `<c:crossesAt val="${origin}"/>`}<c:auto val="0"/><c:tickLblSkip val="${skip}"/><c:noMultiLvlLbl val="1"/></c:catAx>
<c:valAx><c:axId val="2"/><c:scaling><c:orientation val="minMax"/>${ends}</c:scaling><c:delete val="0"/><c:axPos val="${isAcross ? 'b' : 'l'}"/>
${isRead ? '' : `<c:majorGridlines>${RULE}</c:majorGridlines>`}${titleXml(plot.valueTitle, quiet, !isAcross)}${numberFormat(`${format};-${format};0`)}${NO_TICKS}<c:tickLblPos val="${isRead ? 'none' : 'nextTo'}"/>
<c:spPr><a:ln>${NO_FILL}</a:ln></c:spPr>${textStyle(quiet)}<c:crossAx val="1"/><c:crosses val="${isAcross ? 'max' : 'autoZero'}"/><c:crossBetween val="${isAllAreas ? 'midCat' : 'between'}"/>${scale?.step ? `<c:majorUnit val="${scale.step}"/>` : ''}</c:valAx>`;
}

function bubbleArea(context: SeriesContext): string {
  const { series, bubbles } = context.plot;
  const quiet = { points: context.points, colour: COLOURS.muted };
  const axis = (id: 1 | 2, format: string): string =>
    `<c:valAx><c:axId val="${id}"/><c:scaling><c:orientation val="minMax"/></c:scaling><c:delete val="0"/><c:axPos val="${id === 1 ? 'b' : 'l'}"/>
<c:majorGridlines>${RULE}</c:majorGridlines>${titleXml(series[id - 1]?.name, quiet, id === 2)}${numberFormat(format)}${NO_TICKS}<c:tickLblPos val="low"/>${RULE}${textStyle(quiet)}<c:crossAx val="${3 - id}"/><c:crosses val="autoZero"/><c:crossBetween val="midCat"/></c:valAx>`;
  return `<c:bubbleChart><c:varyColors val="0"/>${bubblesXml(context)}<c:bubbleScale val="60"/>${AXES}</c:bubbleChart>${axis(1, bubbles?.isRatioAcross ? '0%' : 'General')}${axis(2, 'General')}`;
}

/** Office would cut the foot off bars of like height, and so overstate their difference. */
const startsAtZero = ({ series, origin }: Plot): boolean =>
  origin === undefined &&
  series.some(({ as }) => as === 'bars' || as === 'area') &&
  series.every(({ as, values }) => as === 'cells' || values.every((value) => (value ?? 0) >= 0));

/** In percent of a bar's width. A bar or two would otherwise fill the chart. */
const gapOf = ({ categories }: Plot): number => Math.min(500, Math.max(45, Math.round(725 / categories.length) - 100));

/** A chart of Office's own, which follows its cells. The elements stand in the order that the schema demands. */
export function chartXml(plot: Plot, { cells, language, points, title, isEmbedded }: ChartOptions): string {
  const format = shortFormat(plot, language);
  const { area = [], bar = [], line = [] } = Object.groupBy(plot.series, chartKindOf);
  const group = (kind: string, own: Series[], before: string, after: string): string =>
    own.length === 0
      ? ''
      : `<c:${kind}Chart>${before}<c:varyColors val="0"/>${own.map((series) => seriesXml(series, { plot, cells, format, points })).join('')}${after}${AXES}</c:${kind}Chart>`;
  const grouping = (otherwise: string): string => `<c:grouping val="${plot.isStacked ? 'stacked' : otherwise}"/>`;
  const groups = [
    group('area', area, grouping('standard'), ''),
    group(
      'bar',
      bar,
      `<c:barDir val="${plot.isAcross ? 'bar' : 'col'}"/>${grouping('clustered')}`,
      `<c:gapWidth val="${gapOf(plot)}"/><c:overlap val="${plot.isStacked ? 100 : 0}"/>`,
    ),
    group('line', line, '<c:grouping val="standard"/>', '<c:marker val="1"/>'),
  ];
  const plotted = plot.bubbles
    ? bubbleArea({ plot, cells, format, points })
    : groups.join('') + axesXml(plot, format, points);
  const drawn = [...area, ...bar, ...line];
  const unlisted = drawn.map(({ as }, index) =>
    as === 'base' ? `<c:legendEntry><c:idx val="${index}"/><c:delete val="1"/></c:legendEntry>` : '',
  );
  const legend =
    drawn.filter(({ as, colours }) => as !== 'base' && !colours).length > 1
      ? `<c:legend><c:legendPos val="t"/>${unlisted.join('')}<c:overlay val="0"/>${textStyle({ points })}</c:legend>`
      : '';
  return `<c:chartSpace xmlns:c="${DRAWING}/chart" xmlns:a="${DRAWING}/main" xmlns:r="${RELATIONSHIP}"><c:roundedCorners val="0"/>
<c:chart>${titleXml(title, { points: points + 3, isBold: true })}<c:autoTitleDeleted val="${Number(!title)}"/><c:plotArea><c:layout/>${plotted}</c:plotArea>${legend}<c:plotVisOnly val="1"/><c:dispBlanksAs val="gap"/></c:chart>
<c:spPr>${solid(COLOURS.white)}<a:ln>${isEmbedded ? NO_FILL : solid(COLOURS.rule)}</a:ln></c:spPr>${isEmbedded ? '<c:externalData r:id="rId1"><c:autoUpdate val="0"/></c:externalData>' : ''}</c:chartSpace>`;
}
