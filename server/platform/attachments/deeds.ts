import { both } from '../../../contract/platform/kit/index.ts';
import type { Db } from '../../db/index.ts';
import type { Describe } from '../../http/index.ts';

/** Names, for the audit log, the file of a pack or a webinar that a call's `id` stands for. */
export const namingFile =
  (db: Db, table: 'pack_files' | 'webinar_files'): Describe =>
  async ({ id }) => {
    const file = await db.selectFrom(table).select('name').where('id', '=', String(id)).executeTakeFirst();
    return file ? { target: both(file.name, file.name), details: both('', '') } : {};
  };
