import type { FileOptions, FileReport, ImportField, ImportSettings } from '../../../contract/imports/index.ts';

/** A part of a file's options. In `map`, `set`, `scale` and `rate`, `undefined` takes one entry back. */
export type Correction = Omit<FileOptions, 'rate'> & { rate?: Record<string, number | undefined> };

/** Whom a correction reaches: this table, its whole file, or every table with the same columns. */
export type Reach = 'table' | 'file' | 'layout';
export type Correct = (reach: Reach, correction: Correction) => void;

function withoutUndefined<T extends object>(entries: T): T {
  return Object.fromEntries(Object.entries(entries).filter(([, value]) => value !== undefined)) as T;
}

export function corrected(settings: ImportSettings, keys: string[], correction: Correction): ImportSettings {
  const overrides = { ...settings.overrides };
  for (const key of keys) {
    const before = overrides[key] ?? {};
    overrides[key] = withoutUndefined({
      ...before,
      ...correction,
      map: withoutUndefined({ ...before.map, ...correction.map }),
      set: withoutUndefined({ ...before.set, ...correction.set }),
      scale: withoutUndefined({ ...before.scale, ...correction.scale }),
      rate: withoutUndefined({ ...before.rate, ...correction.rate }) as Record<string, number>,
    });
  }
  // What would be replaced may now differ from what the user agreed to.
  return { options: settings.options, overrides };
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
