import type { DuckDBValue } from '@duckdb/node-api';

type Values = Record<string, DuckDBValue>;

/** Codes, dates and names: nothing that could end a literal. The last character closes a range of codes. */
const PLAIN = /^[\p{L}\p{N} _.,:\-\u{10ffff}]*$/u;
/** What is quoted, such as a file's path, is passed over whatever it holds. */
const QUOTED_OR_PARAMETER = /'[^']*'|"[^"]*"|\$(v\d+)(?=::VARCHAR)/g;

/** DuckDB plans a statement twice if it has bound values, so plain ones are written in. Any other stays bound. */
export function withPlainValuesWritten(statement: string, values: Values): [statement: string, bound?: Values] {
  const bound = new Map(Object.entries(values));
  const written = statement.replace(QUOTED_OR_PARAMETER, (found, name: string | undefined = '') => {
    const value = values[name];
    if (typeof value !== 'string' || !PLAIN.test(value)) return found;
    bound.delete(name);
    return `'${value}'`;
  });
  return bound.size > 0 ? [written, Object.fromEntries(bound)] : [written];
}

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

  /** A query of the values, for `IN`. DuckDB joins it, and plans it as quickly however long it is. */
  list(values: readonly string[], type: 'VARCHAR' | 'BIGINT' = 'VARCHAR'): string {
    const json = JSON.stringify(values.map((value) => value.toWellFormed()));
    return `(SELECT unnest(from_json(${this.text(json)}, '["${type}"]')))`;
  }

  /** Only those that the statement uses, since DuckDB refuses any other. */
  usedBy(statement: string): Values {
    const numbers = [...statement.matchAll(/\$v(\d+)::VARCHAR/g)].map((match) => Number(match[1]));
    return Object.fromEntries(numbers.map((number) => [`v${number}`, this.#values[number - 1] ?? null]));
  }
}
