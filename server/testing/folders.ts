import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Two fictional shipments of a month. With a bare `Value` for a header, the import asks for the currency. */
export const monthFile = (month, value, header = 'Value USD') =>
  [
    `Date,Flow,Reporter,Partner,HS code,${header},Weight kg`,
    `${month}-05,export,Brazil,Germany,090111,${value},100`,
    `${month}-20,export,Brazil,Japan,090111,1000,50`,
    '',
  ].join('\n');

export function drop(folder, name, content) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}
