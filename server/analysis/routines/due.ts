import { hash } from 'node:crypto';
import { latestSlot, type RoutinePlan, type RoutineTrigger } from '../../../contract/analysis/routines/index.ts';
import { message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import { querySchema } from '../../../contract/trade/query.ts';
import { runQuery } from '../../../engine/query/index.ts';
import { readCaller } from '../../accounts/auth/index.ts';
import { readerFor } from '../../data/entitlements/index.ts';
import { followedRows, lookAt, mayUseFolders, type Look } from '../../data/folders/index.ts';
import { countsOf, readReport } from '../../data/imports/index.ts';
import { listSelections } from '../../data/sources/index.ts';
import type { Db } from '../../db/index.ts';
import type { Workspace } from '../../workspace.ts';
import type { StoredRoutine } from './stored.ts';

export const slotOf = ({ trigger, timeZone }: RoutinePlan, now: number): string | null =>
  trigger.kind === 'schedule' ? latestSlot(trigger, timeZone, now) : null;

export async function latestImport(db: Db): Promise<number> {
  return (await db.selectFrom('trade_imports').select('id').orderBy('id', 'desc').limit(1).executeTakeFirst())?.id ?? 0;
}

/** When the latest import that is news to a routine was made. One that was undone or changed nothing is none. */
export async function latestNews(workspace: Workspace, { trigger, last_import }: StoredRoutine) {
  if (trigger.kind !== 'data') return undefined;
  const { db } = workspace;
  const { folderId, source } = trigger;
  let imports = db.selectFrom('trade_imports').where('id', '>', last_import).where('undone_at', 'is', null);
  if (folderId)
    imports = imports.where(
      'id',
      'in',
      db.selectFrom('followed_imports').select('import_id').where('folder_id', '=', folderId),
    );
  if (source)
    imports = imports.where('id', 'in', db.selectFrom('trade_parts').select('import_id').where('source', '=', source));
  for (const { id, created_at } of await imports.select(['id', 'created_at']).orderBy('id', 'desc').execute()) {
    const { imported, replaced } = countsOf(await readReport(workspace, id));
    if (imported + replaced > 0) return created_at;
  }
  return undefined;
}

export const isOnTime = (routine: StoredRoutine, now: number): boolean =>
  (slotOf(routine, now) ?? '') > (routine.last_slot ?? '');

/** Stands for a buyer's records, so that an import of others' costs them no download. `null` for who sees all. */
export async function holdingsOf(workspace: Workspace, userId: number): Promise<string | null> {
  const caller = await readCaller(workspace.db, userId);
  const reader = caller && (await readerFor(workspace, { caller }));
  if (!reader || reader.entitlement.all) return null;
  const { rows } = await runQuery(reader, querySchema.parse({ by: ['partner'] }));
  // The last digits of a sum depend on the order in which threads add it up.
  const rounded = (_key: string, value: unknown) => (typeof value === 'number' ? value.toPrecision(11) : value);
  const lines = rows.map(({ keys, figures: { records, valueUsd, weightKg } }) =>
    JSON.stringify([keys, records, valueUsd, weightKg], rounded),
  );
  return hash('sha256', lines.sort().join());
}

/** Why a report made now would be stale: a reason, or `arriving` while files are on their way in. */
export async function holdOn(
  workspace: Workspace,
  { trigger, user_id }: { trigger: RoutineTrigger; user_id: number },
  { isRefreshed = false, looks = new Map<number, Look>() } = {},
): Promise<Message | 'arriving' | undefined> {
  const { folderId, source } = trigger.kind === 'data' ? trigger : {};
  if (source) {
    const own = (await listSelections(workspace)).filter(({ selection }) => selection.source === source);
    return own.flatMap(({ gaps }) => gaps).find(({ kind }) => kind === 'failed')?.reason;
  }
  let hold: Message | undefined;
  for (const folder of await followedRows(workspace.db)) {
    if (folderId && folder.id !== folderId) continue;
    const look = looks.get(folder.id) ?? (await lookAt(workspace, folder));
    looks.set(folder.id, look);
    const { fault, pending, waiting } = look;
    if (pending.some(({ row, stamp }) => !isRefreshed || row?.stamp !== stamp)) return 'arriving';
    if (fault) hold ??= message('routineHeldByFolder', { path: folder.path });
    if (waiting[0]) hold ??= message('routineHeldByFile', { name: waiting[0].name });
  }
  // The server's files are none of a buyer's business.
  return hold && !(await mayUseFolders(workspace.db, user_id)) ? message('routineHeld') : hold;
}
