import { readFile } from 'node:fs/promises';
import iconv from 'iconv-lite';
import { AppError, message } from '../../../contract/catalogue.ts';
import { IMPORT_LIMITS } from '../../../contract/data/imports/index.ts';
import type { Book, InputFile, Reading } from './book.ts';
import { encodingOfFile } from './encoding.ts';
import { refuseWideRow, RowSpool, spoolText, typedNumber } from './spool.ts';
import { damaged } from './zip.ts';

const ROWS_PER_FLUSH = 5000;

type Members = Record<string, unknown>;

interface List {
  /** The keys that lead to it. */
  path: string[];
  rows: unknown[];
  /** Of a list of lists, where it stands beside the list and not first in it. */
  header?: unknown[];
}

const isObject = (value: unknown): value is Members =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isList = (value: unknown): value is unknown[] => Array.isArray(value);
const isHeader = (value: unknown): value is string[] =>
  isList(value) && value.length > 0 && value.every((cell) => typeof cell === 'string');

function parse(text: string): unknown {
  const keepDigits = (_key: string, value: unknown, context?: { source?: string }): unknown =>
    typeof value === 'number' && /^-?\d{16,}$/.test(context?.source ?? '') ? context?.source : value;
  // A reviver makes parsing several times slower, and few files need one.
  return JSON.parse(text, /[:,[]\s*-?\d{16}/.test(text) ? keepDigits : undefined);
}

function parseFile(file: InputFile, text: string): unknown {
  try {
    const hasObjectPerLine = /^\{[^\n]*\}\s*\n\{/.test(text);
    return hasObjectPerLine ? text.split(/\n\s*/).map(parse) : parse(text);
  } catch (error) {
    throw /[\]}]$/.test(text) ? damaged(file, error) : new AppError('fileCutOff', { file: file.name });
  }
}

/** The tables in a value, and the lists that are empty. */
function* listsIn(value: unknown, path: string[] = [], beside?: Members): Generator<List> {
  if (isObject(value)) {
    for (const [key, member] of Object.entries(value)) yield* listsIn(member, [...path, key], value);
  } else if (!isList(value)) return;
  else if (value.every(isObject)) yield { path, rows: value };
  else if (value.every(isList) && isHeader(beside?.columns)) yield { path, rows: value, header: beside.columns };
  else if (value.every(isList) && isHeader(value[0])) yield { path, rows: value.slice(1), header: value[0] };
  else if (path.length === 0) for (const [index, item] of value.entries()) yield* listsIn(item, [String(index + 1)]);
}

/** Their lists describe the dimensions, while the figures lie elsewhere under numbers. */
const isCube = (answer: Members): boolean =>
  ('dimension' in answer && 'value' in answer) ||
  'dataSets' in answer ||
  (isObject(answer.data) && 'dataSets' in answer.data);

function errorIn(answer: Members): string | undefined {
  const failed = answer.success === false || Number(answer.statusCode ?? answer.status) >= 400;
  const stated = [answer.error, answer.errors, answer['odata.error']].flat().find(Boolean);
  const reason = stated ?? (failed ? (answer.message ?? answer) : undefined);
  if (reason === undefined || (isObject(reason) && Object.keys(reason).length === 0)) return undefined;
  const text = isObject(reason) ? (reason.message ?? reason) : reason === true ? (answer.message ?? answer) : reason;
  return (typeof text === 'string' ? text : JSON.stringify(text)).slice(0, 300);
}

function cellOf(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'number') return typedNumber(value);
  return spoolText(typeof value === 'string' ? value.trim() : JSON.stringify(value));
}

/** An object within a row gives a column for each of its members: `Trader.Name`. */
function eachMember(row: Members, take: (key: string, value: unknown) => void, prefix = ''): void {
  for (const key in row) {
    const value = row[key];
    if (isObject(value)) eachMember(value, take, `${prefix}${key}.`);
    else take(prefix + key, value);
  }
}

function keysOf(file: InputFile, rows: unknown[]): string[] {
  const keys = new Set<string>();
  for (const [index, row] of rows.entries()) {
    if (isObject(row)) eachMember(row, (key) => keys.add(key));
    if (keys.size > IMPORT_LIMITS.columns) refuseWideRow(file.name, index + 2);
  }
  // JavaScript lists keys such as years first, wherever the file has them.
  return [...keys].sort((a, b) => Number(/^\d+$/.test(a)) - Number(/^\d+$/.test(b)));
}

async function spoolList({ file, onProgress }: Reading, { rows, header }: List, spool: RowSpool): Promise<undefined> {
  const names = header ?? keysOf(file, rows);
  const places = new Map(names.map((name, index) => [name, index]));
  spool.add(1, names.map(cellOf));
  for (const [index, row] of rows.entries()) {
    const cells = isList(row) ? row.map(cellOf) : [];
    if (isObject(row)) eachMember(row, (key, value) => (cells[places.get(key) ?? 0] = cellOf(value)));
    spool.add(index + 2, cells);
    if (index % ROWS_PER_FLUSH > 0) continue;
    onProgress(index / rows.length);
    await spool.flush();
  }
}

/** Reads the file whole. Where it holds several tables, each is a sheet named by its keys. */
export async function openJson(reading: Reading, size: number): Promise<Book> {
  const { scratch, file } = reading;
  if (size > IMPORT_LIMITS.legacyWorkbookBytes) {
    throw new AppError('fileTooLarge', { file: file.name, limit: `${IMPORT_LIMITS.legacyWorkbookBytes / 2 ** 20} MB` });
  }
  const encoding = await encodingOfFile(file.path, reading.encoding, scratch.signal);
  const answer = parseFile(file, iconv.decode(await readFile(file.path), encoding).trim());
  const about = isObject(answer) ? answer : {};
  const reason = errorIn(about);
  if (reason !== undefined) throw new AppError('jsonIsError', { file: file.name, reason });
  const fail = (error: unknown): never => {
    // Values nested deeper than the stack allows.
    throw error instanceof RangeError ? new AppError('jsonIsNoTable', { file: file.name }) : error;
  };
  const lists = await Array.fromAsync(isCube(about) ? [] : listsIn(answer)).catch(fail);
  const tables = lists.filter(({ rows }) => rows.length > 0);
  if (tables.length === 0) throw new AppError(lists.length > 0 ? 'noRows' : 'jsonIsNoTable', { file: file.name });
  return {
    format: 'json',
    encoding,
    sheets: tables.map((table) => ({
      name: tables.length > 1 ? table.path.join('.') : null,
      hidden: false,
      load: () => RowSpool.fill(scratch, file.name, (spool) => spoolList(reading, table, spool).catch(fail)),
    })),
    warnings: (about['@odata.nextLink'] ?? about['odata.nextLink']) ? [message('jsonHasMorePages')] : [],
  };
}
