import { z } from 'zod';
import { AppError } from '../../../contract/catalogue.ts';
import { permits } from '../../../contract/core/call.ts';
import { definitionSchema, type LookupRows } from '../../../contract/data/fields/index.ts';
import {
  Catalogue,
  fileColumnsOf,
  foldName,
  isKept,
  type FileColumn,
  type OwnField,
} from '../../../engine/fields/index.ts';
import type { Reader } from '../../../engine/query/index.ts';
import { fromJson, textsIn, type Db } from '../../db/index.ts';
import type { Caller } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';

export type StoredField = OwnField & { id: number };

export async function ownFieldsOf(db: Db, userId: number): Promise<StoredField[]> {
  const rows = await db
    .selectFrom('own_fields')
    .select(['id', 'name', 'former_names', 'definition'])
    .where('user_id', '=', userId)
    .orderBy('id')
    .execute();
  return rows.map(({ id, name, former_names, definition }) => ({
    id,
    name,
    formerNames: textsIn(former_names),
    definition: fromJson(definitionSchema, definition),
  }));
}

export async function sharedHeaders(db: Db): Promise<Set<string>> {
  return new Set((await db.selectFrom('shared_columns').select('name').execute()).map(({ name }) => name));
}

/** Staff who may see where records came from get every column, and anyone else those that the vendor shares. */
export async function columnsFor(
  { db, engine }: Workspace,
  caller: Caller,
  { snapshot }: Reader,
): Promise<FileColumn[]> {
  if (permits(caller.permissions, 'trade:source:read')) return fileColumnsOf(db, engine, snapshot);
  const shared = await sharedHeaders(db);
  const columns = shared.size > 0 ? await fileColumnsOf(db, engine, snapshot) : [];
  return columns.filter((column) => isKept(column) && shared.has(foldName(column.name)));
}

export async function catalogueOf(workspace: Workspace, caller: Caller, reader: Reader): Promise<Catalogue> {
  return new Catalogue(
    reader,
    await columnsFor(workspace, caller, reader),
    await ownFieldsOf(workspace.db, caller.userId),
  );
}

const KEPT_LISTS = 4;
/** By checksum, the last used last. A view asks several times, and a long list takes a while to read. */
const recentRows = new Map<string, LookupRows>();
const storedRows = z.custom<LookupRows>(Array.isArray);

/** Gives the look-ups among these fields their rows. */
export async function loadRows(db: Db, fields: OwnField[]): Promise<void> {
  for (const field of fields) {
    if (field.definition.kind !== 'lookup' || field.rows) continue;
    const { checksum } = field.definition;
    const read = async (): Promise<LookupRows> => {
      const row = await db
        .selectFrom('own_fields')
        .select('rows')
        .where('checksum', '=', checksum)
        .limit(1)
        .executeTakeFirst();
      // It was changed a moment ago.
      if (!row?.rows) throw new AppError('fieldAtFault', { name: field.name });
      return fromJson(storedRows, row.rows);
    };
    field.rows = recentRows.get(checksum) ?? (await read());
    recentRows.delete(checksum);
    recentRows.set(checksum, field.rows);
    for (const old of [...recentRows.keys()].slice(0, -KEPT_LISTS)) recentRows.delete(old);
  }
}
