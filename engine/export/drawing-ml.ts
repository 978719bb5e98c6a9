import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { escapeXml, RELATIONSHIP } from './xlsx-parts.ts';

export const DRAWING = 'http://schemas.openxmlformats.org/drawingml/2006';
export const CONTENT = 'application/vnd.openxmlformats-officedocument';
export const CHART_TYPE = `${CONTENT}.drawingml.chart+xml`;

export const COLOURS = {
  ink: '#1a2230',
  muted: '#5b6779',
  rule: '#dde2e9',
  pale: '#f2f4f7',
  accent: '#1f4e8c',
  white: '#ffffff',
};
export const NO_FILL = '<a:noFill/>';

/** Office measures in 12,700ths of a point. */
export const emu = (points: number): number => Math.round(points * 12_700);

export const rgb = (colour: string): string => `<a:srgbClr val="${colour.slice(1, 7).toUpperCase()}"/>`;
export const solid = (colour: string): string => `<a:solidFill>${rgb(colour)}</a:solidFill>`;

export const translucent = (colour: string): string =>
  `<a:solidFill>${rgb(colour).replace('/>', '><a:alpha val="55000"/></a:srgbClr>')}</a:solidFill>`;

export interface Font {
  points: number;
  colour?: string;
  isBold?: boolean;
  face?: string;
}

export const fontXml = (
  tag: 'rPr' | 'defRPr' | 'endParaRPr',
  { points, colour = COLOURS.ink, isBold = false, face }: Font,
): string =>
  `<a:${tag} sz="${Math.round(points * 100)}" b="${Number(isBold)}">${solid(colour)}${face ? `<a:latin typeface="${face}"/>` : ''}</a:${tag}>`;

export function paragraphXml(text: string, font: Font, align: 'l' | 'r' | 'ctr' = 'l', gap = 0): string {
  const run = text ? `<a:r>${fontXml('rPr', font)}<a:t>${escapeXml(text)}</a:t></a:r>` : fontXml('endParaRPr', font);
  const after = gap > 0 ? `<a:spcAft><a:spcPts val="${Math.round(gap * 100)}"/></a:spcAft>` : '';
  return `<a:p><a:pPr algn="${align}">${after}</a:pPr>${run}</a:p>`;
}

export const chartGraphic = (relationship: number): string =>
  `<a:graphic><a:graphicData uri="${DRAWING}/chart"><c:chart xmlns:c="${DRAWING}/chart" xmlns:r="${RELATIONSHIP}" r:id="rId${relationship}"/></a:graphicData></a:graphic>`;

export const pictureFill = (relationship: number): string =>
  `<a:blip xmlns:r="${RELATIONSHIP}" r:embed="rId${relationship}"/><a:stretch><a:fillRect/></a:stretch>`;

export const RECTANGLE = '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>';

export async function pngOf(svg: string): Promise<Buffer> {
  const { renderAsync } = await import('@resvg/resvg-js');
  return (await renderAsync(svg, { fitTo: { mode: 'zoom', value: 2.5 } })).asPng();
}

export function zipOf(parts: [path: string, content: string | Buffer][]): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [path, content] of parts) zip.addBuffer(Buffer.from(content), path);
  zip.end();
  return buffer(zip.outputStream);
}
