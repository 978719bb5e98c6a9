import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Routine, routineCalls, RoutineForm, RoutineRun } from '../../../contract/analysis/routines/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import { SECOND } from '../../../engine/runtime/clock.ts';
import { repeat } from '../../../engine/runtime/repeat.ts';
import { followedRows, mayUseFolders, storedMessage } from '../../data/folders/index.ts';
import { readPage, type Db } from '../../db/index.ts';
import type { Caller, Feature } from '../../http/index.ts';
import { activeJobs, JobRunner } from '../../jobs/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { changeOwn, refuseForeign, refuseOneMore, removeOwn } from '../boards/index.ts';
import { findTemplate } from '../exports/index.ts';
import { outputFolder, provenAddress, recipientOf } from './delivering.ts';
import { holdingsOf, latestImport, slotOf } from './due.ts';
import { routineJob } from './running.ts';
import { ROUTINE_JOB, startDue } from './starting.ts';
import { readRoutines, runOf, runsIn, subjectOf } from './stored.ts';

const CHECKING_MS = 2 * SECOND;

export async function listRoutines(db: Db, userId: number): Promise<Routine[]> {
  const active = await activeJobs(db).where('user_id', '=', userId).execute();
  return (await readRoutines(db, { user_id: userId })).map((routine) => {
    const { id, name, trigger, items, folder, timeZone, isPaused, obstacle, is_asked, job_id } = routine;
    const isRunning = active.some((job) => job.id === job_id) || (is_asked === 1 && obstacle === null);
    return {
      routineId: id,
      name,
      trigger,
      items,
      folder,
      timeZone,
      isPaused,
      isRunning,
      obstacle: storedMessage(obstacle),
    };
  });
}

export async function listRuns(db: Db, userId: number, limit: number): Promise<RoutineRun[]> {
  return (await runsIn(db).where('user_id', '=', userId).limit(limit).execute()).map(runOf);
}

/** For a process that is no server. It gives the run of each routine that was due. Mail waits for a server to send it. */
export async function runDueRoutines(workspace: Workspace, signal?: AbortSignal): Promise<RoutineRun[]> {
  const { db, jobs } = workspace;
  const earlier = (await runsIn(db).limit(1).executeTakeFirst())?.id ?? 0;
  const due = await startDue(workspace, { isRefreshed: true });
  if (due.length === 0) return [];
  const runner = new JobRunner(workspace, { [ROUTINE_JOB]: routineJob(workspace, true) }, { jobsAtOnce: 1 });
  const runs: RoutineRun[] = [];
  try {
    for (const { routine, jobId } of due) {
      if (jobId) await jobs.finished(jobId, routine.user_id, signal);
      const last = await runsIn(db).where('routine_id', '=', routine.id).limit(1).executeTakeFirst();
      if (last && (last.id > earlier || last.status !== 'done')) runs.push(runOf(last));
    }
  } finally {
    await runner.close();
  }
  return runs;
}

export function routinesFeature(
  workspace: Workspace,
  _config: unknown,
  { mail }: Providers,
): Feature<typeof routineCalls> {
  const { db, clock } = workspace;
  const hasMail = mail !== undefined;

  /** Each run checks all of this again. */
  async function columnsOf({ userId }: Caller, { name, ...plan }: RoutineForm) {
    for (const item of plan.items) {
      await subjectOf(db, userId, item);
      if (item.kind === 'view') await findTemplate(db, userId, item.template);
    }
    const followed = plan.trigger.kind === 'data' && plan.trigger.folderId;
    if (followed && !((await mayUseFolders(db, userId)) && (await followedRows(db)).some(({ id }) => id === followed)))
      throw new AppError('routineFolderUnfollowed');
    if (plan.folder === null) await recipientOf(db, userId, hasMail);
    const folder = plan.folder && (await outputFolder(workspace, userId, plan.folder));
    return { name, plan: JSON.stringify({ ...plan, folder }), obstacle: null, retry_at: null };
  }

  /** What is here already is no news, and an hour that has passed was not missed. */
  const startingPoint = async ({ userId }: Caller, form: RoutineForm) => ({
    last_import: await latestImport(db),
    last_slot: slotOf(form, clock.now()),
    holdings: await holdingsOf(workspace, userId),
  });

  return {
    handlers: {
      routines: async (_input, { caller: { userId } }) => ({
        canUseFolders: await mayUseFolders(db, userId),
        mailTo: (hasMail ? (await provenAddress(db, userId))?.to : undefined) ?? null,
        rows: await listRoutines(db, userId),
      }),
      async addRoutine(form, { caller }) {
        const columns = { ...(await columnsOf(caller, form)), ...(await startingPoint(caller, form)) };
        return changeOwn(workspace, caller, async (transaction) => {
          await refuseOneMore(transaction, 'routines', caller);
          return transaction
            .insertInto('routines')
            .values({ ...columns, user_id: caller.userId, job_id: randomUUID(), created_at: clock.now() })
            .returning('id as routineId')
            .executeTakeFirstOrThrow();
        });
      },
      async editRoutine({ routineId: id, ...form }, { caller }) {
        const [before] = await readRoutines(db, { id, user_id: caller.userId });
        if (!before) throw new AppError('notFound');
        const columns = await columnsOf(caller, form);
        // A delivery that is due stays so, unless the routine now waits for another kind of thing or another hour.
        const isAlike =
          (form.trigger.kind === 'data' && before.trigger.kind === 'data') ||
          isDeepStrictEqual([form.trigger, form.timeZone], [before.trigger, before.timeZone]);
        const start = isAlike ? {} : await startingPoint(caller, form);
        return changeOwn(workspace, caller, async (transaction) => {
          await transaction
            .updateTable('routines')
            .set({ ...columns, ...start })
            .where('id', '=', id)
            .execute();
          return null;
        });
      },
      removeRoutine: ({ routineId }, { caller }) => removeOwn(workspace, 'routines', caller, routineId),
      async runRoutine({ routineId: id }, { caller }) {
        await changeOwn(workspace, caller, async (transaction) => {
          await refuseForeign(transaction, 'routines', caller, id);
          const asked = { is_asked: 1, obstacle: null, retry_at: null };
          await transaction.updateTable('routines').set(asked).where('id', '=', id).execute();
        });
        await startDue(workspace, { id });
        return null;
      },
      async routineRuns(page, { caller }) {
        const { total, rows } = await readPage(db, runsIn(db).where('user_id', '=', caller.userId), page);
        return { total, rows: rows.map(runOf) };
      },
    },
    jobs: { [ROUTINE_JOB]: routineJob(workspace, hasMail) },
    background: () =>
      repeat(
        CHECKING_MS,
        async () => {
          await startDue(workspace);
        },
        (error) => workspace.log(error, 'starting routines'),
      ),
  };
}
