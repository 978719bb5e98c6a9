import type { FileOptions } from '../../../../contract/imports/index.ts';
import { findColumn } from '../detect/given.ts';
import type { Tag } from '../detect/header-words.ts';
import { readPeriodHeader } from '../detect/period-headers.ts';
import type { Table } from '../detect/table.ts';
import { squeeze } from '../values/text.ts';
import { layoutKeyOf } from './layout-key.ts';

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
export const headersOf = (columns: string[]): Set<string> =>
  new Set(
    columns.flatMap((column) => (/^Column \d+$/.test(column) ? [] : nameOf(column.replace(/ \(\d\)$/, '')) || [])),
  );

export const headersOfTable = ({ columns }: Table): Set<string> => headersOf(columns.map(({ name }) => name));

/** Whether one has all the other's headers, and at most a few more. */
export function areAlike(a: Set<string>, b: Set<string>): boolean {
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
