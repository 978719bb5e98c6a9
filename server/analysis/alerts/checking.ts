import type { Selectable } from 'kysely';
import { watchedSchema, watchRulesSchema } from '../../../contract/analysis/alerts/index.ts';
import { MINUTE } from '../../../engine/runtime/clock.ts';
import { fromJson, inTransaction, readCounter, type Db, type Tables } from '../../db/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { readCaller } from '../../accounts/auth/index.ts';
import { readerFor, forRequest } from '../../data/entitlements/index.ts';
import { findingsOf } from './findings.ts';
import { readMemory, storedMemory, type Memory } from './memory.ts';
import { advance } from './changes.ts';
import { tell, tellUnchecked } from './telling.ts';
import { AppError, type MessageCode } from '../../../contract/catalogue.ts';

const FIELD_FAULTS: MessageCode[] = [
  'unknownField',
  'fieldAtFault',
  'fieldIsMeasure',
  'fieldIsNoNumber',
  'trialHasNoFields',
];
const RETRY_MS = 5 * MINUTE;
const USERS_AT_ONCE = 4;

export type WatchRow = Selectable<Tables['watches']>;

/** False if another server has checked the watch meanwhile, or its user has changed it. */
export async function claimWatch(db: Db, { id, revision }: WatchRow, change: Partial<WatchRow>): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('watches')
    .set({ ...change, revision: revision + 1 })
    .where((row) => row.and({ id, revision }))
    .executeTakeFirst();
  return numUpdatedRows > 0n;
}

/** Looks at every watch after each change of the figures, whichever process made it and whether or not a server was running. */
export class WatchChecker {
  readonly #workspace: Workspace;
  readonly #providers: Providers;
  readonly #failedAt = new Map<number, number>();
  readonly #running = new Map<number, Promise<void>>();
  #lastEvent: number | undefined;

  constructor(workspace: Workspace, providers: Providers) {
    this.#workspace = workspace;
    this.#providers = providers;
  }

  async checkAll(signal?: AbortSignal): Promise<void> {
    await this.startChecks(signal);
    await this.idle();
  }

  /** Each user's watches run in a row of their own, so that slow ones delay nobody else's, now or after the next change. */
  async startChecks(signal?: AbortSignal): Promise<void> {
    const { db, store } = this.#workspace;
    await this.#markBuyersDue();
    const { version } = await store.snapshot();
    const due = await db
      .selectFrom('watches')
      .select(['id', 'user_id'])
      .where('checked_version', '<', version)
      .execute();
    for (const [userId, watches] of Map.groupBy(due, ({ user_id }) => user_id)) {
      while (this.#running.size >= USERS_AT_ONCE) await Promise.race(this.#running.values());
      if (signal?.aborted) return;
      if (this.#running.has(userId)) continue;
      const ids = watches.map(({ id }) => id);
      this.#running.set(
        userId,
        this.#checkEach(userId, ids, signal).finally(() => this.#running.delete(userId)),
      );
    }
  }

  async idle(): Promise<void> {
    await Promise.all(this.#running.values());
  }

  async #checkEach(userId: number, ids: number[], signal?: AbortSignal): Promise<void> {
    const { store, turns, clock, log } = this.#workspace;
    for (const id of ids) {
      if (clock.now() < (this.#failedAt.get(id) ?? -Infinity) + RETRY_MS) continue;
      try {
        await turns.call(userId, () => store.mending(() => this.check(id, signal)));
      } catch (error) {
        if (signal?.aborted) return;
        this.#failedAt.set(id, clock.now());
        log(error, `checking watch ${id}`);
      }
    }
  }

  /** A check that got in first may have seen an earlier version, so a lost claim means another look. */
  async check(id: number, signal?: AbortSignal): Promise<void> {
    while (!(await this.#tryCheck(id, signal))) signal?.throwIfAborted();
  }

  /** False if the watch changed meanwhile. */
  async #tryCheck(id: number, signal?: AbortSignal): Promise<boolean> {
    const { db, store } = this.#workspace;
    const watch = await db
      .selectFrom('watches')
      .innerJoin('watch_memories', 'watch_id', 'id')
      .selectAll()
      .where('id', '=', id)
      .executeTakeFirst();
    const snapshot = await store.snapshot();
    if (!watch || watch.checked_version >= snapshot.version) return true;
    const checked = { checked_version: snapshot.version };
    const caller = await readCaller(db, watch.user_id);
    if (!caller) return claimWatch(db, watch, checked);

    const [watched, rules] = [fromJson(watchedSchema, watch.watched), fromJson(watchRulesSchema, watch.rules)];
    const plain = await readerFor(this.#workspace, { caller, signal }, { snapshot });
    const reader = await forRequest(this.#workspace, caller, plain, watched).catch((error: unknown) => {
      if (error instanceof AppError && FIELD_FAULTS.includes(error.code)) return error;
      throw error;
    });
    const before = readMemory(watch);
    const remember = (transaction: Db, memory: Memory): Promise<unknown> =>
      transaction.updateTable('watch_memories').set(storedMemory(memory)).where('watch_id', '=', id).execute();
    if (reader instanceof AppError)
      return inTransaction(db, async (transaction) => {
        if (!(await claimWatch(transaction, watch, checked))) return false;
        if (!before.isUnchecked) await tellUnchecked({ ...this.#workspace, db: transaction }, watch, reader);
        await remember(transaction, { ...before, isUnchecked: true });
        return true;
      });
    const findings = await findingsOf(reader, watched, rules, { told: before.told.flatMap(({ facts }) => facts) });
    const step = advance(before, findings, rules.threshold);

    // The claim, the memory, the message and the mail commit together, which is what makes an alert fire once.
    return inTransaction(db, async (transaction) => {
      if (!(await claimWatch(transaction, watch, checked))) return false;
      const within = { ...this.#workspace, db: transaction };
      const told = await tell(within, this.#providers, { ...watch, watched, rules }, step);
      await remember(transaction, { ...step.memory, told: [...step.memory.told, ...told], isUnchecked: false });
      return true;
    });
  }

  /** A purchase is looked at by itself, so that what it brings is not taken for the news of the next import. */
  async #markBuyersDue(): Promise<void> {
    const { db } = this.#workspace;
    const latest = await readCounter(db, 'event');
    const after = this.#lastEvent ?? latest;
    this.#lastEvent = latest;
    if (latest === after) return;
    const buyers = db.selectFrom('events').select('user_id').where('topic', '=', 'trade').where('id', '>', after);
    await db
      .updateTable('watches')
      .set((row) => ({ checked_version: 0, revision: row('revision', '+', 1) }))
      .where('user_id', 'in', buyers.where('id', '<=', latest))
      .execute();
  }
}
