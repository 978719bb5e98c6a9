import { FIELDS } from '../../contract/trade/fields.ts';
import type { ValueType } from '../../contract/trade/formulas.ts';
import { asText, filled, once, unitText, valueOf, type Unit, type Value } from '../formula/index.ts';
import { plainDigitsSql, splitNumberSql } from '../import/index.ts';
import { fieldSql, groupingKey, visibleKey, type Reader } from '../query/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { dateInSql } from './cell-profiles.ts';
import { moneyOf } from './charges.ts';
import type { FileColumn } from './file-columns.ts';

export type KeptColumn = Extract<FileColumn, { cells: object }>;
export const isKept = (column: FileColumn): column is KeptColumn => 'cells' in column;

const FILES_PER_IMPORT = 2 ** 20;
const FILE = sql`(${sql.column('import_id')}::BIGINT * ${FILES_PER_IMPORT} + ${sql.column('file_no')})`;

/** For each record, the expression of its file. A record of any other file has none. */
export function byFile(reader: Reader, ofFiles: { importId: number; fileNo: number; sql: Sql }[]): Sql {
  const alike = [...Map.groupBy(ofFiles, (one) => one.sql.text).values()];
  const [first] = ofFiles;
  if (first && alike.length === 1 && ofFiles.length === reader.snapshot.files.length) return first.sql;
  const cases = alike.map(
    (own) =>
      sql`WHEN ${FILE} IN (${own.map(({ importId, fileNo }) => importId * FILES_PER_IMPORT + fileNo)}) THEN ${own[0]?.sql ?? ''}`,
  );
  return sql`(CASE ${sql.join(cases, ' ')} END)`;
}

export const cellSql = ({ cells }: KeptColumn): Sql =>
  sql`json_extract_string(${sql.column('other_cells')}, '$[${cells.place}]')`;

/** Most cells need no taking apart, and are tried as they are. */
export function numberInCell(column: KeptColumn): Sql {
  const plain = sql.literal(column.mark === 'point' ? '-?\\d+(\\.\\d+)?' : '-?\\d+');
  const digits = column.cells.dressed ? `(${splitNumberSql('cell')}).digits` : 'cell';
  const read = sql.raw(`list_transform([${digits}], lambda digits: ${plainDigitsSql('digits', column.mark)})[1]`);
  return sql`try_cast(list_transform([${cellSql(column)}],
    lambda cell: CASE WHEN regexp_full_match(cell, ${plain}) THEN cell ELSE ${read} END)[1] AS DOUBLE)`;
}

const scaled = (name: string | undefined, scale: number): Unit =>
  name ? { [scale === 1 ? name : `${scale} ${name}`]: 1 } : {};

export function unitOfHeader(header: string): Unit {
  const { currency, scale } = moneyOf(header);
  return scaled(currency, scale);
}

/** Among the columns that the caller gets. */
export const currencyColumnOf = ({ importId, fileNo, charge }: KeptColumn, all: FileColumn[]): KeptColumn | undefined =>
  all
    .filter(isKept)
    .find((other) => other.name === charge?.currencyColumn && other.importId === importId && other.fileNo === fileNo);

/** A charge that names no currency is in that of the value. */
function unitOf(column: FileColumn): Unit {
  const { file } = column;
  if (!isKept(column)) {
    const name = { valueUsd: 'USD', value: file.currency, weightKg: 'kg' }[column.readAs as string];
    return name ? scaled(name, column.scale) : { unit: 1 };
  }
  const { currency, scale } = moneyOf(column.name, column.cells.label);
  return scaled(currency ?? (column.charge && (column.charge.currencyColumn ? 'own currency' : file.currency)), scale);
}

/** The unit of one header's numbers. Where it varies, and not as the value's currency does, `key` tells it for each record. */
export function unitOfColumns(reader: Reader, columns: FileColumn[], all: FileColumn[]): { unit: Unit; key?: Sql } {
  const named = columns.map((column) => ({ column, name: unitText(unitOf(column)) })).filter(({ name }) => name);
  const names = [...new Set(named.map(({ name }) => name))].sort();
  const saidBy = (column: FileColumn) => (isKept(column) ? currencyColumnOf(column, all) : undefined);
  if (names.length <= 1 && !columns.some(saidBy)) return { unit: scaled(names[0], 1) };
  if (named.every(({ column, name }) => name === column.file.currency)) return { unit: { currency: 1 } };
  const keys = named.map(({ column, name }) => {
    const other = saidBy(column);
    const own = name.endsWith('currency') ? (other ? cellSql(other) : sql.column('currency')) : sql`''`;
    return { ...column, sql: sql`(${sql.text(name)} || coalesce(${own}, ''))` };
  });
  return { unit: { [names.join(' or ')]: 1 }, key: byFile(reader, keys) };
}

/** By most of the cells, in all the files that have the column. */
function typeOf(columns: FileColumn[]): ValueType {
  const taken = columns.flatMap((column) => (isKept(column) ? [] : FIELDS[column.readAs].type));
  const share = (kind: 'numbers' | 'dates'): number =>
    columns.filter(isKept).reduce((lead, { cells }) => lead + cells[kind] * 2 - cells.filled, 0);
  const is = (type: 'number' | 'date', lead: number): boolean =>
    taken.every((own) => own === type) && (lead > 0 || (lead === 0 && taken.length > 0));
  const isText = columns.some((column) => isKept(column) && column.cells.isText);
  return !isText && is('number', share('numbers')) ? 'number' : is('date', share('dates')) ? 'date' : 'text';
}

function valueInFile(reader: Reader, column: FileColumn, type: ValueType): Sql {
  if (isKept(column)) {
    const { dateFormat } = column.cells;
    if (type === 'number') return numberInCell(column);
    if (type === 'text' || !dateFormat) return cellSql(column);
    return once(cellSql(column), (cell) => sql`coalesce(${dateInSql(cell, dateFormat)}, ${cell})`);
  }
  const { readAs, scale } = column;
  if (readAs === 'date' || readAs === 'month' || readAs === 'quarter' || readAs === 'year')
    return visibleKey(reader, readAs, groupingKey(readAs));
  if (FIELDS[readAs].type !== 'number') return fieldSql(readAs);
  // A declared value in dollars is stored as the dollar value.
  const stored = readAs === 'value' ? sql`coalesce(${fieldSql(readAs)}, ${sql.column('value_usd')})` : fieldSql(readAs);
  const figure = sql`(${stored}::DOUBLE / ${scale})`;
  return type === 'number' ? figure : asText({ type: 'number', sql: figure });
}

/** The columns of one header, as their files wrote them. For the unit of numbers, see `unitOfColumns`. */
export function valueOfColumns(reader: Reader, columns: FileColumn[]): Value {
  const type = typeOf(columns);
  const value = byFile(
    reader,
    columns.map((column) => ({ ...column, sql: valueInFile(reader, column, type) })),
  );
  return valueOf(type, type === 'number' ? value : filled(value));
}
