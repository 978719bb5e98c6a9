import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import { IMPORT_LIMITS, type Upload } from '../../../contract/data/imports/index.ts';
import { discard } from '../../../contract/platform/system/files.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import { entriesOf, hasErrorCode } from '../../../engine/runtime/files.ts';
import type { InputFile } from '../../../engine/import/index.ts';
import type { Workspace } from '../../workspace.ts';

const announcementSchema = z.object({ userId: z.number(), name: z.string(), size: z.number() });

/** Files on their way in, each in a folder of its own with its stage. A name from a client never becomes a path. */
export class Uploads {
  readonly #folder: string;
  readonly #clock: Workspace['clock'];

  constructor({ dataDir, clock }: Workspace) {
    this.#folder = join(dataDir, 'uploads');
    this.#clock = clock;
  }

  async begin(userId: number, name: string, size: number): Promise<Upload> {
    if (size > IMPORT_LIMITS.fileBytes) {
      throw new AppError('fileTooLarge', { file: name, limit: `${IMPORT_LIMITS.fileBytes / 2 ** 30} GB` });
    }
    const id = randomUUID();
    await mkdir(join(this.#folder, id), { recursive: true });
    await writeFile(this.#content(id), '');
    await writeFile(join(this.#folder, id, 'about.json'), JSON.stringify({ userId, name, size }));
    return { id, name, size, received: 0 };
  }

  /** Another user's upload is as good as absent. */
  async get(userId: number, id: string): Promise<Upload> {
    try {
      const about = announcementSchema.parse(JSON.parse(await readFile(join(this.#folder, id, 'about.json'), 'utf8')));
      if (about.userId !== userId) throw new AppError('uploadGone');
      return { id, name: about.name, size: about.size, received: (await stat(this.#content(id))).size };
    } catch (error) {
      throw hasErrorCode(error, 'ENOENT') ? new AppError('uploadGone') : error;
    }
  }

  async write(userId: number, id: string, offset: number, slice: AsyncIterable<Buffer>): Promise<Upload> {
    const { name, size, received } = await this.get(userId, id);
    if (offset > received) throw new AppError('uploadIncomplete', { file: name });
    async function* withinSize(): AsyncGenerator<Buffer> {
      let end = offset;
      for await (const chunk of slice) {
        if ((end += chunk.length) > size) throw new AppError('lengthExceeded');
        yield chunk;
      }
    }
    await pipeline(withinSize, createWriteStream(this.#content(id), { flags: 'r+', start: offset }));
    return this.get(userId, id);
  }

  async file(userId: number, id: string): Promise<InputFile> {
    const { name, size, received } = await this.get(userId, id);
    if (received < size) throw new AppError('uploadIncomplete', { file: name });
    const path = this.#content(id);
    // A slice that is sent again may change the file, which then has a new stage.
    const stage = join(this.#folder, id, `stage-${(await stat(path)).mtime.getTime()}`);
    return { key: id, name, path, incidental: name.includes('/'), stage };
  }

  async delete(userId: number, id: string): Promise<void> {
    await this.get(userId, id);
    await discard(join(this.#folder, id));
  }

  async deleteOld(): Promise<void> {
    for (const id of await entriesOf(this.#folder)) {
      const begun = (await stat(join(this.#folder, id)).catch(() => undefined))?.mtimeMs ?? Infinity;
      if (begun < this.#clock.now() - DAY) await discard(join(this.#folder, id));
    }
  }

  #content(id: string): string {
    return join(this.#folder, id, 'content');
  }
}
