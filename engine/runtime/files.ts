import { createHash } from 'node:crypto';
import { open, readdir } from 'node:fs/promises';

export async function sha256OfFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  await using file = await open(path);
  // One buffer serves all reads. A stream's new ones pile up until the garbage collector comes.
  const buffer = Buffer.allocUnsafe(Math.min(2 ** 20, (await file.stat()).size + 1));
  for (;;) {
    const { bytesRead } = await file.read(buffer);
    if (bytesRead === 0) return hash.digest('hex');
    hash.update(buffer.subarray(0, bytesRead));
  }
}

async function sync(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

export function syncFile(path: string): Promise<void> {
  return sync(path, 'r+');
}

/** Makes a folder's new entries survive a power cut. Windows cannot open a folder, and has no need to. */
export async function syncFolder(path: string): Promise<void> {
  if (process.platform !== 'win32') await sync(path, 'r');
}

export function hasErrorCode(error: unknown, code: string): boolean {
  return error instanceof Error && 'code' in error && error.code === code;
}

export async function entriesOf(folder: string): Promise<string[]> {
  try {
    return await readdir(folder);
  } catch (error) {
    if (hasErrorCode(error, 'ENOENT')) return [];
    throw error;
  }
}
