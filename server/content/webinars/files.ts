import { randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { AppError } from '../../../contract/catalogue.ts';
import { MAX_WEBINAR_FILE_BYTES, type webinarCalls } from '../../../contract/content/webinars/index.ts';
import { rm } from '../../../contract/platform/system/files.ts';
import { refuseDamagedFile } from '../../../engine/runtime/checksums.ts';
import { inTransaction } from '../../db/index.ts';
import { sha256OfFile } from '../../../engine/runtime/files.ts';
import { described, fileBody, type Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { namingFile, streamUpload } from '../../platform/attachments/index.ts';
import { heldPasses } from '../../shop/purchases/index.ts';
import { isStaff } from './storefront.ts';

type FileCalls = Pick<typeof webinarCalls, 'webinarFile' | 'uploadWebinarFile' | 'removeWebinarFile'>;

/** By what the content shows, the type to serve it as. */
const VIDEO_TYPES: Record<string, string | undefined> = {
  'video/mp4': 'video/mp4',
  'video/x-m4v': 'video/mp4',
  'video/webm': 'video/webm',
};

export const mediaFolder = ({ dataDir }: Workspace): string => join(dataDir, 'media');

async function videoTypeOf(path: string): Promise<string> {
  const { fileTypeFromFile } = await import('file-type');
  const type = VIDEO_TYPES[(await fileTypeFromFile(path).catch(() => undefined))?.mime ?? ''];
  if (type) return type;
  await rm(path);
  throw new AppError('videoType');
}

export function webinarFiles(workspace: Workspace): Feature<FileCalls>['handlers'] {
  const { db, clock, events } = workspace;
  const pathOf = (id: string): string => join(mediaFolder(workspace), id);
  return {
    async webinarFile({ id }, context) {
      const { caller } = context;
      const file = await db.selectFrom('webinar_files').selectAll().where('id', '=', id).executeTakeFirst();
      if (
        !file ||
        !(isStaff(caller) || (await heldPasses(db, 'webinar', caller.userId, clock.now())).has(file.webinar_id))
      )
        throw new AppError('notFound');
      if (file.kind !== 'video' && caller.downloadsBarred) throw new AppError('downloadsBarred');
      await refuseDamagedFile(pathOf(id), file.sha256, file.name);
      return fileBody(context, {
        path: pathOf(id),
        fileName: file.name,
        contentType: file.content_type,
        version: id,
      });
    },
    async uploadWebinarFile({ webinarId: webinar_id, kind }, context) {
      if (!(await db.selectFrom('webinars').select('id').where('id', '=', webinar_id).executeTakeFirst()))
        throw new AppError('notFound');
      const id = randomUUID();
      await mkdir(mediaFolder(workspace), { recursive: true });
      const file = await streamUpload(context, pathOf(id), MAX_WEBINAR_FILE_BYTES[kind]);
      // An attachment is served as bytes, so that no upload can run as a page of ours.
      const content_type = kind === 'video' ? await videoTypeOf(pathOf(id)) : 'application/octet-stream';
      const sha256 = await sha256OfFile(pathOf(id));
      await inTransaction(db, async (transaction) => {
        if (kind === 'video')
          await transaction
            .deleteFrom('webinar_files')
            .where((row) => row.and({ webinar_id, kind }))
            .execute();
        await transaction
          .insertInto('webinar_files')
          .values({ id, webinar_id, kind, content_type, sha256, ...file })
          .execute();
        await events.publish('content', { db: transaction });
      });
      return { id };
    },
    removeWebinarFile: described(
      async ({ id }: { id: string }) => {
        await db.deleteFrom('webinar_files').where('id', '=', id).execute();
        await events.publish('content');
        return null;
      },
      namingFile(db, 'webinar_files'),
    ),
  };
}
