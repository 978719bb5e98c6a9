import { hash, randomUUID } from 'node:crypto';
import { mkdir, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { AppError } from '../../../contract/catalogue.ts';
import { discard } from '../../../contract/platform/system/files.ts';
import { refuseDamagedFile } from '../../../engine/runtime/checksums.ts';
import { HOUR } from '../../../engine/runtime/clock.ts';
import type { Tables } from '../../db/index.ts';
import { entriesOf } from '../../../engine/runtime/files.ts';
import { fileBody, type AnyFeature, type CallContext } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { pictureHandlers } from './pictures.ts';
import { readUpload, type UploadRule } from './upload.ts';

export { namingFile } from './deeds.ts';
export { readUpload, streamUpload } from './upload.ts';
export type Attachment = Tables['attachments'];

const folderOf = ({ dataDir }: Workspace): string => join(dataDir, 'attachments');

/** Stores the file of an `upload` call as the caller's. */
export async function saveUpload(workspace: Workspace, context: CallContext, rule: UploadRule): Promise<Attachment> {
  const { name, content, contentType } = await readUpload(context, rule);
  const attachment = {
    id: randomUUID(),
    user_id: context.caller.userId,
    name,
    content_type: contentType,
    bytes: content.length,
    sha256: hash('sha256', content),
    created_at: workspace.clock.now(),
  };
  await mkdir(folderOf(workspace), { recursive: true });
  await writeFile(join(folderOf(workspace), attachment.id), content, { flush: true });
  await workspace.db.insertInto('attachments').values(attachment).execute();
  return attachment;
}

/** The body of a `media` call. The caller has checked who may read it. */
export async function attachmentBody(
  workspace: Workspace,
  context: CallContext,
  id: string,
): Promise<Readable | string> {
  const row = await workspace.db.selectFrom('attachments').selectAll().where('id', '=', id).executeTakeFirst();
  if (!row) throw new AppError('notFound');
  const path = join(folderOf(workspace), row.id);
  await refuseDamagedFile(path, row.sha256, row.name);
  return fileBody(context, { path, fileName: row.name, contentType: row.content_type, version: row.id });
}

/** Deletes the files that no row of the table names. A fresh one may be about to get its row. */
export async function deleteUnlisted(
  { db, clock }: Workspace,
  folder: string,
  table: 'attachments' | 'webinar_files',
): Promise<void> {
  const names = await entriesOf(folder);
  const listed = new Set((await db.selectFrom(table).select('id').execute()).map(({ id }) => id));
  for (const name of names.filter((one) => !listed.has(one))) {
    const path = join(folder, name);
    const written = (await stat(path).catch(() => undefined))?.mtimeMs ?? Infinity;
    if (written < clock.now() - HOUR) await discard(path);
  }
}

/** To delete an attachment, delete its row. Its file follows here. */
export function attachmentsFeature(workspace: Workspace): AnyFeature {
  return {
    handlers: pictureHandlers(workspace),
    tidy: () => deleteUnlisted(workspace, folderOf(workspace), 'attachments'),
  };
}
