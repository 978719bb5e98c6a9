import { SLIDE, type Band } from '../../contract/analysis/boards/index.ts';
import { COLOURS, CONTENT, DRAWING, emu, fontXml, NO_FILL, paragraphXml, RECTANGLE, rgb, solid } from './drawing-ml.ts';
import { RELATIONSHIP, relationshipsXml, type Part } from './xlsx-parts.ts';

const MAIN = 'http://schemas.openxmlformats.org/presentationml/2006/main';
export const NAMESPACES = `xmlns:p="${MAIN}" xmlns:a="${DRAWING}/main" xmlns:r="${RELATIONSHIP}"`;
export const typeOf = (part: string): string => `${CONTENT}.presentationml.${part}+xml`;

export interface Box extends Band {
  left: number;
  width: number;
}

export const across = ({ top, height }: Band): Box => ({
  left: SLIDE.margin,
  width: SLIDE.width - 2 * SLIDE.margin,
  top,
  height,
});

export const placeXml = ({ left, top, width, height }: Box): string =>
  `<a:off x="${emu(left)}" y="${emu(top)}"/><a:ext cx="${emu(width)}" cy="${emu(Math.max(height, 1))}"/>`;

/** A shape, once it has its number on the slide. */
export type Shape = (id: number) => string;

interface TextBox {
  name: string;
  box: Box;
  paragraphs: string;
  placeholder?: 'title' | 'sldNum';
  fill?: string;
  anchor?: 't' | 'ctr' | 'b';
  inset?: number;
}

export function textShape({ name, box, paragraphs, placeholder, fill, anchor = 't', inset = 0 }: TextBox): Shape {
  const role = placeholder
    ? `<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph type="${placeholder}"${placeholder === 'sldNum' ? ' idx="12"' : ''}/></p:nvPr>`
    : '<p:cNvSpPr txBox="1"/><p:nvPr/>';
  return (id) => `<p:sp><p:nvSpPr><p:cNvPr id="${id}" name="${name}"/>${role}</p:nvSpPr>
<p:spPr><a:xfrm>${placeXml(box)}</a:xfrm>${RECTANGLE}${fill ? solid(fill) : NO_FILL}</p:spPr>
<p:txBody><a:bodyPr wrap="square" lIns="${emu(inset)}" tIns="0" rIns="${emu(inset)}" bIns="0" anchor="${anchor}"><a:noAutofit/></a:bodyPr><a:lstStyle/>${paragraphs}</p:txBody></p:sp>`;
}

export const treeXml = (shapes: Shape[]): string =>
  `<p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>${shapes.map((shape, index) => shape(index + 2)).join('')}</p:spTree>`;

export const slideNumber = (number: string): Shape =>
  textShape({
    name: 'Slide number',
    placeholder: 'sldNum',
    box: { left: SLIDE.width - SLIDE.margin - 36, width: 36, top: SLIDE.height - 34, height: 12 },
    paragraphs: `<a:p><a:pPr algn="r"/><a:fld id="{7B0E5C1A-3D52-4E86-9A41-6C2F8D90B317}" type="slidenum">${fontXml('rPr', { points: 9, colour: COLOURS.muted, face: '+mn-lt' })}<a:t>${number}</a:t></a:fld></a:p>`,
  });

function themeXml(): string {
  const { ink, white, accent, pale } = COLOURS;
  const accents = ['#3b7ddd', '#f0932b', '#22a699', '#d9557a', '#8b6fd6', '#8fb339'].map(
    (colour, index) => [`accent${index + 1}`, colour] as const,
  );
  const scheme = [
    ...Object.entries({ dk1: ink, lt1: white, dk2: accent, lt2: pale }),
    ...accents,
    ...Object.entries({ hlink: accent, folHlink: accent }),
  ];
  const fonts = '<a:latin typeface="Arial"/><a:ea typeface="Microsoft YaHei"/><a:cs typeface=""/>';
  const fill = '<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>';
  return `<a:theme xmlns:a="${DRAWING}/main" name="Portolan"><a:themeElements>
<a:clrScheme name="Portolan">${scheme.map(([name, colour]) => `<a:${name}>${rgb(colour)}</a:${name}>`).join('')}</a:clrScheme>
<a:fontScheme name="Portolan"><a:majorFont>${fonts}</a:majorFont><a:minorFont>${fonts}</a:minorFont></a:fontScheme>
<a:fmtScheme name="Portolan"><a:fillStyleLst>${fill.repeat(3)}</a:fillStyleLst><a:lnStyleLst>${`<a:ln w="9525">${fill}</a:ln>`.repeat(3)}</a:lnStyleLst>
<a:effectStyleLst>${'<a:effectStyle><a:effectLst/></a:effectStyle>'.repeat(3)}</a:effectStyleLst><a:bgFillStyleLst>${fill.repeat(3)}</a:bgFillStyleLst></a:fmtScheme></a:themeElements></a:theme>`;
}

export const LAYOUT: [string, string] = ['slideLayout', '../slideLayouts/slideLayout1.xml'];

/** What a presentation needs besides its slides: their list, one master with one layout, and a theme. */
export function frameParts(slides: number): Part[] {
  const numbers = Array.from({ length: slides }, (_, index) => index + 1);
  const placeholders = [
    textShape({ name: 'Title', placeholder: 'title', box: across({ top: 26, height: 50 }), paragraphs: '<a:p/>' }),
    slideNumber('‹#›'),
  ];
  const stripe = textShape({
    name: 'Stripe',
    box: { left: 0, top: 0, width: SLIDE.width, height: 6 },
    fill: COLOURS.accent,
    paragraphs: paragraphXml('', { points: 1 }),
  });
  const level = (size: string, font: string): string =>
    `<a:lvl1pPr><a:defRPr ${size}><a:solidFill><a:schemeClr val="tx1"/></a:solidFill><a:latin typeface="+${font}-lt"/><a:ea typeface="+${font}-ea"/></a:defRPr></a:lvl1pPr>`;
  const master = `<p:sldMaster ${NAMESPACES}><p:cSld><p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg>${treeXml([stripe, ...placeholders])}</p:cSld>
<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1" accent2="accent2" accent3="accent3" accent4="accent4" accent5="accent5" accent6="accent6" hlink="hlink" folHlink="folHlink"/>
<p:sldLayoutIdLst><p:sldLayoutId id="2147483649" r:id="rId1"/></p:sldLayoutIdLst>
<p:txStyles><p:titleStyle>${level('sz="2000" b="1"', 'mj')}</p:titleStyle><p:bodyStyle>${level('sz="1800"', 'mn')}</p:bodyStyle><p:otherStyle>${level('sz="1200"', 'mn')}</p:otherStyle></p:txStyles></p:sldMaster>`;
  const presentation = `<p:presentation ${NAMESPACES}><p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="rId${slides + 1}"/></p:sldMasterIdLst>
<p:sldIdLst>${numbers.map((number) => `<p:sldId id="${255 + number}" r:id="rId${number}"/>`).join('')}</p:sldIdLst>
<p:sldSz cx="${emu(SLIDE.width)}" cy="${emu(SLIDE.height)}"/><p:notesSz cx="6858000" cy="9144000"/></p:presentation>`;
  const related = relationshipsXml([
    ...numbers.map((number): [string, string] => ['slide', `slides/slide${number}.xml`]),
    ['slideMaster', 'slideMasters/slideMaster1.xml'],
    ['theme', 'theme/theme1.xml'],
    ['presProps', 'presProps.xml'],
  ]);
  return [
    { path: '_rels/.rels', content: relationshipsXml([['officeDocument', 'ppt/presentation.xml']]) },
    { path: 'ppt/presentation.xml', type: typeOf('presentation.main'), content: presentation },
    { path: 'ppt/_rels/presentation.xml.rels', content: related },
    { path: 'ppt/presProps.xml', type: typeOf('presProps'), content: `<p:presentationPr ${NAMESPACES}/>` },
    { path: 'ppt/theme/theme1.xml', type: `${CONTENT}.theme+xml`, content: themeXml() },
    { path: 'ppt/slideMasters/slideMaster1.xml', type: typeOf('slideMaster'), content: master },
    {
      path: 'ppt/slideMasters/_rels/slideMaster1.xml.rels',
      content: relationshipsXml([LAYOUT, ['theme', '../theme/theme1.xml']]),
    },
    {
      path: 'ppt/slideLayouts/slideLayout1.xml',
      type: typeOf('slideLayout'),
      content: `<p:sldLayout ${NAMESPACES} type="titleOnly"><p:cSld name="Title Only">${treeXml(placeholders)}</p:cSld></p:sldLayout>`,
    },
    {
      path: 'ppt/slideLayouts/_rels/slideLayout1.xml.rels',
      content: relationshipsXml([['slideMaster', '../slideMasters/slideMaster1.xml']]),
    },
  ];
}
