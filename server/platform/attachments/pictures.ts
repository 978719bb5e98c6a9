import { randomUUID } from 'node:crypto';
import { AppError } from '../../../contract/catalogue.ts';
import { MAX_PICTURE_BYTES, type pictureCalls } from '../../../contract/platform/kit/index.ts';
import type { Caller, Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { readUpload } from './upload.ts';

/** The platform's own pictures. They belong to no user, so they outlive the account that uploaded them. */
export function pictureHandlers(workspace: Workspace): Feature<typeof pictureCalls>['handlers'] {
  const { db } = workspace;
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
    async picture({ id }, { reply, visitor }) {
      const row = await db.selectFrom('pictures').selectAll().where('id', '=', id).executeTakeFirst();
      if (!row || (row.in_article && !(await workspace.needs.mayViewArticlePicture(workspace, visitor, id))))
        throw new AppError('notFound');
      // Staff see a new picture before any article has it, and no shared cache may keep it from then.
      const caching = row.in_article ? 'no-store' : `${visitor ? 'private' : 'public'}, max-age=31536000, immutable`;
      void reply.type(row.content_type).header('cache-control', caching);
      return Buffer.from(row.base64, 'base64');
    },
  };
}

declare module '../../workspace.ts' {
  interface Needs {
    mayViewArticlePicture(workspace: Workspace, caller: Caller | undefined, id: string): Promise<boolean>;
  }
}
