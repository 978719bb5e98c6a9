import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import type { Selectable } from 'kysely';
import { AppError } from '../../contract/catalogue.ts';
import { messageSchema } from '../../contract/core/messages.ts';
import { isFinished, type Job } from '../../contract/platform/jobs/index.ts';
import { DAY, type Clock } from '../../engine/runtime/clock.ts';
import { countOf, type Db, type Tables } from '../db/index.ts';
import type { Events } from '../db/events.ts';

const MAX_WAITING_PER_USER = 100;

export type JobRow = Selectable<Tables['jobs']>;

export interface NewJob {
  /** Chosen by the client, so that a request that is sent again finds the job that it started. */
  id?: string;
  kind: string;
  title: string;
  userId: number;
  input: unknown;
}

function toJob(row: JobRow): Job {
  return {
    id: row.id,
    kind: row.kind,
    title: row.title,
    status: row.status,
    progress: row.progress,
    stage: row.stage,
    result: row.result === null ? null : JSON.parse(row.result),
    error: row.error === null ? null : messageSchema.parse(JSON.parse(row.error)),
    createdAt: row.created_at,
  };
}

/** The stored jobs. Any process may add or cancel one, and any process with a `JobRunner` may run it. */
export class JobQueue {
  /** Called when there is something for this process's runner to look at. */
  onActivity: () => void = () => undefined;
  readonly #db: Db;
  readonly #events: Events;
  readonly #clock: Clock;

  constructor(db: Db, events: Events, clock: Clock) {
    this.#db = db;
    this.#events = events;
    this.#clock = clock;
  }

  async enqueue({ id = randomUUID(), kind, title, userId, input }: NewJob): Promise<Job> {
    const waiting = await countOf(this.#db, this.#ofUser(userId).where('status', '=', 'queued'));
    if (waiting >= MAX_WAITING_PER_USER) throw new AppError('tooManyJobs', { limit: MAX_WAITING_PER_USER });
    const row = await this.#db
      .insertInto('jobs')
      .values({
        id,
        kind,
        title,
        user_id: userId,
        status: 'queued',
        input: JSON.stringify(input),
        created_at: this.#clock.now(),
      })
      .onConflict((conflict) => conflict.column('id').doNothing())
      .returningAll()
      .executeTakeFirst();
    if (!row) return this.get(id, userId);
    await this.#announce(userId);
    return toJob(row);
  }

  /** Another user's job is as good as absent. */
  async get(id: string, userId: number): Promise<Job> {
    const row = await this.#ofUser(userId).where('id', '=', id).executeTakeFirst();
    if (!row) throw new AppError('notFound');
    return toJob(row);
  }

  async active(userId: number): Promise<Job[]> {
    const rows = await this.#ofUser(userId)
      .where('status', 'in', ['queued', 'running'])
      .orderBy('created_at')
      .execute();
    return rows.map(toJob);
  }

  async finished(id: string, userId: number, signal?: AbortSignal): Promise<Job> {
    for (;;) {
      const job = await this.get(id, userId);
      if (isFinished(job)) return job;
      await delay(50, undefined, { signal });
    }
  }

  async cancel(id: string, userId: number): Promise<void> {
    await this.get(id, userId);
    const job = this.#db.updateTable('jobs').where('id', '=', id);
    await job.set({ status: 'canceled', finished_at: this.#clock.now() }).where('status', '=', 'queued').execute();
    await job.set({ cancel_requested: 1 }).where('status', '=', 'running').execute();
    await this.#announce(userId);
  }

  async forgetOld(): Promise<void> {
    await this.#db
      .deleteFrom('jobs')
      .where('finished_at', '<', this.#clock.now() - DAY)
      .execute();
  }

  #ofUser(userId: number) {
    return this.#db.selectFrom('jobs').selectAll().where('user_id', '=', userId);
  }

  async #announce(userId: number): Promise<void> {
    await this.#events.publish('jobs', { userId });
    this.onActivity();
  }
}
