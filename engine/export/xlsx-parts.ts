import type { Column, SheetChart } from './sheet.ts';

export const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
export const RELATIONSHIP = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const CONTENT = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

const NUMBER_FORMATS = {
  text: '@',
  day: 'yyyy\\-mm\\-dd',
  month: 'yyyy\\-mm',
  year: 'yyyy',
  count: '#,##0',
  money: '#,##0.00',
  amount: '#,##0.00#',
  price: '#,##0.00##',
  share: '0.0%',
};
const FIRST_CUSTOM_FORMAT = 164;
/** For a sheet that is laid out as a page. */
const PAGE_STYLES = ['title', 'note', 'rightHeader', 'rightText', 'indentedHeader', 'indentedText'] as const;
const STYLES = ['plain', 'header', 'leftNumber', 'leftCount', ...Object.keys(NUMBER_FORMATS), ...PAGE_STYLES];
export const STYLE_COUNT = STYLES.length;

export type Style = 'header' | 'leftNumber' | 'leftCount' | keyof typeof NUMBER_FORMATS | (typeof PAGE_STYLES)[number];

export function styleIndex(style: Style): number {
  return STYLES.indexOf(style);
}

export function columnLetters(index: number): string {
  return (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

export interface Tab {
  /** One that Excel allows. */
  name: string;
  columns: Column[];
  rows: number;
  filtered: boolean;
  charts?: SheetChart[];
}

export const escapeXml = (text: string): string =>
  text
    .toWellFormed()
    .replace(/[\p{Cc}\ufffe\uffff]/gu, ' ')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** A part that stands beside the worksheets, with its content type unless it lists relationships. */
export interface Part {
  path: string;
  content: string | Buffer;
  type?: string;
}

function stylesXml(): string {
  const formats = Object.values(NUMBER_FORMATS);
  const cellFormat = (format: number, font = 0, fill = 0, inner = ''): string =>
    `<xf numFmtId="${format}" fontId="${font}" fillId="${fill}" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1" applyAlignment="1">${inner}</xf>`;
  return `<styleSheet xmlns="${MAIN}">
<numFmts count="${formats.length}">${formats.map((code, index) => `<numFmt numFmtId="${FIRST_CUSTOM_FORMAT + index}" formatCode="${code}"/>`).join('')}</numFmts>
<fonts count="4"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><color rgb="FFFFFFFF"/><name val="Calibri"/></font><font><b/><sz val="14"/><name val="Calibri"/></font><font><sz val="10"/><color rgb="FF5B6779"/><name val="Calibri"/></font></fonts>
<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill><fill><patternFill patternType="solid"><fgColor rgb="FF1F4E8C"/></patternFill></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="${STYLES.length}">${[
    cellFormat(0),
    cellFormat(0, 1, 2),
    ...[NUMBER_FORMATS.price, NUMBER_FORMATS.count].map((code) =>
      cellFormat(FIRST_CUSTOM_FORMAT + formats.indexOf(code), 0, 0, '<alignment horizontal="left"/>'),
    ),
    ...formats.map((_, index) => cellFormat(FIRST_CUSTOM_FORMAT + index)),
    cellFormat(0, 2),
    cellFormat(0, 3),
    cellFormat(0, 1, 2, '<alignment horizontal="right"/>'),
    cellFormat(0, 0, 0, '<alignment horizontal="right"/>'),
    cellFormat(0, 1, 2, '<alignment horizontal="left" indent="1"/>'),
    cellFormat(0, 0, 0, '<alignment horizontal="left" indent="1"/>'),
  ].join('')}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;
}

function workbookXml(tabs: Tab[]): string {
  const sheets = tabs.map(
    ({ name }, index) => `<sheet name="${escapeXml(name)}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`,
  );
  const filters = tabs.map(({ name, columns, rows, filtered }, index) => {
    const range = `'${escapeXml(name)}'!$A$1:$${columnLetters(columns.length - 1)}$${rows + 1}`;
    return filtered
      ? `<definedName name="_xlnm._FilterDatabase" localSheetId="${index}" hidden="1">${range}</definedName>`
      : '';
  });
  const names = filters.join('');
  return `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONSHIP}"><workbookPr/><bookViews><workbookView/></bookViews><sheets>${sheets.join('')}</sheets>${names && `<definedNames>${names}</definedNames>`}</workbook>`;
}

export function relationshipsXml(targets: [type: string, target: string][]): string {
  const items = targets.map(
    ([type, target], index) => `<Relationship Id="rId${index + 1}" Type="${RELATIONSHIP}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${PACKAGE}/relationships">${items.join('')}</Relationships>`;
}

export const tabPath = (index: number): string => `worksheets/sheet${index + 1}.xml`;

/** A package's parts by path, after the list of their types. One with no content is only listed. */
export function packageOf(parts: Part[]): [path: string, content: string | Buffer][] {
  const overrides = parts.map(({ path, type }) =>
    type ? `<Override PartName="/${path}" ContentType="${type}"/>` : '',
  );
  const types = `<Types xmlns="${PACKAGE}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${overrides.join('')}</Types>`;
  return [{ path: '[Content_Types].xml', content: types }, ...parts].flatMap(({ path, content }) =>
    content === '' ? [] : [[path, typeof content === 'string' ? DECLARATION + content : content]],
  );
}

/** Every part of the workbook but its worksheets, by path. */
export function packageParts(tabs: Tab[], more: Part[]): [path: string, content: string | Buffer][] {
  const part = (path: string, type: string, content: string): Part => ({
    path: `xl/${path}`,
    type: `${CONTENT}.${type}+xml`,
    content,
  });
  const related = relationshipsXml([
    ...tabs.map((_, index): [string, string] => ['worksheet', tabPath(index)]),
    ['styles', 'styles.xml'],
    ['sharedStrings', 'sharedStrings.xml'],
  ]);
  return packageOf([
    { path: '_rels/.rels', content: relationshipsXml([['officeDocument', 'xl/workbook.xml']]) },
    { path: 'xl/_rels/workbook.xml.rels', content: related },
    part('workbook.xml', 'sheet.main', workbookXml(tabs)),
    part('styles.xml', 'styles', stylesXml()),
    // Strings are inline, which keeps memory flat. Some streaming readers wait for this part all the same.
    part('sharedStrings.xml', 'sharedStrings', `<sst xmlns="${MAIN}" count="0" uniqueCount="0"/>`),
    ...tabs.map((_, index) => part(tabPath(index), 'worksheet', '')),
    ...more,
  ]);
}

const rangeOf = ({ columns, rows }: Tab): string => `A1:${columnLetters(columns.length - 1)}${rows + 1}`;

export function tabStart(tab: Tab): string {
  const widths = tab.columns.map(
    ({ width }, index) => `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`,
  );
  const frozenHeader = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  const [properties, view] = tab.charts?.length
    ? ['<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>', '<sheetView showGridLines="0" workbookViewId="0"/>']
    : ['', `<sheetView workbookViewId="0">${frozenHeader}</sheetView>`];
  return `${DECLARATION}<worksheet xmlns="${MAIN}">${properties}<dimension ref="${rangeOf(tab)}"/><sheetViews>${view}</sheetViews><sheetFormatPr defaultRowHeight="15"/><cols>${widths.join('')}</cols><sheetData>`;
}

export function tabEnd(tab: Tab): string {
  const textStaysText = `<ignoredErrors><ignoredError sqref="${rangeOf(tab)}" numberStoredAsText="1"/></ignoredErrors>`;
  if (tab.charts?.length)
    return `</sheetData><pageSetup paperSize="9" orientation="landscape"/>${textStaysText}<drawing xmlns:r="${RELATIONSHIP}" r:id="rId1"/></worksheet>`;
  return `</sheetData>${tab.filtered ? `<autoFilter ref="${rangeOf(tab)}"/>` : ''}${textStaysText}</worksheet>`;
}
