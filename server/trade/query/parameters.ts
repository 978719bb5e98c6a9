import type { DuckDBValue } from '@duckdb/node-api';

/** The values of one statement. What a user typed reaches SQL only through here. */
export class Parameters {
  readonly #values: DuckDBValue[] = [];
  readonly #numbers = new Map<string, number>();

  /** The same text always gets the same name, so that equal statements read the same. */
  text(value: string): string {
    const number = this.#numbers.get(value) ?? this.#values.push(value.toWellFormed());
    this.#numbers.set(value, number);
    return `$v${number}::VARCHAR`;
  }

  /** Only those that the statement uses, since DuckDB refuses any other. */
  usedBy(statement: string): Record<string, DuckDBValue> {
    const numbers = [...statement.matchAll(/\$v(\d+)::VARCHAR/g)].map((match) => Number(match[1]));
    return Object.fromEntries(numbers.map((number) => [`v${number}`, this.#values[number - 1] ?? null]));
  }
}
