import type { FileOptions, FileReport, ImportField, ImportSettings } from '../../../contract/data/imports/index.ts';

const RECORDS = ['map', 'set', 'scale', 'rate', 'means', 'only'] as const;
type RecordOption = (typeof RECORDS)[number];

/** A part of a file's options. `undefined` takes an option back, or one entry of a record such as `map`. */
export type Correction = Omit<FileOptions, RecordOption> & { [Name in RecordOption]?: Partial<FileOptions[Name]> };

/** Whom a correction reaches: this table, its whole file, or every table with the same columns. */
export type Reach = 'table' | 'file' | 'layout';
export type Correct = (reach: Reach, correction: Correction) => void;

function withoutUndefined(entries: object): object {
  return Object.fromEntries(Object.entries(entries).filter(([, value]) => value !== undefined));
}

function merged(before: FileOptions, correction: Correction): FileOptions {
  const records = RECORDS.map((name) => {
    const entries = withoutUndefined({ ...before[name], ...correction[name] });
    return [name, Object.keys(entries).length > 0 ? entries : undefined] as const;
  });
  return withoutUndefined({ ...before, ...correction, ...Object.fromEntries(records) });
}

export function corrected(settings: ImportSettings, keys: string[], correction: Correction): ImportSettings {
  const overrides = { ...settings.overrides };
  for (const key of keys) overrides[key] = merged(overrides[key] ?? {}, correction);
  // What would be replaced may now differ from what the user agreed to.
  return { options: settings.options, overrides };
}

/** The correction that takes all of these options back. */
export function takenBack(options: object): Correction {
  return Object.fromEntries(
    Object.entries(options).map(([name, value]: [string, unknown]) => [
      name,
      typeof value === 'object' && value !== null ? takenBack(value) : undefined,
    ]),
  );
}

/** Whether a table still has these options. */
export function isInForce({ overrides }: ImportSettings, given: { keys: string[]; options: FileOptions }): boolean {
  return given.keys.some((key) => {
    const options = overrides[key] ?? {};
    return JSON.stringify(merged(options, given.options)) === JSON.stringify(options);
  });
}

/** Reads `column` as `field`, or not at all, in place of whatever it was read as. */
export function columnCorrection(file: FileReport, column: string, field: ImportField | null): Correction {
  const released = file.fields.filter((source) => source.column === column).map((source) => source.field);
  const map = Object.fromEntries(released.map((name) => [name, null]));
  const scale = Object.fromEntries([...released, field ?? []].flat().map((name) => [name, undefined]));
  return field ? { map: { ...map, [field]: column }, set: { [field]: undefined }, scale } : { map, scale };
}

/** Gives `field` one value for the whole file, in place of any column. */
export function constantCorrection(field: ImportField, value: string): Correction {
  return { set: { [field]: value }, map: { [field]: undefined } };
}

/** The keys of the files that have the same columns as this one, its own included. */
export function keysOfLayout(files: FileReport[], { columns }: FileReport): string[] {
  return files.filter((other) => other.columns.join('\n') === columns.join('\n')).map(({ key }) => key);
}
