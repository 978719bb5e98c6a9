import type { FileOptions } from '../../../contract/data/imports/index.ts';
import { findColumn } from '../detect/given.ts';
import type { Tag } from '../detect/header-words.ts';
import { readPeriodHeader } from '../values/period-headers.ts';
import type { Table } from '../detect/table.ts';
import type { Sheet } from '../plan-files.ts';
import { squeeze } from '../values/text.ts';
import { layoutKeyOf } from '../detect/layout-key.ts';

/** The last file that was stored under a layout's key. */
export interface StoredLayout {
  key: string;
  columns: string[];
  answers: FileOptions | undefined;
}

/** A further column with one of these in its header may say what was answered for a file without it. */
const TELLING: Record<string, Tag[]> = {
  flow: ['flow', 'import', 'export'],
  reporter: ['reporter', 'country'],
  unit: ['unit', 'measure'],
  currency: ['currency', 'inCurrency', 'unit', 'measure'],
  valueBasis: ['basis'],
  scale: ['multiplier', 'scaled', 'unit', 'measure', 'currency', 'inCurrency'],
};

const nameOf = (column: string): string => squeeze(readPeriodHeader(column)?.rest ?? column);

/** Without the periods that run across, and the columns that have no header. */
const headersOf = (columns: string[]): Set<string> =>
  new Set(
    columns.flatMap((column) => (/^Column \d+$/.test(column) ? [] : nameOf(column.replace(/ \(\d\)$/, '')) || [])),
  );

const headersOfTable = ({ columns }: Table): Set<string> => headersOf(columns.map(({ name }) => name));

/** Whether one has all the other's headers, and at most a few more. */
function areAlike(a: Set<string>, b: Set<string>): boolean {
  const [fewer, more] = a.size <= b.size ? [a, b] : [b, a];
  return (
    fewer.size > 1 &&
    more.size - fewer.size <= Math.max(1, fewer.size / 3) &&
    [...fewer].every((name) => more.has(name))
  );
}

/** The answers given for the table's layout, or for one that differs by a column or two. `layouts` are oldest first. */
export function answersFor(table: Table, layouts: StoredLayout[]): FileOptions | undefined {
  const [key, headers] = [layoutKeyOf(table), headersOfTable(table)];
  const same = layouts.find((layout) => layout.key === key);
  if (same) return same.answers;
  const alike = layouts.findLast(({ columns }) => areAlike(headers, headersOf(columns)));
  if (!alike?.answers) return undefined;
  const { map = {}, set = {}, scale, ...others } = alike.answers;
  const known = headersOf(alike.columns);
  const further = table.columns.filter(({ name }) => !known.has(nameOf(name)));
  const isTold = (field: string): boolean =>
    further.some(({ words }) => TELLING[field]?.some((tag) => words.tags.has(tag)));
  const lacksColumn = Object.values(map).some((name) => name !== null && !findColumn(table, name));
  return {
    ...others,
    map,
    set: Object.fromEntries(Object.entries(set).filter(([field]) => !isTold(field))),
    scale: lacksColumn || isTold('scale') ? undefined : scale,
  };
}

/** Whether a table of this import has the layout of a stored file, or of another table. */
export interface Likeness {
  ofStored(sheet: Sheet, key: string | null): boolean;
  ofSheets(sheet: Sheet, other: Sheet): boolean;
}

export function likenessAmong(sheets: Sheet[], layouts: StoredLayout[]): Likeness {
  const own = new Map(sheets.map((sheet) => [sheet, headersOfTable(sheet.plan.table)]));
  const stored = new Map(layouts.map(({ key, columns }) => [key, headersOf(columns)]));
  const alike = (a?: Set<string>, b?: Set<string>): boolean => !!a && !!b && areAlike(a, b);
  return {
    ofStored: (sheet, key) => key === sheet.layoutKey || alike(own.get(sheet), stored.get(key ?? '')),
    ofSheets: (sheet, other) => sheet.layoutKey === other.layoutKey || alike(own.get(sheet), own.get(other)),
  };
}
