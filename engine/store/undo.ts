import { AppError } from '../../contract/catalogue.ts';
import type { Db } from '../db/index.ts';
import { dropOutdatedCopies } from './compaction.ts';
import { changeManifest, type StoreServices } from './manifest.ts';

/** The standing imports that rely on this one, directly or through others, oldest first. */
export async function dependentsOf(db: Db, importId: number): Promise<number[]> {
  const links = await db
    .selectFrom('trade_import_dependencies')
    .innerJoin('trade_imports', 'trade_imports.id', 'import_id')
    .select(['import_id', 'depends_on'])
    .where('undone_at', 'is', null)
    .execute();
  const affected = new Set([importId]);
  // A set's iteration reaches what is added during it.
  for (const id of affected) for (const link of links) if (link.depends_on === id) affected.add(link.import_id);
  affected.delete(importId);
  return [...affected].sort((a, b) => a - b);
}

/** Takes an import back and restores what it replaced. Returns the ids of all the imports undone. */
export function undoImport(services: StoreServices, importId: number, withDependents: boolean): Promise<number[]> {
  return changeManifest(services, async (db, version) => {
    const standing = await db
      .selectFrom('trade_imports')
      .select('id')
      .where('id', '=', importId)
      .where('undone_at', 'is', null)
      .executeTakeFirst();
    if (!standing) throw new AppError('importNotFound', { id: importId });
    const dependents = await dependentsOf(db, importId);
    if (dependents.length > 0 && !withDependents) {
      throw new AppError('undoHasDependents', { id: importId, dependents: dependents.join(', ') });
    }

    const undone = [importId, ...dependents];
    const now = services.clock.now();
    await db.updateTable('trade_segments').set({ retired_by: null }).where('retired_by', 'in', undone).execute();
    await db
      .updateTable('trade_segments')
      .set({ dropped_version: version, dropped_at: now })
      .where('import_id', 'in', undone)
      .where('dropped_version', 'is', null)
      .execute();
    await dropOutdatedCopies(db, version, now);
    await db.updateTable('trade_imports').set({ undone_at: now }).where('id', 'in', undone).execute();
    return undone;
  });
}
