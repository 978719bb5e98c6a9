import { message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import type { Book, BookSheet, Reading } from './book.ts';
import { builtInFormat, cellFormatOf, numberCell, type CellFormat } from './cell-formats.ts';
import { SharedStrings } from './shared-strings.ts';
import { RowSpool, spoolText, type Grid } from './spool.ts';
import { PLAIN_CONTENT, plainText, readXml, unescapeCell } from './xml.ts';
import { damaged, type Zip, type ZipEntry } from './zip.ts';

const LAST_COLUMN = 16_384;
const [MAX_INDENT, SPACES_PER_INDENT] = [15, 3];
const FLUSH_BYTES = 2 ** 21;

interface Style {
  format: CellFormat;
  /** Spaces as wide as the indent of its text. */
  indent: string;
}

interface Workbook {
  strings: SharedStrings;
  styles: Style[];
  date1904: boolean;
  warnings: Message[];
}

async function readStyles(part: ZipEntry | undefined): Promise<Style[]> {
  const custom = new Map<number, CellFormat>();
  const styles: Style[] = [];
  let section = '';
  if (!part) return styles;
  await readXml(part, {
    open(name, { numFmtId, formatCode = '', indent }) {
      const [id, last] = [Number(numFmtId), styles.at(-1)];
      if (name === 'numFmts' || name === 'cellXfs') section = name;
      else if (name === 'numFmt' && section === 'numFmts') custom.set(id, cellFormatOf(formatCode));
      else if (name === 'xf' && section === 'cellXfs')
        styles.push({ format: custom.get(id) ?? builtInFormat(id), indent: '' });
      else if (name === 'alignment' && section === 'cellXfs' && last)
        last.indent = ''.padEnd(Math.min(Number(indent), MAX_INDENT) * SPACES_PER_INDENT);
    },
    close(name) {
      if (name === section) section = '';
    },
  });
  return styles;
}

function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}

const indented = (indent: string, text: string): string => text && indent + text;

function cellText({ strings, styles, date1904 }: Workbook, type: string, style: number, text: string): string {
  const { format = 'number', indent = '' } = styles[style] ?? {};
  if (type === 's') return indented(indent, strings.get(Number(text)));
  if (type === 'b') return text === '1' ? 'true' : 'false';
  const number = type === 'n' && text.trim() ? Number(text) : NaN;
  if (!Number.isFinite(number)) return indented(indent, spoolText(unescapeCell(text)));
  return numberCell(number, format, date1904);
}

const PLAIN_ROW = /\s*<row r="(\d+)"(?: [\w:]+="[^"<&]*")*>/y;
const PLAIN_CELL = new RegExp(
  `<c r="([A-Z]{1,2})\\d+"(?: s="(\\d+)")?(?: t="(\\w+)")?(?: s="(\\d+)")?` +
    `(?: ?/>|>(?:<v>(${PLAIN_CONTENT})</v>|<is><t(?: xml:space="preserve")?>(${PLAIN_CONTENT})</t></is>)?</c>)`,
  'y',
);
const ROW_END = '</row>';

/** A whole row of cells as nearly every program writes them, with no formula and no rich text. */
function plainRow(
  book: Workbook,
  xml: string,
  start: number,
): { line: string; cells: string[]; end: number } | undefined {
  PLAIN_ROW.lastIndex = start;
  const line = PLAIN_ROW.exec(xml)?.[1];
  if (line === undefined) return undefined;
  const cells: string[] = [];
  let at = (PLAIN_CELL.lastIndex = PLAIN_ROW.lastIndex);
  for (let cell = PLAIN_CELL.exec(xml); cell; cell = PLAIN_CELL.exec(xml)) {
    at = PLAIN_CELL.lastIndex;
    const content = cell[5] ?? cell[6];
    if (content)
      cells[columnOf(cell[1] ?? '')] = cellText(
        book,
        cell[3] ?? 'n',
        Number(cell[2] ?? cell[4] ?? 0),
        plainText(content),
      );
  }
  return xml.startsWith(ROW_END, at) ? { line, cells, end: at + ROW_END.length } : undefined;
}

function nextLine(previous: number, reference: string | undefined): number {
  const stated = Number(reference);
  return Number.isInteger(stated) && stated > previous && stated < 2 ** 30 ? stated : previous + 1;
}

async function spoolSheet(reading: Reading, book: Workbook, entry: ZipEntry, spool: RowSpool): Promise<Grid['merges']> {
  const merges: Grid['merges'] = [];
  let cells: string[] = [];
  let [line, column, style, type, text] = [0, -1, 0, 'n', ''];
  let [inValue, inPhonetic, hasFormula, hasValue] = [false, false, false, false];
  let [read, flushed, uncalculated] = [0, 0, 0];
  await readXml(entry, {
    open(name, attributes) {
      if (name === 'c') {
        column = attributes.r ? columnOf(attributes.r) : column + 1;
        if (column < 0 || column >= LAST_COLUMN) throw new Error('a cell outside the sheet');
        style = Number(attributes.s ?? 0);
        type = attributes.t ?? 'n';
        text = '';
        hasFormula = hasValue = false;
      } else if (name === 'v' || name === 't') hasValue = inValue = !inPhonetic;
      else if (name === 'row') {
        line = nextLine(line, attributes.r);
        column = -1;
        cells = [];
      } else if (name === 'f') hasFormula = true;
      else if (name === 'rPh') inPhonetic = true;
      else if (name === 'mergeCell') {
        const [reference = '', first, last] = /^[A-Z]+(\d{1,8}):[A-Z]+(\d{1,8})$/.exec(attributes.ref ?? '') ?? [];
        if (Number(last) > Number(first))
          merges.push({ column: columnOf(reference), first: Number(first), last: Number(last) });
      }
    },
    text(part) {
      if (inValue) text += part;
    },
    close(name) {
      inValue = false;
      if (name === 'c') {
        if (text) cells[column] = cellText(book, type, style, text);
        else if (hasFormula && !(hasValue && type === 'str')) uncalculated++;
      } else if (name === 'row') spool.add(line, cells);
      else if (name === 'rPh') inPhonetic = false;
    },
    shortcut: {
      element: 'row',
      take(xml, start) {
        const row = plainRow(book, xml, start);
        if (row) spool.add((line = nextLine(line, row.line)), row.cells);
        return row?.end;
      },
    },
    async afterChunk(bytes) {
      if ((read += bytes) - flushed < FLUSH_BYTES) return;
      flushed = read;
      reading.scratch.signal?.throwIfAborted();
      reading.onProgress(read / entry.size);
      await spool.flush();
    },
  });
  if (uncalculated > 0) book.warnings.push(message('formulasWithoutValues', { count: uncalculated }));
  return merges;
}

export async function openXlsx(reading: Reading, zip: Zip, workbookPart: ZipEntry): Promise<Book> {
  const { scratch, file } = reading;
  const parts = new Map(zip.entries.map((entry) => [entry.name.replace(/^\//, '').toLowerCase(), entry]));
  const book: Workbook = { strings: new SharedStrings(scratch), styles: [], date1904: false, warnings: [] };
  const fail = (error: unknown): never => {
    scratch.signal?.throwIfAborted();
    throw damaged(file, error);
  };
  const sheets: BookSheet[] = [];

  async function readParts(): Promise<void> {
    const links: { id: string; type: string; entry: ZipEntry | undefined }[] = [];
    const relationships = parts.get('xl/_rels/workbook.xml.rels');
    if (!relationships) throw new Error('its list of sheets is missing');
    await readXml(relationships, {
      open(_name, { Id = '', Type = '', Target = '' }) {
        const path = Target.startsWith('/') ? Target.slice(1) : `xl/${Target.replace(/^\.\//, '')}`;
        links.push({ id: Id, type: Type.split('/').at(-1) ?? '', entry: parts.get(path.toLowerCase()) });
      },
    });
    await readXml(workbookPart, {
      open(name, attributes) {
        if (name === 'workbookPr') book.date1904 ||= ['1', 'true'].includes(attributes.date1904 ?? '');
        if (name !== 'sheet') return;
        const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
        const { type, entry } = links.find((link) => link.id === id) ?? {};
        if (type === 'chartsheet') return;
        if (!entry) throw new Error(`the sheet ${attributes.name ?? ''} is missing`);
        sheets.push({
          name: unescapeCell(attributes.name ?? ''),
          hidden: /hidden/i.test(attributes.state ?? ''),
          load: () => RowSpool.fill(scratch, file.name, (spool) => spoolSheet(reading, book, entry, spool).catch(fail)),
        });
      },
    });
    const linked = (type: string): ZipEntry | undefined =>
      links.find((link) => link.type === type)?.entry ?? parts.get(`xl/${type.toLowerCase()}.xml`);
    book.styles = await readStyles(linked('styles'));
    const strings = linked('sharedStrings');
    if (strings) await book.strings.load(strings);
  }

  await readParts().catch((error: unknown) => {
    book.strings.close();
    fail(error);
  });
  const close = (): void => {
    book.strings.close();
    zip.close();
  };
  return { format: 'xlsx', sheets, warnings: book.warnings, date1904: book.date1904, close };
}
