import { open } from 'node:fs/promises';
import { MINUTE, SECOND } from '../../../engine/runtime/clock.ts';
import type { Found } from './listing.ts';
import { openForWriting } from './writers.ts';

/** How long a file must have stayed as it is, and how many times as long if it may be cut off. */
const QUIET_MS = 10 * SECOND;
const DOUBT = 3;
/** Some programs never close a file that is whole. */
const LONGEST_PAUSE_MS = 15 * MINUTE;

/** A table of text that stops within a line. Many whole ones do, and so does one whose writer has paused. */
async function endsMidLine(path: string): Promise<boolean> {
  if (!/\.(csv|tsv|txt)$/i.test(path)) return false;
  await using file = await open(path);
  const { size } = await file.stat();
  const { buffer } = await file.read(Buffer.alloc(1), 0, 1, Math.max(0, size - 1));
  return size === 0 || !'\r\n'.includes(buffer.toString('latin1'));
}

/** How much longer a file must stay as it is. `seenMs` is how long it was watched, in case its disk's clock is ahead. */
export async function restOf({ path, modified }: Found, seenMs = 0): Promise<number> {
  const age = Math.max(seenMs, Date.now() - modified);
  const isInDoubt = age < DOUBT * QUIET_MS && (await endsMidLine(path).catch(() => false));
  return Math.max(0, (isInDoubt ? DOUBT : 1) * QUIET_MS - age);
}

/** Those whose writers have closed them. */
export async function closedOf<File extends Found>(files: File[]): Promise<File[]> {
  const recent = files.filter(({ modified }) => Date.now() - modified < LONGEST_PAUSE_MS);
  const written = await openForWriting(recent.map(({ path }) => path));
  return files.filter(({ path }) => !written.includes(path));
}
