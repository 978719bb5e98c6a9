import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const FOLDER = join(import.meta.dirname, 'publishers');

/** A build puts the files' content in place of this module; see bundled.config.ts. */
export const LAYOUT_FILES: unknown[] = readdirSync(FOLDER)
  .filter((name) => name.endsWith('.json'))
  .sort()
  .map((name): unknown => JSON.parse(readFileSync(join(FOLDER, name), 'utf8')));
