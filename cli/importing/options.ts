import { readdir, stat } from 'node:fs/promises';
import { basename, join, relative, resolve, sep } from 'node:path';
import {
  AMOUNT_FIELDS,
  IMPORT_FIELDS,
  importSettingsSchema,
  type ImportSettings,
} from '../../contract/data/imports/index.ts';
import { describeIssues } from '../../server/http/index.ts';
import { isClutter, type InputFile } from '../../engine/import/index.ts';
import { splitAssignment, UsageError, type CommonOptions } from '../command.ts';
import { knownField } from '../selection.ts';

export interface ImportOptions extends CommonOptions {
  map?: string[];
  set?: string[];
  scale?: string[];
  rate?: string[];
  rates?: string;
  implausible?: 'invert' | 'keep';
  sheet?: string;
  encoding?: string;
  dateOrder?: 'dmy' | 'mdy';
  decimal?: 'point' | 'comma';
  fiscalStart?: string;
  repeats?: 'once' | 'add';
  means?: string[];
  only?: string[];
  table?: string;
  layout?: 'none';
  overlap?: 'add' | 'replace';
  dryRun?: boolean;
}

export function positiveNumber(option: string, text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new UsageError(`${option} takes a number above zero, not "${text}".`);
}

export function currencyCode(option: string, text: string): string {
  if (/^[a-z]{3}$/i.test(text)) return text.toUpperCase();
  throw new UsageError(`${option} takes a currency code such as CNY, not "${text}".`);
}

function monthOfYear(text: string): number {
  if (/^(0?[1-9]|1[0-2])$/.test(text)) return Number(text);
  throw new UsageError(`--fiscal-start takes a month from 1 to 12, not "${text}".`);
}

function refuseMeaning(text: string): never {
  throw new UsageError(`--means takes FIELD:CELL=MEANING, such as flow:1=import, not "${text}".`);
}

export function settingsOf({
  map,
  set,
  scale,
  rate,
  sheet,
  encoding,
  dateOrder,
  decimal,
  fiscalStart,
  repeats,
  means,
  only,
  table,
  layout,
  overlap,
}: ImportOptions): ImportSettings {
  const read = (
    option: string,
    assignments: string[] = [],
    entry: (name: string, value: string) => [string, unknown],
  ) => Object.fromEntries(assignments.map((assignment) => entry(...splitAssignment(option, assignment))));
  const options = {
    map: read('--map', map, (field, column) => [knownField('--map', field, IMPORT_FIELDS), column || null]),
    set: read('--set', set, (field, value) => [knownField('--set', field, IMPORT_FIELDS), value]),
    scale: read('--scale', scale, (field, factor) => [
      knownField('--scale', field, AMOUNT_FIELDS),
      positiveNumber('--scale', factor),
    ]),
    rate: read('--rate', rate, (code, units) => [currencyCode('--rate', code), positiveNumber('--rate', units)]),
    // A name may have "=" in it, and a meaning has none.
    means: Object.fromEntries(
      (means ?? []).map((each) => /^(.+:.*)=(.+)$/s.exec(each)?.slice(1) ?? refuseMeaning(each)),
    ) as unknown,
    only: read('--only', only, (column, cell) => [column, cell]),
    fiscalStart: fiscalStart === undefined ? undefined : monthOfYear(fiscalStart),
    table: table === undefined ? undefined : positiveNumber('--table', table),
  };
  const parsed = importSettingsSchema.safeParse({
    options: { ...options, sheet, encoding, dateOrder, decimal, repeats, layout },
    overlap,
  });
  if (parsed.success) return parsed.data;
  throw new UsageError(`${describeIssues(parsed.error).replaceAll('options.', '--')}.`);
}

export const inputFile = (path: string, key = path): InputFile => ({ key, name: basename(path), path: resolve(path) });

/** Replaces each folder by the files in it, at any depth. */
export async function inputFiles(paths: string[]): Promise<InputFile[]> {
  const files: InputFile[] = [];
  for (const [index, path] of paths.entries()) {
    // A path that is not there is reported when it is read.
    if (!(await stat(path).catch(() => undefined))?.isDirectory()) {
      files.push(inputFile(path, String(index)));
      continue;
    }
    const found = (await readdir(path, { recursive: true, withFileTypes: true }))
      .filter((entry) => entry.isFile() || entry.isSymbolicLink())
      .map((entry) => relative(path, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
      .filter((name) => !isClutter(name))
      .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
    if (found.length === 0) throw new UsageError(`The folder ${path} is empty.`);
    for (const name of found) {
      files.push({
        key: `${index}/${name}`,
        name: `${basename(resolve(path))}/${name}`,
        path: resolve(path, name),
        incidental: true,
      });
    }
  }
  return files;
}
