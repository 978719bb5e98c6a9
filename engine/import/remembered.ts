import { posix } from 'node:path';
import type { FileOptions, ImportField } from '../../contract/data/imports/index.ts';
import { flowIn } from './detect/amounts.ts';
import { findColumn } from './detect/given.ts';
import { readHeader } from './detect/header-words.ts';
import type { Plan } from './detect/plan.ts';
import type { Table } from './detect/table.ts';

/** What the user chose for the last file of a layout. */
export type Recall = (table: Table) => FileOptions | undefined;

/** A date, partner or product is true of one file only. */
const LASTING_CONSTANTS: ImportField[] = ['flow', 'reporter', 'unit', 'currency', 'valueBasis'];

export function worthRemembering({ options, remembered, layout, meanings }: Plan): FileOptions {
  // A portal writes imports and exports alike, so its next file may be of either.
  const lasts = (field: string): boolean =>
    LASTING_CONSTANTS.some((each) => each === field) && !(layout && field === 'flow');
  const overruled = (field: string): boolean => field in { ...options.map, ...options.set };
  const earlier = <Value>(choices: Record<string, Value> = {}) =>
    Object.entries(choices).filter(([field]) => !overruled(field));
  return {
    map: { ...Object.fromEntries(earlier(remembered.map)), ...options.map },
    set: Object.fromEntries(
      [...earlier(remembered.set), ...Object.entries(options.set ?? {})].filter(([field]) => lasts(field)),
    ),
    scale: { ...Object.fromEntries(earlier(remembered.scale)), ...options.scale },
    dateOrder: options.dateOrder ?? remembered.dateOrder,
    decimal: options.decimal ?? remembered.decimal,
    fiscalStart: options.fiscalStart ?? remembered.fiscalStart,
    repeats: options.repeats ?? remembered.repeats,
    means: { ...remembered.means, ...Object.fromEntries(meanings) },
    only: { ...remembered.only, ...options.only },
  };
}

/** Leaves out a remembered flow that the file's or the sheet's name contradicts, and the scale of a column that is no longer read. */
export function fitting(remembered: FileOptions, table: Table, options: FileOptions): FileOptions {
  const { file, sheet } = table;
  const { flow, ...others } = remembered.set ?? {};
  const named = flowIn(readHeader(`${posix.basename(file.name)} ${sheet ?? ''}`));
  const contradicts = named !== undefined && named !== flowIn(readHeader(flow ?? ''));
  const scale = Object.fromEntries(
    Object.entries(remembered.scale ?? {}).filter(([field]) => !(field in (options.map ?? {}))),
  );
  // A cell that this file lacks would leave out all its rows.
  const only = Object.entries(remembered.only ?? {}).filter(
    ([name, cell]) =>
      findColumn(table, name)?.values.includes(cell) && !Object.values(options.map ?? {}).includes(name),
  );
  return { ...remembered, scale, only: Object.fromEntries(only), set: contradicts ? others : remembered.set };
}
