import { randomUUID } from 'node:crypto';
import type { Db } from '../db/index.ts';
import type { JobQueue, NewJob } from './queue.ts';

export const activeJobs = (db: Db) => db.selectFrom('jobs').select('id').where('status', 'in', ['queued', 'running']);

/**
 * Starts a job for a row, unless it has one in hand, and gives the id of whichever it then has. The id is in the row
 * before the job exists, so any number of nodes start the same job.
 */
export async function startOneAtATime(
  { db, jobs }: { db: Db; jobs: JobQueue },
  table: 'followed_folders' | 'routines',
  id: number,
  job: Omit<NewJob, 'id'>,
): Promise<string | undefined> {
  const read = () => db.selectFrom(table).select('job_id').where('id', '=', id).executeTakeFirst();
  const last = (await read())?.job_id ?? '';
  const ended = db
    .selectFrom('jobs')
    .select('id')
    .where('id', '=', last)
    .where('status', 'not in', ['queued', 'running']);
  if (await ended.executeTakeFirst())
    await db.updateTable(table).set({ job_id: randomUUID() }).where('id', '=', id).where('job_id', '=', last).execute();
  const next = await read();
  return next && (await jobs.enqueue({ ...job, id: next.job_id })).id;
}
