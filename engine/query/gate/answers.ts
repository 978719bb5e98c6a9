import type { DuckDBResultReader } from '@duckdb/node-api';

const MAX_KEPT_ROWS = 100;

/** One reader's short answers. The parts of a report or an indicator each ask for the same totals and coverage. */
export class Answers {
  readonly #given = new Map<string, Promise<DuckDBResultReader>>();

  once(statement: string, run: () => Promise<DuckDBResultReader>): Promise<DuckDBResultReader> {
    const known = this.#given.get(statement);
    if (known) return known;
    const answer = run();
    this.#given.set(statement, answer);
    const forget = (): boolean => this.#given.delete(statement);
    answer.then(({ currentRowCount }) => currentRowCount > MAX_KEPT_ROWS && forget(), forget);
    return answer;
  }
}
