import { stat } from 'node:fs/promises';
import type { InputFile } from '../../../engine/import/index.ts';
import { sha256OfFile } from '../../../engine/runtime/files.ts';
import { inBatches, type Db } from '../../db/index.ts';

export type HashedFile = InputFile & { sha256?: string };

/** A file that cannot be read is left for the import to report. */
export async function contentsOf(files: HashedFile[]): Promise<string[]> {
  const contents: string[] = [];
  for (const { path, sha256 } of files) {
    const isFile = (await stat(path).catch(() => undefined))?.isFile();
    const own = sha256 ?? (isFile && (await sha256OfFile(path).catch(() => undefined)));
    if (own) contents.push(own);
  }
  return contents;
}

/** A followed folder then leaves any file with one of these contents alone. */
export async function rememberContents(db: Db, contents: string[], importId: number | null): Promise<void> {
  for (const batch of inBatches([...new Set(contents)]))
    await db
      .insertInto('known_contents')
      .values(batch.map((sha256) => ({ sha256, import_id: importId })))
      .onConflict((conflict) =>
        importId === null ? conflict.doNothing() : conflict.column('sha256').doUpdateSet({ import_id: importId }),
      )
      .execute();
}

export const knownContent = (db: Db, sha256: string) =>
  db.selectFrom('known_contents').select('import_id').where('sha256', '=', sha256).executeTakeFirst();
