import { sql, type Updateable } from 'kysely';
import { AppError, message } from '../../contract/catalogue.ts';
import { SECOND, type Clock } from '../../engine/runtime/clock.ts';
import type { Log } from '../../engine/runtime/log.ts';
import type { JobsConfig } from '../config.ts';
import { inTransaction, type Db, type Tables } from '../db/index.ts';
import { explain } from '../../engine/runtime/errors.ts';
import type { Events } from '../db/events.ts';
import { repeat, type Repeater } from '../../engine/runtime/repeat.ts';
import type { JobQueue, JobRow } from './queue.ts';

export const LEASE_MS = 30 * SECOND;
const TICK_MS = 250;
const MAX_ATTEMPTS = 5;
const JOBS_AT_ONCE = 2;

export interface JobContext {
  id: string;
  userId: number;
  /** Aborted on cancel, on shutdown, and when the lease is lost. */
  signal: AbortSignal;
  /** Cheap: call it as often as you like. */
  report: (progress: number, stage?: string) => void;
  /** A transaction that fails once another run has taken the job over, so that a late run cannot undo that one's work. */
  whileHeld: (work: (transaction: Db) => Promise<void>) => Promise<void>;
  /** Marks the job done inside the transaction that commits its effect, so that the two cannot disagree. */
  completeIn: (transaction: Db, result: unknown) => Promise<void>;
}

export interface JobHandler {
  /** Whether to run it again when its process dies. Otherwise it fails, and says why. */
  restartable: boolean;
  run(input: unknown, context: JobContext): Promise<unknown>;
}

/** Whether a user stopped the job, and not the end of its process or its lease. */
export const isCanceled = ({ reason }: AbortSignal): boolean =>
  reason instanceof AppError && reason.code === 'canceled';

export type JobHandlers = Record<string, JobHandler>;

interface Services {
  db: Db;
  jobs: JobQueue;
  events: Events;
  clock: Clock;
  log: Log;
}

interface Run {
  row: JobRow;
  controller: AbortController;
  progress: number;
  stage: string | null;
  ended: Promise<void>;
}

interface RunnerOptions extends JobsConfig {
  /** Many people share it, so nobody gets every place. */
  isShared?: boolean;
}

const RUNNING_FOR_USER = sql`(select count(*) from jobs as own where own.user_id = jobs.user_id and own.status = 'running')`;
const LAST_SERVED = sql`(select coalesce(max(own.finished_at), 0) from jobs as own where own.user_id = jobs.user_id)`;

/** Claims stored jobs and runs them under a lease, which it renews for as long as it lives. */
export class JobRunner {
  readonly #services: Services;
  readonly #handlers: JobHandlers;
  readonly #runs = new Set<Run>();
  readonly #ticker: Repeater;
  readonly #places: number;
  readonly #placesPerUser: number;
  readonly #leaseMs: number;
  /** A job that this ends is not at fault, so it keeps its attempt. */
  readonly #stopping = new AppError('jobInterrupted');

  constructor(
    services: Services,
    handlers: JobHandlers,
    { jobsAtOnce = JOBS_AT_ONCE, leaseMs = LEASE_MS, isShared }: RunnerOptions = {},
  ) {
    this.#places = jobsAtOnce;
    this.#placesPerUser = isShared ? jobsAtOnce - 1 : jobsAtOnce;
    this.#leaseMs = leaseMs;
    this.#services = services;
    this.#handlers = handlers;
    this.#ticker = repeat(
      TICK_MS,
      () => this.#tick(),
      (error) => services.log(error, 'scheduling jobs'),
    );
    services.jobs.onActivity = () => this.#ticker.poke();
    this.#ticker.poke();
  }

  async close(): Promise<void> {
    await this.#ticker.stop();
    for (const run of this.#runs) run.controller.abort(this.#stopping);
    await Promise.all([...this.#runs].map((run) => run.ended));
  }

  async #tick(): Promise<void> {
    for (const run of this.#runs) await this.#keepAlive(run);
    await this.#recoverAbandoned();
    while (this.#runs.size < this.#places && (await this.#claimNext()));
  }

  /** Changes the job only if this attempt still holds it. */
  #update(row: JobRow, change: Updateable<Tables['jobs']>, db = this.#services.db): Promise<JobRow | undefined> {
    return db
      .updateTable('jobs')
      .set(change)
      .where('id', '=', row.id)
      .where('status', '=', row.status)
      .where('attempt', '=', row.attempt)
      .returningAll()
      .executeTakeFirst();
  }

  async #keepAlive(run: Run): Promise<void> {
    const { row, progress, stage } = run;
    const stored = await this.#update(row, {
      progress,
      stage,
      lease_expires_at: this.#services.clock.now() + this.#leaseMs,
    });
    if (!stored) {
      run.controller.abort(new AppError('jobInterrupted'));
      return;
    }
    run.row = stored;
    if (stored.cancel_requested) run.controller.abort(new AppError('canceled'));
    if (progress !== row.progress || stage !== row.stage) await this.#announce(row);
  }

  async #recoverAbandoned(): Promise<void> {
    const { db, clock } = this.#services;
    const abandoned = await db
      .selectFrom('jobs')
      .selectAll()
      .where('status', '=', 'running')
      .where('kind', 'in', Object.keys(this.#handlers))
      .where('lease_expires_at', '<', clock.now())
      .execute();
    for (const row of abandoned)
      await this.#fail(row, new AppError(row.cancel_requested ? 'canceled' : 'jobInterrupted'));
  }

  /** Users take turns: first whoever has least running, then whoever was served longest ago. */
  async #claimNext(): Promise<boolean> {
    const { db, clock } = this.#services;
    const atTheirLimit = [...Map.groupBy(this.#runs, ({ row }) => row.user_id)].flatMap(([userId, runs]) =>
      runs.length >= this.#placesPerUser ? [userId] : [],
    );
    const queued = await db
      .selectFrom('jobs')
      .selectAll()
      .where('status', '=', 'queued')
      .where('kind', 'in', Object.keys(this.#handlers))
      .where('user_id', 'not in', [0, ...atTheirLimit])
      .orderBy(RUNNING_FOR_USER)
      .orderBy(LAST_SERVED)
      .orderBy('created_at')
      .limit(1)
      .executeTakeFirst();
    if (!queued) return false;
    const lease = {
      status: 'running',
      attempt: queued.attempt + 1,
      lease_expires_at: clock.now() + this.#leaseMs,
    } as const;
    const row = await this.#update(queued, lease);
    if (row) this.#start(row);
    return true;
  }

  #start(row: JobRow): void {
    const run: Run = { row, controller: new AbortController(), progress: 0, stage: null, ended: Promise.resolve() };
    this.#runs.add(run);
    run.ended = this.#execute(run)
      .catch((error: unknown) => this.#services.log(error, `recording the end of job ${row.id}`))
      .finally(() => {
        this.#runs.delete(run);
        this.#ticker.poke();
      });
  }

  async #execute(run: Run): Promise<void> {
    const { row, controller } = run;
    const complete = (result: unknown, db?: Db): Promise<JobRow | undefined> => {
      const finishedAt = this.#services.clock.now();
      const done = { progress: 1, result: JSON.stringify(result ?? null), finished_at: finishedAt };
      return this.#update(row, { status: 'done', ...done }, db);
    };
    try {
      await this.#announce(row);
      const result = await this.#handlers[row.kind]?.run(JSON.parse(row.input), {
        id: row.id,
        userId: row.user_id,
        signal: controller.signal,
        report: (progress, stage) => {
          run.progress = Math.min(1, Math.max(0, progress || 0));
          run.stage = stage ?? run.stage;
        },
        whileHeld: (work) =>
          inTransaction(this.#services.db, async (transaction) => {
            if (!(await this.#update(row, { attempt: row.attempt }, transaction))) throw new AppError('jobInterrupted');
            await work(transaction);
          }),
        completeIn: async (transaction, outcome) => {
          if (!(await complete(outcome, transaction))) throw new AppError('jobInterrupted');
        },
      });
      await complete(result);
      await this.#announce(row);
    } catch (error) {
      await this.#fail(row, controller.signal.aborted ? controller.signal.reason : error);
    }
  }

  async #fail(row: JobRow, error: unknown): Promise<void> {
    const { clock, log } = this.#services;
    const known = explain(error);
    if (!known) log(error, `running the ${row.kind} job ${row.id}`);
    const wasInterrupted = known?.code === 'jobInterrupted' || known?.code === 'databaseUnreachable';
    const attempt = error === this.#stopping ? row.attempt - 1 : row.attempt;
    if (wasInterrupted && this.#handlers[row.kind]?.restartable && attempt < MAX_ATTEMPTS) {
      await this.#update(row, { status: 'queued', attempt, progress: 0, stage: null });
    } else {
      await this.#update(row, {
        status: known?.code === 'canceled' ? 'canceled' : 'failed',
        error: JSON.stringify(message(known?.code ?? 'serverError', known?.params)),
        finished_at: clock.now(),
      });
    }
    await this.#announce(row);
  }

  #announce(row: JobRow): Promise<void> {
    return this.#services.events.publish('jobs', { userId: row.user_id });
  }
}
