import { randomUUID } from 'node:crypto';
import { AppError } from '../../../contract/catalogue.ts';
import { MAX_PICTURE_BYTES, type pictureCalls } from '../../../contract/kit/index.ts';
import type { Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { readUpload } from './upload.ts';

/** The platform's own pictures. They belong to no user, so they outlive the account that uploaded them. */
export function pictureHandlers({ db }: Workspace): Feature<typeof pictureCalls>['handlers'] {
  return {
    async uploadPicture(_input, context) {
      const { content, contentType } = await readUpload(context, { maxBytes: MAX_PICTURE_BYTES, picture: true });
      const id = randomUUID();
      await db
        .insertInto('pictures')
        .values({ id, content_type: contentType, base64: content.toString('base64') })
        .execute();
      return { id };
    },
    async picture({ id }, { reply }) {
      const row = await db.selectFrom('pictures').selectAll().where('id', '=', id).executeTakeFirst();
      if (!row) throw new AppError('notFound');
      void reply.type(row.content_type).header('cache-control', 'public, max-age=31536000, immutable');
      return Buffer.from(row.base64, 'base64');
    },
  };
}
