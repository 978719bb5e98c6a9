import { message } from '../../../contract/catalogue.ts';
import { HOUR, MINUTE, SECOND } from '../../../engine/runtime/clock.ts';
import { FOLLOW_JOB, type Look } from '../../data/folders/index.ts';
import { activeJobs, startOneAtATime } from '../../jobs/index.ts';
import type { Workspace } from '../../workspace.ts';
import { holdOn, isOnTime, latestNews } from './due.ts';
import { holdForRate } from './rates.ts';
import { noteObstacle, readRoutines, type StoredRoutine } from './stored.ts';

export const ROUTINE_JOB = 'routine';
const LEAST_QUIET_MS = 5 * SECOND;
const RETRY_MS = HOUR;
/** To look for a missing rate takes queries, so it is not done at every check. */
const RATE_RETRY_MS = 20 * SECOND;

/** Whether an import is under way, or a scheduled refresh is about to be. */
async function isDataComing({ db, clock }: Workspace): Promise<boolean> {
  const importing = activeJobs(db).where('kind', 'in', ['import', 'fetch', 'refresh', FOLLOW_JOB]);
  const due = db.selectFrom('fetched_selections').select('id').where('due_at', '<=', clock.now());
  return Boolean((await importing.executeTakeFirst()) ?? (await due.executeTakeFirst()));
}

async function isDue(workspace: Workspace, routine: StoredRoutine, isRefreshed: boolean): Promise<boolean> {
  const { trigger, isPaused, is_asked, retry_at } = routine;
  const now = workspace.clock.now();
  if (!isRefreshed && now < (retry_at ?? 0)) return false;
  if (is_asked) return true;
  if (isPaused) return false;
  if (trigger.kind === 'schedule') return isOnTime(routine, now);
  const news = await latestNews(workspace, routine);
  if (news === undefined) return false;
  const { quietMinutes } = trigger;
  return (isRefreshed && quietMinutes <= 1) || now >= news + Math.max(LEAST_QUIET_MS, quietMinutes * MINUTE);
}

/**
 * Starts a job for each routine that is due and that nothing holds, and gives them all. `isRefreshed` says that every
 * source and folder has just been brought up to date, on request.
 */
export async function startDue(
  workspace: Workspace,
  { isRefreshed = false, ...which }: { isRefreshed?: boolean; id?: number } = {},
): Promise<{ routine: StoredRoutine; jobId?: string }[]> {
  const { db, clock } = workspace;
  const due: { routine: StoredRoutine; jobId?: string }[] = [];
  // One look at a folder serves all routines.
  const looks = new Map<number, Look>();
  for (const routine of await readRoutines(db, which)) {
    const { id, name: title, user_id: userId, trigger } = routine;
    const followed = trigger.kind === 'data' && trigger.folderId;
    const folder = db.selectFrom('followed_folders').select('id');
    if (followed && !routine.isPaused && !(await folder.where('id', '=', followed).executeTakeFirst()))
      await noteObstacle(workspace, routine, 'held', message('routineFolderUnfollowed'));
    if (!(await isDue(workspace, routine, isRefreshed))) continue;
    if (!isRefreshed && (await isDataComing(workspace))) break;
    const hold = await holdOn(workspace, routine, { isRefreshed, looks });
    if (hold === 'arriving') continue;
    const retryIn = (ms: number) =>
      db
        .updateTable('routines')
        .set({ retry_at: clock.now() + ms })
        .where('id', '=', id)
        .where('job_id', '=', routine.job_id)
        .execute();
    const reason = hold ?? (await holdForRate(workspace, routine));
    if (reason) {
      if (!hold) await retryIn(RATE_RETRY_MS);
      await noteObstacle(workspace, routine, 'held', reason);
      due.push({ routine });
      continue;
    }
    // A run that delivers takes this back. Any other, however it ends, is made again then.
    await retryIn(RETRY_MS);
    const job = { kind: ROUTINE_JOB, title, userId, input: id };
    due.push({ routine, jobId: await startOneAtATime(workspace, 'routines', id, job) });
  }
  return due;
}
