import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Two fictional shipments of a month. With a bare `Value` for a header, the import asks for the currency. */
export const monthFile = (month, value, header = 'Value USD') =>
  [
    `Date,Flow,Reporter,Partner,HS code,${header},Weight kg`,
    `${month}-05,export,Brazil,Germany,090111,${value},100`,
    `${month}-20,export,Brazil,Japan,090111,1000,50`,
    '',
  ].join('\n');

/** As a whole file that was written a minute ago, and so is not waited for. */
export function drop(folder, name, content) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  const written = (performance.timeOrigin + performance.now()) / 1000 - 60;
  utimesSync(path, written, written);
  return path;
}
