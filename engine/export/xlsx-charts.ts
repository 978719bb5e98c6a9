import type { SheetChart } from './sheet.ts';
import { columnLetters, escapeXml, RELATIONSHIP, relationshipsXml, type Part, type Tab } from './xlsx-parts.ts';

const DRAWING = 'http://schemas.openxmlformats.org/drawingml/2006';
const CONTENT = 'application/vnd.openxmlformats-officedocument';

const CHART_CELLS = { columns: 8, rows: 16 };
const GAP_EMU = 100_000;
const CHARTS_ACROSS = 2;

const fill = (colour: string): string => `<a:solidFill><a:srgbClr val="${colour}"/></a:solidFill>`;
const [BLUE, ORANGE, GREY, INK] = [fill('3B7DDD'), fill('E07F10'), fill('DDE2E9'), fill('1A2230')];

const LEVEL_TEXT = '<c:txPr><a:bodyPr rot="0" vert="horz"/><a:p><a:pPr><a:defRPr sz="800"/></a:pPr></a:p></c:txPr>';

function titleXml(text: string, points: number, bold: boolean): string {
  const font = `sz="${points * 100}" b="${Number(bold)}"`;
  return `<c:title><c:tx><c:rich><a:bodyPr/><a:p><a:pPr><a:defRPr ${font}/></a:pPr><a:r><a:rPr ${font}>${INK}</a:rPr><a:t>${escapeXml(text)}</a:t></a:r></a:p></c:rich></c:tx><c:overlay val="0"/></c:title>`;
}

function seriesXml({ type, source, column, valueTitle, points }: SheetChart): string {
  const cells = (index: number, first: number, last: number): string =>
    `<c:f>'${escapeXml(source)}'!$${columnLetters(index)}$${first}:$${columnLetters(index)}$${last}</c:f>`;
  const cache = (values: (string | number | null)[]): string =>
    `<c:ptCount val="${values.length}"/>${values.map((value, index) => (value === null ? '' : `<c:pt idx="${index}"><c:v>${escapeXml(String(value))}</c:v></c:pt>`)).join('')}`;
  const last = points.length + 1;
  const look =
    type === 'line'
      ? `<c:spPr><a:ln w="22225">${ORANGE}</a:ln></c:spPr><c:marker><c:symbol val="circle"/><c:size val="4"/><c:spPr>${ORANGE}<a:ln>${ORANGE}</a:ln></c:spPr></c:marker>`
      : `<c:spPr>${BLUE}</c:spPr><c:invertIfNegative val="0"/>`;
  return `<c:ser><c:idx val="0"/><c:order val="0"/>
<c:tx><c:strRef>${cells(column, 1, 1)}<c:strCache>${cache([valueTitle])}</c:strCache></c:strRef></c:tx>${look}
<c:cat><c:strRef>${cells(0, 2, last)}<c:strCache>${cache(points.map(([category]) => category))}</c:strCache></c:strRef></c:cat>
<c:val><c:numRef>${cells(column, 2, last)}<c:numCache><c:formatCode>General</c:formatCode>${cache(points.map(([, value]) => value))}</c:numCache></c:numRef></c:val>
${type === 'line' ? '<c:smooth val="0"/>' : ''}</c:ser>`;
}

/** Short enough for an axis, with the digits that tell its ticks apart. */
function axisFormat({ points }: SheetChart): string {
  const largest = Math.max(0, ...points.map(([, value]) => Math.abs(value ?? 0)));
  if (largest >= 1e7) return '#,##0,,"M"';
  if (largest >= 1e6) return '0.0,,"M"';
  return largest >= 100 ? '#,##0' : 'General';
}

function chartXml(chart: SheetChart): string {
  const isAcross = chart.type === 'bars';
  const axes = '<c:axId val="1"/><c:axId val="2"/>';
  const plot =
    chart.type === 'line'
      ? `<c:lineChart><c:grouping val="standard"/><c:varyColors val="0"/>${seriesXml(chart)}<c:marker val="1"/>${axes}</c:lineChart>`
      : `<c:barChart><c:barDir val="${isAcross ? 'bar' : 'col'}"/><c:grouping val="clustered"/><c:varyColors val="0"/>${seriesXml(chart)}<c:gapWidth val="45"/>${axes}</c:barChart>`;
  const noTicks = '<c:majorTickMark val="none"/><c:minorTickMark val="none"/>';
  // Bars are listed from the top, which would also move the axis of values there unless it crosses at the far end.
  const categories = `<c:catAx><c:axId val="1"/><c:scaling><c:orientation val="${isAcross ? 'maxMin' : 'minMax'}"/></c:scaling><c:delete val="0"/><c:axPos val="${isAcross ? 'l' : 'b'}"/>${isAcross ? '' : titleXml(chart.categoryTitle, 9, false)}<c:numFmt formatCode="General" sourceLinked="0"/>${noTicks}<c:tickLblPos val="low"/><c:spPr><a:ln>${GREY}</a:ln></c:spPr>${isAcross ? LEVEL_TEXT : ''}<c:crossAx val="2"/><c:crosses val="autoZero"/>${isAcross ? '<c:tickLblSkip val="1"/>' : ''}</c:catAx>`;
  const values = `<c:valAx><c:axId val="2"/><c:scaling><c:orientation val="minMax"/></c:scaling><c:delete val="0"/><c:axPos val="${isAcross ? 'b' : 'l'}"/><c:majorGridlines><c:spPr><a:ln>${GREY}</a:ln></c:spPr></c:majorGridlines>${titleXml(chart.valueTitle, 9, false)}<c:numFmt formatCode="${escapeXml(axisFormat(chart))}" sourceLinked="0"/>${noTicks}<c:tickLblPos val="nextTo"/><c:spPr><a:ln><a:noFill/></a:ln></c:spPr><c:crossAx val="1"/><c:crosses val="${isAcross ? 'max' : 'autoZero'}"/><c:crossBetween val="between"/></c:valAx>`;
  return `<c:chartSpace xmlns:c="${DRAWING}/chart" xmlns:a="${DRAWING}/main"><c:roundedCorners val="0"/>
<c:chart>${titleXml(chart.title, 12, true)}<c:autoTitleDeleted val="0"/><c:plotArea><c:layout/>${plot}${categories}${values}</c:plotArea><c:plotVisOnly val="1"/><c:dispBlanksAs val="gap"/></c:chart>
<c:spPr>${fill('FFFFFF')}<a:ln>${GREY}</a:ln></c:spPr><c:txPr><a:bodyPr/><a:lstStyle/><a:p><a:pPr><a:defRPr sz="800"/></a:pPr><a:endParaRPr/></a:p></c:txPr></c:chartSpace>`;
}

/** Charts fill a grid beside the tab's columns. */
function anchorXml({ columns }: Tab, { title }: SheetChart, place: number): string {
  const column = columns.length + (place % CHARTS_ACROSS) * CHART_CELLS.columns;
  const row = 1 + Math.floor(place / CHARTS_ACROSS) * CHART_CELLS.rows;
  const corner = (right: number, down: number, offset: number): string =>
    `<xdr:col>${column + right}</xdr:col><xdr:colOff>${offset}</xdr:colOff><xdr:row>${row + down}</xdr:row><xdr:rowOff>${offset}</xdr:rowOff>`;
  return `<xdr:twoCellAnchor><xdr:from>${corner(0, 0, GAP_EMU)}</xdr:from><xdr:to>${corner(CHART_CELLS.columns, CHART_CELLS.rows, 0)}</xdr:to>
<xdr:graphicFrame macro=""><xdr:nvGraphicFramePr><xdr:cNvPr id="${place + 2}" name="${escapeXml(title)}" descr="${escapeXml(title)}"/><xdr:cNvGraphicFramePr/></xdr:nvGraphicFramePr>
<xdr:xfrm><a:off x="0" y="0"/><a:ext cx="0" cy="0"/></xdr:xfrm>
<a:graphic><a:graphicData uri="${DRAWING}/chart"><c:chart xmlns:c="${DRAWING}/chart" xmlns:r="${RELATIONSHIP}" r:id="rId${place + 1}"/></a:graphicData></a:graphic>
</xdr:graphicFrame><xdr:clientData/></xdr:twoCellAnchor>`;
}

/** The parts that make a tab's charts Excel's own, which follow their cells. */
export function chartParts(tab: Tab, tabIndex: number): Part[] {
  const { charts = [] } = tab;
  if (charts.length === 0) return [];
  const drawing = `drawing${tabIndex + 1}.xml`;
  const chartPath = (place: number): string => `charts/chart${tabIndex * 100 + place + 1}.xml`;
  const anchors = charts.map((chart, place) => anchorXml(tab, chart, place));
  return [
    {
      path: `xl/worksheets/_rels/sheet${tabIndex + 1}.xml.rels`,
      xml: relationshipsXml([['drawing', `../drawings/${drawing}`]]),
    },
    {
      path: `xl/drawings/${drawing}`,
      type: `${CONTENT}.drawing+xml`,
      xml: `<xdr:wsDr xmlns:xdr="${DRAWING}/spreadsheetDrawing" xmlns:a="${DRAWING}/main">${anchors.join('')}</xdr:wsDr>`,
    },
    {
      path: `xl/drawings/_rels/${drawing}.rels`,
      xml: relationshipsXml(charts.map((_, place) => ['chart', `../${chartPath(place)}`])),
    },
    ...charts.map((chart, place) => ({
      path: `xl/${chartPath(place)}`,
      type: `${CONTENT}.drawingml.chart+xml`,
      xml: chartXml(chart),
    })),
  ];
}
