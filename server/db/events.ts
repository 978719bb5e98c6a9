import { serverEventSchema, type ServerEvent, type Topic } from '../../contract/core/events.ts';
import { HOUR, type Clock } from '../../engine/runtime/clock.ts';
import type { Log } from '../../engine/runtime/log.ts';
import { incrementCounter, inTransaction, readCounter, type Db } from './index.ts';
import { repeat, type Repeater } from '../../engine/runtime/repeat.ts';

const POLL_MS = 150;

interface Subscriber {
  userId: number;
  lastId: number;
  listener: (event: ServerEvent) => void;
}

/** Changes go through a table, so that every process on the workspace hears of them, and only once they commit. */
export class Events {
  readonly #db: Db;
  readonly #clock: Clock;
  readonly #subscribers = new Set<Subscriber>();
  readonly #poller: Repeater;

  constructor(db: Db, clock: Clock, log: Log) {
    this.#db = db;
    this.#clock = clock;
    this.#poller = repeat(
      POLL_MS,
      () => this.#deliver(),
      (error) => log(error, 'reading events'),
    );
  }

  /** Without `userId`, everyone hears of it. */
  async publish(topic: Topic, { userId, db = this.#db }: { userId?: number; db?: Db } = {}): Promise<void> {
    await inTransaction(db, async (transaction) => {
      const id = await incrementCounter(transaction, 'event');
      await transaction
        .insertInto('events')
        .values({ id, topic, user_id: userId ?? null, created_at: this.#clock.now() })
        .execute();
    });
    this.#poller.poke();
  }

  async subscribe(userId: number, listener: Subscriber['listener'], afterId?: number): Promise<() => void> {
    const latest = await readCounter(this.#db, 'event');
    const subscriber = { userId, listener, lastId: Math.min(afterId ?? latest, latest) };
    this.#subscribers.add(subscriber);
    return () => this.#subscribers.delete(subscriber);
  }

  async forgetOld(): Promise<void> {
    await this.#db
      .deleteFrom('events')
      .where('created_at', '<', this.#clock.now() - HOUR)
      .execute();
  }

  close(): Promise<void> {
    return this.#poller.stop();
  }

  async #deliver(): Promise<void> {
    const subscribers = [...this.#subscribers];
    if (subscribers.length === 0) return;
    const oldest = Math.min(...subscribers.map(({ lastId }) => lastId));
    const rows = await this.#db.selectFrom('events').selectAll().where('id', '>', oldest).orderBy('id').execute();
    for (const row of rows) {
      const event = serverEventSchema.safeParse(row).data;
      for (const subscriber of subscribers) {
        if (row.id <= subscriber.lastId || !this.#subscribers.has(subscriber)) continue;
        subscriber.lastId = row.id;
        if (event && (row.user_id === null || row.user_id === subscriber.userId)) subscriber.listener(event);
      }
    }
  }
}
