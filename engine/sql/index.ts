import { hash } from 'node:crypto';
import { identifier, textLiteral } from '../duckdb/index.ts';

/** A table that the engine makes when a statement first names it. Equal names must mean equal rows. */
export interface Table {
  name: string;
  select: () => Sql;
  /** Records are joined with it before they are added up, so Trino is sent a copy. */
  travels?: boolean;
}

/** A file in DuckDB's own format, which the engine attaches under this name. */
export interface Database {
  name: string;
  path: string;
}

/** All that a fragment can need besides its text. */
interface Needs {
  value: { name: string; text: string };
  /** A column of the records, which a faster source must have to stand in for them. */
  column: string;
  table: Table;
  /** A stored file, which is compared with its checksum before it is read. */
  file: { path: string; sha256: string | null };
  database: Database;
  /** Stored rows that no entitlement was applied to yet need the `gate`. */
  step: 'gate' | 'trino';
}

type Need = { [Kind in keyof Needs]: { kind: Kind; of: Needs[Kind] } }[keyof Needs];

/** A piece of SQL that knows what it needs. Equal texts mean the same, since a bound value is named after its content. */
export class Sql {
  readonly text: string;
  readonly #needs: readonly (Need | Sql)[];

  constructor(text: string, needs: readonly (Need | Sql)[] = []) {
    this.text = text;
    this.#needs = needs.filter((need) => !(need instanceof Sql) || need.#needs.length > 0);
  }

  needs<Kind extends keyof Needs>(wanted: Kind): Needs[Kind][] {
    return [...new Set(this.#all().flatMap(({ kind, of }) => (kind === wanted ? [of as Needs[Kind]] : [])))];
  }

  get values(): Record<string, string> {
    return Object.fromEntries(this.needs('value').map(({ name, text }) => [name, text]));
  }

  /** The same, with a step that it needed taken. */
  past(step: Needs['step']): Sql {
    return new Sql(
      this.text,
      this.#all().filter(({ kind, of }) => kind !== 'step' || of !== step),
    );
  }

  /** In an ordinary string it would lose its needs. */
  toString(): never {
    throw new Error('A fragment belongs in sql`…` or sql.join');
  }

  #all(): Need[] {
    const found = new Set<Need | Sql>(this.#needs);
    // A set's iteration reaches what is added during it.
    for (const need of found) if (need instanceof Sql) for (const inner of need.#needs) found.add(inner);
    return [...found].filter((need): need is Need => !(need instanceof Sql));
  }
}

type Item = Sql | number | bigint | string;
type Part = Item | readonly Item[];

/**
 * Refuses a string that may be anything. One of a few fixed words, such as `'asc' | 'desc'`, is the program's own.
 * The test: an object with some other key passes for a record only if the record's keys are open.
 */
type Fixed<T> = T extends string
  ? { '\0': 0 } extends Record<T, 0>
    ? never
    : T
  : T extends readonly (infer Inner)[]
    ? [Inner] extends [Fixed<Inner>]
      ? T
      : never
    : T;

function fragmentOf(part: Part): Sql {
  if (part instanceof Sql) return part;
  if (typeof part === 'object') return sql.join(part.map(fragmentOf), ', ');
  if (typeof part === 'string' && !/^\w*$/.test(part)) throw new Error('A text belongs in sql.text');
  return new Sql(String(part));
}

/** Takes fragments, numbers, fixed words, and lists of these, which get commas. Any other text goes through `sql.text`. */
export function sql<const Parts extends readonly Part[]>(
  texts: TemplateStringsArray,
  ...parts: { [Place in keyof Parts]: Parts[Place] & Fixed<Parts[Place]> }
): Sql {
  const fragments = parts.map(fragmentOf);
  return new Sql(
    texts.reduce((whole, text, place) => whole + (fragments[place - 1]?.text ?? '') + text),
    fragments,
  );
}

sql.join = <const Separator extends string>(fragments: readonly Sql[], separator: Separator & Fixed<Separator>): Sql =>
  new Sql(fragments.map(({ text }) => text).join(separator), fragments);

/** Codes, dates and names: nothing that could end a literal. The last character closes a range of codes. */
const PLAIN = /^[\p{L}\p{N} _.,:\-\u{10ffff}]*$/u;

/** Any text as a value. DuckDB plans a statement twice if it has bound values, so plain ones are written in. */
sql.text = (value: string): Sql => {
  if (PLAIN.test(value)) return new Sql(`'${value}'::VARCHAR`);
  const text = value.toWellFormed();
  const name = `v${hash('sha256', text).slice(0, 32)}`;
  return new Sql(`$${name}::VARCHAR`, [{ kind: 'value', of: { name, text } }]);
};

/** A query of the values, for `IN`. DuckDB joins it, and plans it as quickly however long it is. */
sql.list = (values: readonly string[], type: 'VARCHAR' | 'BIGINT' = 'VARCHAR'): Sql =>
  sql`(SELECT unnest(from_json(${sql.text(JSON.stringify(values.map((value) => value.toWellFormed())))}, '["${type}"]')))`;

/** A query of the rows, with these columns and types. A BIGINT must be given as text, since JSON would round it. */
sql.rows = <Column extends string>(rows: readonly Record<Column, unknown>[], types: Record<Column, string>): Sql =>
  sql`SELECT unnest(from_json(${sql.text(JSON.stringify(rows))}, ${sql.literal(JSON.stringify([types]))}), recursive := true)`;

/** A quoted text, for the program's constants and for places that take no bound value. */
sql.literal = (text: string): Sql => new Sql(textLiteral(text));

/** A name that the program made, such as `key0`. It is quoted unless it is one word. */
sql.id = (name: string): Sql => new Sql(/^[a-z_]\w*$/i.test(name) ? name : identifier(name));

/** A name that may be a keyword. */
sql.quoted = (name: string): Sql => new Sql(identifier(name));

sql.column = (name: string): Sql => new Sql(sql.id(name).text, [{ kind: 'column', of: name }]);

sql.table = (table: Table): Sql => new Sql(sql.id(table.name).text, [{ kind: 'table', of: table }]);

/** SQL that the caller vouches for, with what it needs. Never give it a user's text. */
sql.raw = (text: string, needs?: readonly Need[]): Sql => new Sql(text, needs);

export const TRUE = sql`true`;
export const FALSE = sql`false`;

export const allOf = (conditions: Sql[]): Sql =>
  conditions.length > 0 ? sql`(${sql.join(conditions, ' AND ')})` : TRUE;
export const anyOf = (conditions: Sql[]): Sql =>
  conditions.length > 0 ? sql`(${sql.join(conditions, ' OR ')})` : FALSE;
/** True also where the condition is unknown, so that excluding a value keeps the records that state none. */
export const not = (condition: Sql): Sql => sql`(${condition} IS NOT TRUE)`;

export * from './syntax.ts';
