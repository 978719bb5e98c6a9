import { hash } from 'node:crypto';
import { sql } from 'kysely';
import { AppError } from '../contract/catalogue.ts';
import { MINUTE, type Clock } from '../engine/runtime/clock.ts';
import type { Db } from './db/index.ts';

// Counted in the database, each in one statement, so that limits hold across restarts, nodes and parallel requests.

export interface Stored {
  db: Db;
  clock: Clock;
}

export interface Limit {
  name: string;
  count: number;
  windowMs: number;
  /** Each counted use starts the window again. */
  sliding?: boolean;
}

// A subject may be whatever was typed, even a password in the wrong field.
const keyOf = ({ name }: Limit, subject: string): string => `${name}:${hash('sha256', subject)}`;

/** Counts one use and gives 0, or gives the milliseconds to wait. A refused use is not counted. */
export async function tryToSpend({ db, clock }: Stored, limit: Limit, subject: string): Promise<number> {
  const key = keyOf(limit, subject);
  const now = clock.now();
  const lapsed = sql<boolean>`rate_counters.expires_at <= ${now}`;
  const counted = await db
    .insertInto('rate_counters')
    .values({ key, count: 1, expires_at: now + limit.windowMs })
    .onConflict((conflict) =>
      conflict
        .column('key')
        .doUpdateSet({
          count: sql`case when ${lapsed} then 1 else rate_counters.count + 1 end`,
          expires_at: limit.sliding
            ? sql`excluded.expires_at`
            : sql`case when ${lapsed} then excluded.expires_at else rate_counters.expires_at end`,
        })
        .where(sql<boolean>`${lapsed} or rate_counters.count < ${limit.count}`),
    )
    .returning('count')
    .executeTakeFirst();
  if (counted) return 0;
  const full = await db.selectFrom('rate_counters').select('expires_at').where('key', '=', key).executeTakeFirst();
  return Math.max(1, (full?.expires_at ?? now) - now);
}

export async function spend(stored: Stored, limit: Limit, subject: string): Promise<void> {
  const waitMs = await tryToSpend(stored, limit, subject);
  if (waitMs > 0) throw new AppError('tooManyRequests', { minutes: Math.ceil(waitMs / MINUTE) });
}

export async function resetLimit(db: Db, limit: Limit, subject: string): Promise<void> {
  await db.deleteFrom('rate_counters').where('key', '=', keyOf(limit, subject)).execute();
}

export async function forgetLapsedLimits({ db, clock }: Stored): Promise<void> {
  await db.deleteFrom('rate_counters').where('expires_at', '<=', clock.now()).execute();
}
