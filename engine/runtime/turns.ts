import { AsyncLocalStorage } from 'node:async_hooks';
import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import { SECOND } from './clock.ts';

/** Each statement takes a thread of Node's pool. One is left for files and passwords. */
const POOL = Number(process.env.UV_THREADPOOL_SIZE ?? 4);
export const STATEMENTS_AT_ONCE = Math.max(1, Math.min(POOL - 1, Math.max(3, availableParallelism())));
/** A caller is heavy who has had the process for so much longer than they paused, or who has more calls at once. */
const [LONG_BUSY_MS, MANY_CALLS] = [SECOND, 8];
/** How long a caller stays heavy, and how long one counts as being there. */
const MEMORY_MS = 10 * SECOND;
/** Two, so that a page's small calls get past its long one. */
const CALLS_WHILE_HEAVY = 2;
/** A heavy caller gives way for at most so many times as long as their last piece of work took. */
const [PATIENCE, MAX_PAUSE_MS] = [4, SECOND];
const SLICE_MS = 2;

/** The time, and how much of it one caller who was always busy would have had, sharing it with the others who were. */
interface Moment {
  ms: number;
  shareMs: number;
}

class Caller {
  /** Those that run or wait. */
  calls = 0;
  running = { calls: 0, statements: 0 };
  lastMs = { calls: 0, statements: 0 };
  seenAt = 0;
  #heavyAt = -Infinity;
  /** Short calls with no pause add up like a long one. A call that is slow because of a crowd adds little. */
  #busyMs = 0;
  #counted: Moment = { ms: 0, shareMs: 0 };

  isHeavy(now: Moment): boolean {
    const change = this.calls > 0 ? now.shareMs - this.#counted.shareMs : this.#counted.ms - now.ms;
    this.#counted = now;
    this.#busyMs = Math.max(0, Math.min(LONG_BUSY_MS, this.#busyMs + change));
    if (this.calls > MANY_CALLS || (this.calls > 0 && this.#busyMs === LONG_BUSY_MS)) this.#heavyAt = now.ms;
    return this.#heavyAt > now.ms - MEMORY_MS;
  }
}

type Work = keyof Caller['running'];

const current = new AsyncLocalStorage<{ turns: Turns; caller: Caller; hasPlace?: boolean }>();

/** Shares one process among its callers. Whoever is alone has all of it. */
export class Turns {
  readonly #callers = new Map<number | string, Caller>();
  readonly #waiting: { caller: Caller; kind: Work; start: () => void }[] = [];
  readonly #now: () => number;
  /** Work that no call asked for. Many people are behind it, so it is never held back. */
  readonly #public = new Caller();
  #statements = 0;
  #busyCallers = 0;
  #moment: Moment = { ms: 0, shareMs: 0 };

  constructor(now = () => performance.now()) {
    this.#now = now;
  }

  /** `who` is a user's id, or a visitor's address. */
  async call<T>(who: number | string, work: () => Promise<T>): Promise<T> {
    const caller = this.#callers.get(who) ?? new Caller();
    this.#callers.set(who, caller);
    this.#count(caller, 1);
    try {
      return await this.#inTurn(caller, 'calls', () => current.run({ turns: this, caller }, work));
    } finally {
      this.#count(caller, -1);
    }
  }

  /** Runs a statement when there is a place for it. The caller with the fewest running goes first, and none takes all. */
  async statement<T>(work: () => Promise<T>): Promise<T> {
    const { caller = this.#public, hasPlace } = current.getStore() ?? {};
    if (hasPlace) return work();
    return this.#inTurn(caller, 'statements', () => current.run({ turns: this, caller, hasPlace: true }, work));
  }

  /** Lets the calls of those who are not heavy finish first. */
  async giveWay(caller: Caller, spentMs: number): Promise<void> {
    const until = performance.now() + Math.min(MAX_PAUSE_MS, spentMs * PATIENCE);
    const isLightAndBusy = (other: Caller): boolean =>
      other.calls > 0 && !this.#isHeld(other) && !this.#waiting.some((each) => each.caller === other);
    while (this.#isHeld(caller) && performance.now() < until && this.#callers.values().some(isLightAndBusy))
      await delay(SLICE_MS);
  }

  async #inTurn<T>(caller: Caller, kind: Work, work: () => Promise<T>): Promise<T> {
    await new Promise<void>((start) => {
      this.#waiting.push({ caller, kind, start });
      this.#admit();
    });
    await this.giveWay(caller, caller.lastMs[kind]);
    const started = this.#now();
    try {
      return await work();
    } finally {
      caller.lastMs[kind] = this.#now() - started;
      caller.running[kind]--;
      if (kind === 'statements') this.#statements--;
      this.#admit();
    }
  }

  #advance(): Moment {
    const ms = this.#now();
    const shareMs = this.#moment.shareMs + (ms - this.#moment.ms) / Math.max(1, this.#busyCallers);
    return (this.#moment = { ms, shareMs });
  }

  #count(caller: Caller, change: 1 | -1): void {
    caller.isHeavy(this.#advance());
    this.#busyCallers += Math.sign(caller.calls + change) - Math.sign(caller.calls);
    caller.calls += change;
    caller.seenAt = this.#now();
  }

  #admit(): void {
    for (;;) {
      const rank = (caller: Caller): number => caller.running.statements + Number(this.#isHeld(caller)) / 2;
      const [next] = this.#waiting
        .filter(({ caller, kind }) => this.#hasPlace(caller, kind))
        .sort((a, b) => rank(a.caller) - rank(b.caller));
      if (!next) return;
      this.#waiting.splice(this.#waiting.indexOf(next), 1);
      next.caller.running[next.kind]++;
      if (next.kind === 'statements') this.#statements++;
      next.start();
    }
  }

  #hasPlace(caller: Caller, kind: Work): boolean {
    const { calls, statements } = caller.running;
    if (kind === 'calls') return calls < CALLS_WHILE_HEAVY || !this.#isHeld(caller);
    if (this.#statements >= STATEMENTS_AT_ONCE) return false;
    return (
      statements === 0 || !this.#hasCompany(caller) || (!this.#isHeld(caller) && statements < STATEMENTS_AT_ONCE - 1)
    );
  }

  #isHeld(caller: Caller): boolean {
    return caller !== this.#public && caller.isHeavy(this.#advance()) && this.#hasCompany(caller);
  }

  #hasCompany(caller: Caller): boolean {
    for (const [name, other] of this.#callers) {
      if (other.calls === 0 && other.seenAt <= this.#now() - MEMORY_MS) this.#callers.delete(name);
      else if (other !== caller) return true;
    }
    return false;
  }
}

/** For long work on the thread that answers everyone. Awaited between its steps, it lets their requests through every few milliseconds. */
export function slicing(): () => Promise<void> | undefined {
  const own = current.getStore();
  let started = performance.now();
  const pause = async (spent: number): Promise<void> => {
    await nextTurn();
    await own?.turns.giveWay(own.caller, spent);
    started = performance.now();
  };
  return () => {
    const spent = performance.now() - started;
    return spent < SLICE_MS ? undefined : pause(spent);
  };
}

/** Like `map`, with `slicing`. */
export async function mapInSlices<Item, Result>(
  items: Iterable<Item>,
  work: (item: Item) => Result,
): Promise<Result[]> {
  const pause = slicing();
  const results: Result[] = [];
  for (const item of items) {
    results.push(work(item));
    const paused = pause();
    if (paused) await paused;
  }
  return results;
}
