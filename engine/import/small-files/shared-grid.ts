import { setImmediate } from 'node:timers/promises';
import type { Cells, Lookup } from '../rows/table-reader.ts';
import type { Scratch } from '../scratch.ts';

interface Caller {
  part: number;
  lookup: Lookup;
  resolve: (answer: unknown) => void;
  reject: (error: unknown) => void;
}

/** Does one piece of work for all who wait for it, and returns what gives each part's answer. */
type Work<Answer> = (callers: Caller[]) => Promise<(part: number) => Answer>;

/**
 * The cells of many small files in one table. Their readers run side by side, each deciding from its own cells, and a
 * statement that several of them ask for runs once.
 */
export class SharedGrid {
  readonly #scratch: Scratch;
  readonly #rows: string;
  readonly #waiting = new Map<string, { work: Work<unknown>; callers: Caller[] }>();
  #isServing = false;

  constructor(scratch: Scratch, table: string) {
    this.#scratch = scratch;
    this.#rows = `(SELECT *, rowid AS grid_row FROM ${table})`;
  }

  cellsOf(part: number): Cells {
    let lookups = 0;
    return {
      rows: this.#rows,
      ask: async <Row>(statement: string, limit?: number) => {
        const own = await this.#share(statement, { part, lookup: [] }, async () => {
          const byPart = Map.groupBy(
            await this.#scratch.rows<Row & { part_no: number }>(statement),
            (row) => row.part_no,
          );
          return (each) => byPart.get(each) ?? [];
        });
        return own.slice(0, limit);
      },
      tableOf: (columns, lookup) =>
        this.#share(JSON.stringify([++lookups, columns]), { part, lookup }, async (callers) => {
          const rows = callers.flatMap((caller) => caller.lookup.map((row) => [caller.part, ...row]));
          const table = await this.#scratch.tableOf({ of_part: 'INTEGER', ...columns }, rows);
          return () => ({ table, isOwn: `${table}.of_part = part_no` });
        }),
    };
  }

  #share<Answer>(key: string, caller: Pick<Caller, 'part' | 'lookup'>, work: Work<Answer>): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const entry = this.#waiting.get(key) ?? { work, callers: [] };
      this.#waiting.set(key, entry);
      entry.callers.push({ ...caller, resolve: resolve as Caller['resolve'], reject });
      if (!this.#isServing) void this.#serve();
    });
  }

  async #serve(): Promise<void> {
    this.#isServing = true;
    await setImmediate();
    // What is asked for meanwhile joins the end of the map.
    for (const [key, { work, callers }] of this.#waiting) {
      this.#waiting.delete(key);
      try {
        const answerFor = await work(callers);
        for (const { part, resolve } of callers) {
          resolve(answerFor(part));
          // The reader goes on until it asks again, and the server's other users get their turn.
          await setImmediate();
        }
      } catch (error) {
        for (const { reject } of callers) reject(error);
      }
    }
    this.#isServing = false;
  }
}
