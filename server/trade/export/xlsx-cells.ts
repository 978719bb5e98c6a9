import { identifier } from '../duckdb/index.ts';
import { PERIOD_AS_TEXT, type Column } from './sheet.ts';
import { columnLetters, styleIndex } from './xlsx-parts.ts';

const MAX_CELL_CHARACTERS = 32_767;

/** XML cannot hold these, or would turn a carriage return into a line feed. */
const UNSAFE_CODES = [
  ...Array.from({ length: 32 }, (_, code) => code).filter((code) => code !== 9 && code !== 10),
  0xfffe,
  0xffff,
];
const NEEDS_CARE = `'[&<>\\x00-\\x08\\x0b-\\x1f\\x{fffe}\\x{ffff}]|_x|^\\s|\\s$'`;

/** A `<t>` element. Nearly all text needs no care, and skips the long way round. */
function textElement(text: string): string {
  // Excel counts a character beyond the basic plane as two.
  const isLong = `strlen(${text}) > ${MAX_CELL_CHARACTERS}`;
  const doubles = `length(regexp_replace(left(${text}, ${MAX_CELL_CHARACTERS}), '[\\x00-\\x{ffff}]', '', 'g'))`;
  const fitted = `CASE WHEN ${isLong} THEN left(${text}, ${MAX_CELL_CHARACTERS} - least(${doubles}, 16384)) ELSE ${text} END`;
  const literalEscapes = `regexp_replace(${fitted}, '_(x[0-9A-Fa-f]{4})', '_x005F_\\1', 'g')`;
  const entities = `replace(replace(replace(${literalEscapes}, '&', '&amp;'), '<', '&lt;'), '>', '&gt;')`;
  const controls = `list_reduce([${UNSAFE_CODES.join(', ')}]::VARCHAR[],
    lambda done, code: replace(done, chr(code::INTEGER), printf('_x%04X_', code::INTEGER)), ${entities})`;
  return `CASE WHEN ${isLong} OR regexp_matches(${text}, ${NEEDS_CARE})
    THEN '<t xml:space="preserve">' || ${controls} || '</t>' ELSE '<t>' || ${text} || '</t>' END`;
}

// Each of these is the rest of a cell after its reference, or NULL for an empty cell. A string cell is never a formula.
const textTail = (text: string, style: number): string =>
  `'" s="${style}" t="inlineStr"><is>' || ${textElement(text)} || '</is></c>'`;
const numberTail = (number: string, style: number | string): string =>
  `'" s="' || ${style} || '"><v>' || ${number}::VARCHAR || '</v></c>'`;

function cellTail({ name, kind }: Column): string {
  const value = identifier(name);
  if (kind === 'text') return textTail(value, styleIndex('text'));
  if (kind === 'any') {
    const text = `(${value} ->> '$')`;
    const numberStyle = `CASE WHEN contains(${text}, '.') THEN ${styleIndex('leftNumber')} ELSE ${styleIndex('leftCount')} END`;
    return `CASE json_type(${value}) WHEN 'VARCHAR' THEN ${textTail(text, styleIndex('text'))} ELSE ${numberTail(text, numberStyle)} END`;
  }
  if (kind !== 'period') return numberTail(value, styleIndex(kind));
  const style = `CASE "datePrecision" WHEN 'year' THEN ${styleIndex('year')} WHEN 'month' THEN ${styleIndex('month')} ELSE ${styleIndex('day')} END`;
  // Excel's dates are wrong before March 1900.
  return `CASE WHEN ${value} < DATE '1900-03-01' THEN '" t="inlineStr"><is><t>' || ${PERIOD_AS_TEXT} || '</t></is></c>'
    ELSE ${numberTail(`(${value} - DATE '1899-12-30')`, style)} END`;
}

function row(number: string, tails: string[]): string {
  const cells = tails.map((tail, index) => `'<c r="${columnLetters(index)}' || ${number} || ${tail}`);
  return `concat('<row r="', ${number}, '">', ${cells.join(', ')}, '</row>')`;
}

/** The XML of a tab's rows, as SQL. The tab starts at row `start` of its sheet, below the header. */
export function rowXml(columns: Column[], start: number): string {
  return row(`(file_row_number - ${start} + 2)::VARCHAR`, columns.map(cellTail));
}

export function headerXml(headers: string[]): string {
  return row(
    "'1'",
    headers.map((header) => textTail(header, styleIndex('header'))),
  );
}
