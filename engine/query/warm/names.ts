import { sql, type Sql } from '../../sql/index.ts';
import type { Reader } from '../gate/reader.ts';
import { namesTable } from '../sources/spellings.ts';

export type NamedKind = 'company' | 'place';

/** One caller's names of one kind get at most this part of the memory for warm markets. */
const LARGEST_SHARE = 1 / 4;
const BYTES_BESIDE_NAME = 24;
/** A name is on the page of its key's last digits. */
const DIGITS = 4;

/**
 * Some of a caller's `namesTable`, in memory: asking DuckDB for a view's names takes longer than adding the view up.
 * They are kept as pages of text with a line for each, since a text for each name takes twenty times as long to read.
 */
export class Names {
  readonly bytes: number;
  readonly #pages: Map<string, string>;

  /** All of a kind, or undefined if they are too many to keep, or none. */
  static async all(reader: Reader, kind: NamedKind): Promise<Names | undefined> {
    const size = sql`SELECT sum(strlen(name) + ${BYTES_BESIDE_NAME}) FROM ${namesTable(reader)} WHERE kind = '${kind}'`;
    const names = await Names.#read(reader, kind, sql`(${size}) <= ${reader.engine.warmBytes * LARGEST_SHARE}`);
    return names.bytes > 0 ? names : undefined;
  }

  static some(reader: Reader, kind: NamedKind, keys: string[]): Promise<Names> {
    return Names.#read(reader, kind, sql`key IN (SELECT unnest(${sql.literal(`[${keys.join()}]`)}::BIGINT[]))`);
  }

  static async #read(reader: Reader, kind: NamedKind, condition: Sql): Promise<Names> {
    const pages = await reader.read(
      sql`SELECT right(key::VARCHAR, ${DIGITS}), string_agg(chr(10) || key || to_json(name), '') || chr(10)
        FROM ${namesTable(reader)} WHERE kind = '${kind}' AND ${condition} GROUP BY 1`,
    );
    return new Names(new Map(pages.getRows() as [string, string][]));
  }

  private constructor(pages: Map<string, string>) {
    this.#pages = pages;
    this.bytes = pages.values().reduce((sum, page) => sum + Buffer.byteLength(page), 0);
  }

  of(key: string): string | null {
    const page = this.#pages.get(key.slice(-DIGITS)) ?? '';
    const line = page.indexOf(`\n${key}"`);
    if (line < 0) return null;
    const start = line + 1 + key.length;
    return JSON.parse(page.slice(start, page.indexOf('\n', start))) as string;
  }
}
