import type { Selectable } from 'kysely';
import {
  routinePlanSchema,
  type RoutineItem,
  type RoutinePlan,
  type RoutineRun,
} from '../../../contract/analysis/routines/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import { ROUTINES_PAGE } from '../../../contract/data/folders/index.ts';
import { fill, TEXTS } from '../../../contract/texts/index.ts';
import { storedMessage } from '../../data/folders/index.ts';
import { fromJson, inTransaction, textsIn, type Db, type Tables } from '../../db/index.ts';
import { alertUser, inBothLanguages } from '../../platform/messages/index.ts';
import type { Workspace } from '../../workspace.ts';

export type StoredRoutine = Selectable<Tables['routines']> & RoutinePlan;

export async function readRoutines(db: Db, which: { id?: number; user_id?: number } = {}): Promise<StoredRoutine[]> {
  const rows = await db
    .selectFrom('routines')
    .selectAll()
    .where((row) => row.and(which))
    .orderBy('id', 'desc')
    .execute();
  return rows.map((row) => ({ ...row, ...fromJson(routinePlanSchema, row.plan) }));
}

/** The user's own board or saved view that an item names. */
export async function subjectOf(db: Db, userId: number, item: RoutineItem): Promise<{ name: string; path?: string }> {
  const found = await (
    item.kind === 'board'
      ? db.selectFrom('boards').select('name').where('id', '=', item.boardId).where('user_id', '=', userId)
      : db
          .selectFrom('saved_views')
          .select(['name', 'path'])
          .where('id', '=', item.viewId)
          .where('user_id', '=', userId)
  ).executeTakeFirst();
  if (!found) throw new AppError('routineItemGone');
  return found;
}

export const runsIn = (db: Db) =>
  db
    .selectFrom('routine_runs')
    .innerJoin('routines', 'routines.id', 'routine_id')
    .selectAll('routine_runs')
    .select('name')
    .orderBy('routine_runs.id', 'desc');

export const runOf = (row: Selectable<Tables['routine_runs']> & { name: string }): RoutineRun => ({
  runId: row.id,
  routine: row.name,
  status: row.status,
  files: textsIn(row.files),
  destination: row.destination,
  reason: storedMessage(row.reason),
  createTime: row.created_at,
});

/** Lists a run that delivered nothing, once for each reason. Whoever follows the folder has already heard of a hold. */
export async function noteObstacle(
  workspace: Workspace,
  { id, user_id: userId, name, obstacle: before }: StoredRoutine,
  status: 'held' | 'failed',
  reason: Message,
): Promise<void> {
  const obstacle = JSON.stringify(reason);
  if (obstacle === before) return;
  await inTransaction(workspace.db, async (db) => {
    const noting = db.updateTable('routines').set({ obstacle }).where('id', '=', id);
    if (!(await noting.where('obstacle', 'is distinct from', obstacle).returning('id').executeTakeFirst())) return;
    const run = { routine_id: id, status, files: '[]', destination: '', reason: obstacle };
    await db
      .insertInto('routine_runs')
      .values({ ...run, created_at: workspace.clock.now() })
      .execute();
    await workspace.events.publish('boards', { userId, db });
    if (reason.code === 'routineHeldByFile' || reason.code === 'routineHeldByFolder') return;
    const title = fill(TEXTS.routines.failedTitle, { name });
    await alertUser({ ...workspace, db }, userId, { title, content: inBothLanguages(reason), link: ROUTINES_PAGE });
  });
}
