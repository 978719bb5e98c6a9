import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { Readable } from 'node:stream';
import { AppError } from '../../contract/catalogue.ts';
import type { DesktopEventOf } from '../../contract/desktop/index.ts';
import { reasonOf } from '../client/http.ts';

export const OFFERED_BASE = '/offered/';

/** Files that the user named outside the page. A page gets each one's content once, and never its path. */
export class OfferedFiles {
  readonly #paths = new Map<string, string>();

  async offer(path: string): Promise<DesktopEventOf<'files'>['files'][number]> {
    const stats = await access(path, constants.R_OK)
      .then(() => stat(path))
      .catch((error: unknown) => {
        throw new AppError('cannotReadPath', { path, reason: reasonOf(error).split(',')[0] ?? '' });
      });
    if (!stats.isFile()) throw new AppError('notAFile', { path });
    const url = OFFERED_BASE + randomUUID();
    this.#paths.set(url, path);
    return { url, name: basename(path), lastModified: Math.round(stats.mtimeMs) };
  }

  serve(url: string): Response {
    const path = this.#paths.get(url);
    this.#paths.delete(url);
    if (path === undefined) return new Response(null, { status: 404 });
    const headers = { 'content-type': 'application/octet-stream' };
    return new Response(Readable.toWeb(createReadStream(path)) as ReadableStream, { headers });
  }
}
