import {
  BOLD,
  emsOf,
  PICTURE,
  SLIDE,
  type BoardDocument,
  type SetTable,
  type SetText,
  type Slide,
} from '../../contract/analysis/boards/index.ts';
import type { Locale } from '../../contract/core/messages.ts';
import { chartXml } from './chart.ts';
import {
  CHART_TYPE,
  chartGraphic,
  COLOURS,
  CONTENT,
  DRAWING,
  emu,
  NO_FILL,
  paragraphXml,
  pictureFill,
  pngOf,
  RECTANGLE,
  solid,
  zipOf,
  type Font,
} from './drawing-ml.ts';
import {
  across,
  frameParts,
  LAYOUT,
  NAMESPACES,
  placeXml,
  slideNumber,
  textShape,
  treeXml,
  typeOf,
  type Box,
  type Shape,
} from './pptx-frame.ts';
import { EMBEDDED_CELLS, plotWorkbook } from './xlsx-pages.ts';
import { escapeXml, packageOf, relationshipsXml, type Part } from './xlsx-parts.ts';

const CARD_GAP = 12;
/** A slide's first relationship is its layout. */
const BODY_RELATIONSHIP = 2;

function words(
  name: string,
  { paragraphs, points, gap, ...band }: SetText,
  font: Partial<Font> = {},
  more: Partial<Box> = {},
): Shape[] {
  const xml = paragraphs.map((text) => paragraphXml(text, { points, ...font }, 'l', gap)).join('');
  const placeholder = name === 'Title' ? 'title' : undefined;
  return xml ? [textShape({ name, placeholder, box: { ...across(band), ...more }, paragraphs: xml })] : [];
}

function cardsOf({ facts, points, ...band }: Slide['cards']): Shape[] {
  const { left, width: whole } = across(band);
  const width = (whole - CARD_GAP * (facts.length - 1)) / facts.length;
  const quiet = { points: points > 20 ? 13 : 10, colour: COLOURS.muted };
  const lines = Math.max(...facts.map(({ remarks }) => remarks.length));
  // A figure has a sign, or a space before a Chinese unit, that is wider than letters are.
  const size = Math.min(points, ...facts.map(({ figure }) => Math.floor((width - 24) / (emsOf(figure) * BOLD + 0.6))));
  return facts.map(({ label, figure, remarks }, place) => {
    const paragraphs = [
      paragraphXml(label, quiet),
      paragraphXml(figure, { points: size, isBold: true }),
      // As many in each card, so that their figures stand level.
      ...Array.from({ length: lines }, (_, line) =>
        paragraphXml(remarks[line] ?? '', { ...quiet, points: points > 30 ? 12 : 10 }),
      ),
    ];
    const box = { ...band, left: left + place * (width + CARD_GAP), width };
    return textShape({
      name: 'Figure',
      box,
      paragraphs: paragraphs.join(''),
      fill: COLOURS.pale,
      anchor: 'ctr',
      inset: 12,
    });
  });
}

const frameOf =
  (title: string, box: Box, graphic: string): Shape =>
  (id) =>
    `<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="${id}" name="Figures" descr="${escapeXml(title)}"/><p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr><p:xfrm>${placeXml(box)}</p:xfrm>${graphic}</p:graphicFrame>`;

function tableGraphic({ points, columns, rows }: SetTable): string {
  const borders = ['L', 'R', 'T', 'B']
    .map((side) => `<a:ln${side} w="${emu(0.75)}">${'TB'.includes(side) ? solid(COLOURS.rule) : NO_FILL}</a:ln${side}>`)
    .join('');
  const fills = { header: solid(COLOURS.accent), row: NO_FILL, sum: solid(COLOURS.pale) };
  const rowXml = ({ cells, height, role }: SetTable['rows'][number]): string => {
    const font = { points, isBold: role !== 'row', colour: role === 'header' ? COLOURS.white : COLOURS.ink };
    const xml = cells.map(
      (text, index) =>
        `<a:tc><a:txBody><a:bodyPr/><a:lstStyle/>${paragraphXml(text, font, columns[index]?.isNumber ? 'r' : 'l')}</a:txBody><a:tcPr marL="${emu(6 + (columns[index]?.indent ?? 0))}" marR="${emu(6)}" marT="${emu(2)}" marB="${emu(2)}" anchor="ctr">${borders}${fills[role]}</a:tcPr></a:tc>`,
    );
    return `<a:tr h="${emu(height)}">${xml.join('')}</a:tr>`;
  };
  const grid = columns.map(({ width }) => `<a:gridCol w="${emu(width)}"/>`).join('');
  return `<a:graphic><a:graphicData uri="${DRAWING}/table"><a:tbl><a:tblPr firstRow="1"/><a:tblGrid>${grid}</a:tblGrid>${rows.map(rowXml).join('')}</a:tbl></a:graphicData></a:graphic>`;
}

interface Body {
  shape?: Shape;
  related?: [type: string, target: string];
  parts?: Part[];
}

async function bodyOf(
  { title: heading, body, plot, picture, table }: Slide,
  number: number,
  language: Locale,
): Promise<Body> {
  const title = heading.paragraphs.join(' ');
  if (table) {
    const height = table.rows.reduce((sum, row) => sum + row.height, 0);
    return { shape: frameOf(title, across({ ...body, height }), tableGraphic(table)) };
  }
  if (plot) {
    const [chart, cells] = [`chart${number}.xml`, `embeddings/Microsoft_Excel_Sheet${number}.xlsx`];
    const xml = chartXml(plot, { cells: EMBEDDED_CELLS, language, points: 12, isEmbedded: true });
    return {
      shape: frameOf(title, across(body), chartGraphic(BODY_RELATIONSHIP)),
      related: ['chart', `../charts/${chart}`],
      parts: [
        { path: `ppt/charts/${chart}`, type: CHART_TYPE, content: xml },
        { path: `ppt/charts/_rels/${chart}.rels`, content: relationshipsXml([['package', `../${cells}`]]) },
        { path: `ppt/${cells}`, type: `${CONTENT}.spreadsheetml.sheet`, content: await plotWorkbook(plot) },
      ],
    };
  }
  if (!picture) return {};
  const scale = Math.min(1, body.height / PICTURE.height);
  const [width, height] = [PICTURE.width * scale, PICTURE.height * scale];
  const box = { left: (SLIDE.width - width) / 2, top: body.top + (body.height - height) / 2, width, height };
  return {
    shape: (id) =>
      `<p:pic><p:nvPicPr><p:cNvPr id="${id}" name="Picture" descr="${escapeXml(title)}"/><p:cNvPicPr/><p:nvPr/></p:nvPicPr><p:blipFill>${pictureFill(BODY_RELATIONSHIP)}</p:blipFill><p:spPr><a:xfrm>${placeXml(box)}</a:xfrm>${RECTANGLE}</p:spPr></p:pic>`,
    related: ['image', `../media/image${number}.png`],
    parts: [{ path: `ppt/media/image${number}.png`, type: 'image/png', content: await pngOf(picture) }],
  };
}

function slideParts(number: number, shapes: Shape[], { related, parts = [] }: Body = {}): Part[] {
  return [
    {
      path: `ppt/slides/slide${number}.xml`,
      type: typeOf('slide'),
      content: `<p:sld ${NAMESPACES}><p:cSld>${treeXml(shapes)}</p:cSld></p:sld>`,
    },
    {
      path: `ppt/slides/_rels/slide${number}.xml.rels`,
      content: relationshipsXml(related ? [LAYOUT, related] : [LAYOUT]),
    },
    ...parts,
  ];
}

/** A cover, and the slides. Their charts, tables and texts can all be edited. */
export async function boardSlides({ title, details, language, contents }: BoardDocument<Slide>): Promise<Buffer> {
  const quiet = { colour: COLOURS.muted };
  const name = paragraphXml(title, { points: emsOf(title) > 40 ? 28 : 40, isBold: true });
  const cover = [
    textShape({
      name: 'Title',
      placeholder: 'title',
      box: across({ top: 70, height: 190 }),
      paragraphs: name,
      anchor: 'b',
    }),
    ...words('Details', { paragraphs: details, points: 18, top: 276, height: 200 }, quiet),
  ];
  const slides = contents.map(async (slide, index) => {
    const number = index + 2;
    const body = await bodyOf(slide, number, language);
    const shapes = [
      ...words('Title', slide.title, { isBold: true }),
      ...words('Subtitle', slide.subtitle, quiet),
      ...words('Text', slide.lead),
      ...cardsOf(slide.cards),
      ...(body.shape ? [body.shape] : []),
      ...words('Notes and source', slide.foot, quiet, { width: SLIDE.width - 2 * SLIDE.margin - 40 }),
      slideNumber(String(number)),
    ];
    return slideParts(number, shapes, body);
  });
  return zipOf(
    packageOf([...frameParts(contents.length + 1), ...slideParts(1, cover), ...(await Promise.all(slides)).flat()]),
  );
}
