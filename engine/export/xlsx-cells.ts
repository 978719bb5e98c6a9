import { sql, type Sql } from '../sql/index.ts';
import { cellSql, PERIOD_AS_TEXT, type Column } from './sheet.ts';
import { styleIndex } from './xlsx-parts.ts';

/*
 * DuckDB packs each row into one short text, which sorts in far less time and memory than its columns or its XML would.
 * A text cell is its length in bytes, a colon and its bytes. A number is a letter for its style, its digits and a colon.
 * An empty cell has no length, or no digits.
 */

export const FIRST_STYLE_LETTER = 'A'.charCodeAt(0);
const MAX_CELL_CHARACTERS = 32_767;

const letterOf = (style: Parameters<typeof styleIndex>[0]): Sql =>
  sql.literal(String.fromCharCode(FIRST_STYLE_LETTER + styleIndex(style)));
const packedText = (text: Sql): Sql => sql`strlen(${text}), ':', ${text}`;
const packedNumber = (number: Sql, letter: Sql): Sql => sql`${letter}, ${number}, ':'`;

function packedCell({ infinite, ...column }: Column): Sql {
  const { name, kind } = column;
  const value = cellSql(name);
  if (infinite)
    return sql`CASE WHEN isinf(${value}) THEN concat(${packedText(sql.literal(infinite))}) ELSE concat(${packedCell(column)}) END`;
  if (kind === 'text') return packedText(value);
  if (kind === 'any') {
    const text = sql`(${value} ->> '$')`;
    const letter = sql`CASE WHEN contains(${text}, '.') THEN ${letterOf('leftNumber')} ELSE ${letterOf('leftCount')} END`;
    return sql`CASE json_type(${value}) WHEN 'VARCHAR' THEN concat(${packedText(text)}) ELSE concat(${packedNumber(text, letter)}) END`;
  }
  if (kind !== 'period' && kind !== 'day') return packedNumber(value, letterOf(kind));
  const [precision, asText] =
    kind === 'day' ? [sql`'day'`, sql`${value}::VARCHAR`] : [cellSql('datePrecision'), PERIOD_AS_TEXT];
  const letter = sql`CASE ${precision} WHEN 'year' THEN ${letterOf('year')} WHEN 'month' THEN ${letterOf('month')} ELSE ${letterOf('day')} END`;
  // Excel's dates are wrong before March 1900, and have no format for a quarter or a run of months.
  return sql`CASE WHEN ${value} < DATE '1900-03-01' OR ${precision} NOT IN ('day', 'month', 'year')
    THEN concat(${packedText(asText)})
    ELSE concat(${packedNumber(sql`${value} - DATE '1899-12-30'`, letter)}) END`;
}

export const packedRowSql = (columns: Column[]): Sql => sql`concat(${columns.map(packedCell)})`;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
/** Markup, what looks like an escape, and what XML cannot hold or would turn into a line feed. */
const UNSAFE = /[&<>\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})|[^\t\n -\uffff]/g;

const escaped = (character: string): string =>
  ENTITIES[character] ?? `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;

/** The rest of a cell after its reference, for any text. A string cell is never a formula. */
export function textCellTail(text: string, style: number): string {
  const fitted = text.length > MAX_CELL_CHARACTERS ? text.slice(0, MAX_CELL_CHARACTERS).replace(/\p{Cs}$/u, '') : text;
  return `" s="${style}" t="inlineStr"><is><t xml:space="preserve">${fitted.replace(UNSAFE, escaped)}</t></is></c>`;
}

const [PLAIN, UNSAFE_BYTE, SUSPECT] = [0, 1, 2];
const [UNDERSCORE, LETTER_X, SPACE] = [0x5f, 0x78, 0x20];
const BYTE_KINDS = Uint8Array.from({ length: 256 }, (_, byte) => {
  if (byte < SPACE || String.fromCharCode(byte) in ENTITIES) return UNSAFE_BYTE;
  return byte === UNDERSCORE || byte === 0xef ? SUSPECT : PLAIN;
});

/** Copies text that needs none of the care of `textCellTail`, as nearly all does. False for any other. */
export function copyPlainText(from: Uint8Array, start: number, end: number, to: Uint8Array, at: number): boolean {
  if (end - start > MAX_CELL_CHARACTERS || from[start] === SPACE || from[end - 1] === SPACE) return false;
  for (let index = start, place = at; index < end; index++) {
    const byte = from[index] ?? 0;
    const kind = BYTE_KINDS[byte];
    // U+FFFE and U+FFFF begin with EF BF.
    if (kind !== PLAIN && (kind === UNSAFE_BYTE || from[index + 1] === (byte === UNDERSCORE ? LETTER_X : 0xbf)))
      return false;
    to[place++] = byte;
  }
  return true;
}
