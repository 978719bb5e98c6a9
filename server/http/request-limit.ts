import { AppError } from '../../contract/catalogue.ts';
import { MINUTE } from '../../engine/runtime/clock.ts';
import { tryToSpend, type Stored } from '../limits.ts';

/** Requests are booked in the database in batches of this many, since a write for each would cost more than most of them. */
const BATCH = 50;

export type RequestLimit = (subject: string) => Promise<void>;

/** Counts each subject's requests over all nodes. Each node lets one batch a minute through before it books any. */
export function requestLimit(stored: Stored, perMinute: number): RequestLimit {
  const limit = { name: 'requests', count: Math.ceil(perMinute / BATCH) - 1, windowMs: MINUTE };
  let tallies = new Map<string, { requests: number; refusedUntil: number }>();
  let since = stored.clock.now();
  return async (subject) => {
    const now = stored.clock.now();
    if (now - since >= MINUTE)
      [tallies, since] = [new Map([...tallies].filter(([, { refusedUntil }]) => refusedUntil > now)), now];
    const tally = tallies.get(subject) ?? { requests: 0, refusedUntil: 0 };
    tallies.set(subject, tally);
    if (tally.refusedUntil <= now && ++tally.requests > BATCH) {
      tally.requests = 1;
      tally.refusedUntil = now + (await tryToSpend(stored, limit, subject));
    }
    if (tally.refusedUntil > now) throw new AppError('tooManyRequests', { minutes: 1 });
  };
}
