import { hash } from 'node:crypto';
import { existsSync, globSync, readFileSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeRecords } from './records.ts';
import { note } from './row.ts';

export const ROOT = join(import.meta.dirname, '..');
/** The built command, which is what users run. The launcher keeps it fresh. */
export const COMMAND = join(ROOT, 'out', 'cli', 'index.js');
const CACHE = join(ROOT, '.cache', 'bench');

/**
 * A folder that `fill` made, kept until the generator or one of the `sources` changes. Those are patterns below the
 * repository's root.
 */
export async function cached(name: string, sources: string[], fill: (dir: string) => Promise<void>): Promise<string> {
  const files = globSync(['bench/records.ts', ...sources], { cwd: ROOT }).filter((file) => !file.includes('.test.'));
  const code = files.sort().map((file) => readFileSync(join(ROOT, file), 'utf8'));
  const dir = join(CACHE, `${name}@${hash('sha256', code.join()).slice(0, 12)}`);
  if (existsSync(dir)) return dir;

  note(`Making ${name}`);
  await mkdir(CACHE, { recursive: true });
  for (const stale of await readdir(CACHE)) {
    if (stale.startsWith(`${name}@`)) await rm(join(CACHE, stale), { recursive: true });
  }
  await mkdir(`${dir}.part`);
  await fill(`${dir}.part`);
  await rename(`${dir}.part`, dir);
  return dir;
}

/** The path of a file of generated records. */
export async function recordsFile(count: number, format: 'csv' | 'parquet'): Promise<string> {
  const name = `records.${format}`;
  return join(await cached(`${format}-${count}`, [], (dir) => writeRecords(count, join(dir, name))), name);
}
