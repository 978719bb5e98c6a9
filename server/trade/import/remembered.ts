import { posix } from 'node:path';
import type { FileOptions, ImportField } from '../../../contract/imports/index.ts';
import { flowIn } from './detect/amounts.ts';
import { readHeader } from './detect/header-words.ts';
import type { Plan } from './detect/plan.ts';
import type { Table } from './detect/table.ts';

/** What the user chose for the last file of a layout. */
export type Recall = (table: Table) => FileOptions | undefined;

/** A date, partner or product is true of one file only. */
const LASTING_CONSTANTS: ImportField[] = ['flow', 'reporter', 'unit', 'currency', 'valueBasis'];

export function worthRemembering({ options, remembered, layout }: Plan): FileOptions {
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
  };
}

/** Leaves out a remembered flow that the file's or the sheet's name contradicts, and the scale of a column that is no longer read. */
export function fitting(remembered: FileOptions, { file, sheet }: Table, options: FileOptions): FileOptions {
  const { flow, ...others } = remembered.set ?? {};
  const named = flowIn(readHeader(`${posix.basename(file.name)} ${sheet ?? ''}`));
  const contradicts = named !== undefined && named !== flowIn(readHeader(flow ?? ''));
  const scale = Object.fromEntries(
    Object.entries(remembered.scale ?? {}).filter(([field]) => !(field in (options.map ?? {}))),
  );
  return { ...remembered, scale, set: contradicts ? others : remembered.set };
}
