import type { Selectable } from 'kysely';
import { watchedSchema, watchRulesSchema } from '../../../contract/boards/index.ts';
import { both } from '../../../contract/kit/index.ts';
import { MINUTE } from '../../config.ts';
import { fromJson, inTransaction, numbersIn, textsIn, type Db, type Tables } from '../../db/index.ts';
import type { Providers } from '../../providers/index.ts';
import { openReader } from '../../trade/query/index.ts';
import type { Snapshot } from '../../trade/store/index.ts';
import type { Workspace } from '../../workspace.ts';
import { readCaller } from '../auth/index.ts';
import { mailNotification, notify } from '../messages/index.ts';
import { entitlementOf } from '../statistics/index.ts';
import { factsOf, type Fact } from './facts.ts';
import { alertText } from './wording.ts';

const RETRY_MS = 5 * MINUTE;

export type WatchRow = Selectable<Tables['watches']>;

export const importsOf = ({ files }: Snapshot): number[] => [...new Set(files.map(({ importId }) => importId))];

/** Nothing is ever forgotten, so an undo and a second import of the same file bring no second alert. */
export const factsJson = (known: Iterable<string>, facts: Fact[]): string =>
  JSON.stringify([...new Set([...known, ...facts.map(({ key }) => key)])]);

/** False if another server has checked the watch meanwhile, or its user has changed it. */
export async function claimWatch(db: Db, { id, revision }: WatchRow, change: Partial<WatchRow>): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('watches')
    .set({ ...change, revision: revision + 1 })
    .where((row) => row.and({ id, revision }))
    .executeTakeFirst();
  return numUpdatedRows > 0n;
}

/** Looks at every watch after each import, whichever process made it and whether or not a server was running. */
export class WatchChecker {
  readonly #workspace: Workspace;
  readonly #providers: Providers;
  readonly #failedAt = new Map<number, number>();

  constructor(workspace: Workspace, providers: Providers) {
    this.#workspace = workspace;
    this.#providers = providers;
  }

  async checkAll(signal?: AbortSignal): Promise<void> {
    const { db, store, clock, log } = this.#workspace;
    const { version } = await store.snapshot();
    for (const { id } of await db.selectFrom('watches').select('id').where('checked_version', '<', version).execute()) {
      if (clock.now() < (this.#failedAt.get(id) ?? -Infinity) + RETRY_MS) continue;
      try {
        await this.check(id, signal);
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
    const { db, store, viewEngine, events } = this.#workspace;
    const watch = await db
      .selectFrom('watches')
      .innerJoin('watch_memories', 'watch_id', 'id')
      .selectAll()
      .where('id', '=', id)
      .executeTakeFirst();
    const snapshot = await store.snapshot();
    if (!watch || watch.checked_version >= snapshot.version) return true;
    const checked = { checked_version: snapshot.version };
    const seen = new Set(numbersIn(watch.imports));
    const added = snapshot.imported.filter(({ importId }) => !seen.has(importId));
    // What a merge or its undo brings is remembered untold. A gap left by an undone import may yet be filled.
    const standing = new Set(importsOf(snapshot));
    if (added.length === 0 && [...seen].some((importId) => !standing.has(importId)))
      return claimWatch(db, watch, checked);

    const [watched, rules] = [fromJson(watchedSchema, watch.watched), fromJson(watchRulesSchema, watch.rules)];
    const caller = await readCaller(db, watch.user_id);
    const reader =
      caller && (await openReader(viewEngine, snapshot, await entitlementOf(this.#workspace, caller), signal));
    const facts = reader ? await factsOf(reader, watched, rules) : [];
    const known = new Set(textsIn(watch.facts));
    const imported = new Set(added.flatMap(({ coverage }) => coverage.map(({ period }) => period)));
    const isKnown = ({ key, aliases = [] }: Fact): boolean => [key, ...aliases].some((one) => known.has(one));
    const news = facts.filter((fact) => !isKnown(fact) && fact.periods.some((period) => imported.has(period)));

    // The claim, the memory, the message and the mail commit together, which is what makes an alert fire once.
    return inTransaction(db, async (transaction) => {
      if (!(await claimWatch(transaction, watch, checked))) return false;
      await transaction
        .updateTable('watch_memories')
        .set({ imports: JSON.stringify([...standing]), facts: factsJson(known, facts) })
        .where('watch_id', '=', id)
        .execute();
      if (news.length === 0) return true;
      const within = { ...this.#workspace, db: transaction };
      const title = both(`Alert: ${watch.name}`, `提醒：${watch.name}`);
      const alert = { title, content: alertText(news, watched), link: watch.path };
      const message_id = await notify(within, watch.user_id, alert);
      await transaction.insertInto('alerts').values({ message_id }).execute();
      if (rules.mail) await mailNotification(within, this.#providers, watch.user_id, alert);
      await events.publish('boards', { userId: watch.user_id, db: transaction });
      return true;
    });
  }
}
