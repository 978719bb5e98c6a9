import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  options: { json: { type: 'boolean' }, scale: { type: 'string', default: '1' }, only: { type: 'string' } },
  allowPositionals: true,
});

export const options = { json: values.json, suites: positionals };

/** A number of records, times `--scale`: 0.1 makes a quick run. A row's name must state the size that this gives. */
export const scaled = (count: number): number => Math.round(count * Number(values.scale));

/** Whether `--only`, a pattern, lets a row of this name be measured. */
export const isWanted = (name: string): boolean => new RegExp(values.only ?? '', 'i').test(name);
