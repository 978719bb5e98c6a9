import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { AppError } from '../../contract/catalogue.ts';
import { rename, rm } from '../../contract/platform/system/files.ts';
import { reasonOf } from '../client/http.ts';

/** A path in the folder that neither a file nor one of `claimed`, in lower case, has. It is added to those. */
export function claimPath(folder: string, stem: string, extension: string, claimed: Set<string>): string {
  for (let copy = 1; ; copy += 1) {
    const path = join(folder, `${stem}${copy > 1 ? ` (${copy})` : ''}.${extension}`);
    if (claimed.has(path.toLowerCase()) || existsSync(path)) continue;
    claimed.add(path.toLowerCase());
    return path;
  }
}

/** Beside its target, so that the last step is a rename on one disk. */
export function partPathOf({ id, path }: { id: string; path: string }): string {
  return join(dirname(path), `portolan-${id}.part`);
}

export async function removePart(download: { id: string; path: string }): Promise<void> {
  await rm(partPathOf(download), { force: true }).catch(() => undefined);
}

export async function sha256Of(path: string, signal: AbortSignal): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { signal })) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

const codeOf = (error: unknown): string => (error instanceof Error && 'code' in error ? String(error.code) : '');

export function writeError(error: unknown, path: string): AppError {
  if (['ENOSPC', 'EDQUOT'].includes(codeOf(error))) return new AppError('diskFull');
  return new AppError('cannotWrite', { path, reason: reasonOf(error).split(',')[0] ?? '' }, { cause: error });
}

/** Only Windows refuses to replace an open file. Elsewhere, Excel's and LibreOffice's lock files tell. */
function isOpenInOffice(path: string): boolean {
  const locks = [`~$${basename(path)}`, `.~lock.${basename(path)}#`];
  return existsSync(path) && locks.some((lock) => existsSync(join(dirname(path), lock)));
}

export async function putInPlace(part: string, path: string): Promise<void> {
  const inUse = new AppError('targetInUse', { name: basename(path) });
  if (isOpenInOffice(path)) throw inUse;
  await rename(part, path).catch((error: unknown) => {
    throw ['EBUSY', 'EPERM', 'EACCES'].includes(codeOf(error)) ? inUse : writeError(error, path);
  });
}
