import { CHART_TYPE, chartGraphic, CONTENT, DRAWING, pictureFill, RECTANGLE } from './drawing-ml.ts';
import { escapeXml, relationshipsXml, type Part } from './xlsx-parts.ts';

/** A chart or a picture on a sheet. `anchor` wraps it in its place. */
export type Placed = { title: string; anchor: (content: string) => string } & ({ chart: string } | { png: Buffer });

export const cornerXml = (column: number, row: number, offset = 0): string =>
  `<xdr:col>${column}</xdr:col><xdr:colOff>${offset}</xdr:colOff><xdr:row>${row}</xdr:row><xdr:rowOff>${offset}</xdr:rowOff>`;

function frameXml(placed: Placed, place: number): string {
  const named = `<xdr:cNvPr id="${place + 2}" name="${escapeXml(placed.title)}" descr="${escapeXml(placed.title)}"/>`;
  const frame =
    'png' in placed
      ? `<xdr:pic><xdr:nvPicPr>${named}<xdr:cNvPicPr/></xdr:nvPicPr><xdr:blipFill>${pictureFill(place + 1)}</xdr:blipFill><xdr:spPr>${RECTANGLE}</xdr:spPr></xdr:pic>`
      : `<xdr:graphicFrame macro=""><xdr:nvGraphicFramePr>${named}<xdr:cNvGraphicFramePr/></xdr:nvGraphicFramePr><xdr:xfrm><a:off x="0" y="0"/><a:ext cx="0" cy="0"/></xdr:xfrm>${chartGraphic(place + 1)}</xdr:graphicFrame>`;
  return placed.anchor(`${frame}<xdr:clientData/>`);
}

/** The parts that put charts and pictures on a tab. */
export function drawingParts(all: Placed[], tabIndex: number): Part[] {
  if (all.length === 0) return [];
  const drawing = `drawing${tabIndex + 1}.xml`;
  const contents = all.map((placed, place): Part => {
    const number = tabIndex * 100 + place + 1;
    return 'png' in placed
      ? { path: `xl/media/image${number}.png`, type: 'image/png', content: placed.png }
      : { path: `xl/charts/chart${number}.xml`, type: CHART_TYPE, content: placed.chart };
  });
  return [
    {
      path: `xl/worksheets/_rels/sheet${tabIndex + 1}.xml.rels`,
      content: relationshipsXml([['drawing', `../drawings/${drawing}`]]),
    },
    {
      path: `xl/drawings/${drawing}`,
      type: `${CONTENT}.drawing+xml`,
      content: `<xdr:wsDr xmlns:xdr="${DRAWING}/spreadsheetDrawing" xmlns:a="${DRAWING}/main">${all.map(frameXml).join('')}</xdr:wsDr>`,
    },
    {
      path: `xl/drawings/_rels/${drawing}.rels`,
      content: relationshipsXml(
        contents.map(({ path, type }) => [type === CHART_TYPE ? 'chart' : 'image', path.replace('xl', '..')]),
      ),
    },
    ...contents,
  ];
}
