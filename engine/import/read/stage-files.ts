import { randomUUID } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { z } from 'zod';
import { discard, rename } from '../../../contract/platform/system/files.ts';
import { hasErrorCode, syncFile } from '../../runtime/files.ts';

/*
 * A stage is a folder that keeps what reading a file gave. Its data files have names of their own and never change.
 * They count only once a small note names them, and a note appears whole. So jobs need no lock, in any process, and
 * what a crash leaves half written is never read.
 */

/** Gives `write` a new path in the stage, and returns the file's name once it is on disk for good. */
export async function addToStage(stage: string, write: (path: string) => Promise<unknown>): Promise<string> {
  // Its parent is not made again, since the stage goes with the file.
  await mkdir(stage).catch((error: unknown) => {
    if (!hasErrorCode(error, 'EEXIST')) throw error;
  });
  const name = randomUUID();
  try {
    await write(join(stage, name));
    await syncFile(join(stage, name));
  } catch (error) {
    await discard(join(stage, name));
    throw error;
  }
  return name;
}

export async function writeNote(stage: string, name: string, note: unknown): Promise<void> {
  const draft = await addToStage(stage, (path) => writeFile(path, JSON.stringify(note)));
  await rename(join(stage, draft), join(stage, `${name}.json`));
}

export async function readNote<Note>(stage: string, name: string, schema: z.ZodType<Note>): Promise<Note | undefined> {
  try {
    // Another version of the program may have written it.
    return schema.safeParse(JSON.parse(await readFile(join(stage, `${name}.json`), 'utf8'))).data;
  } catch (error) {
    if (hasErrorCode(error, 'ENOENT')) return undefined;
    throw error;
  }
}
