import type { DuckDBValue } from '@duckdb/node-api';

/** The values of one statement. What a user typed reaches SQL only through here. */
export class Parameters {
  readonly #values: DuckDBValue[] = [];

  text(value: string): string {
    return `$v${this.#values.push(value.toWellFormed())}::VARCHAR`;
  }

  /** Only those that the statement uses, since DuckDB refuses any other. */
  usedBy(statement: string): Record<string, DuckDBValue> {
    const numbers = [...statement.matchAll(/\$v(\d+)::VARCHAR/g)].map((match) => Number(match[1]));
    return Object.fromEntries(numbers.map((number) => [`v${number}`, this.#values[number - 1] ?? null]));
  }
}
