import { hash } from 'node:crypto';
import type { NameKind } from '../../../contract/trade/merges.ts';
import type { Db } from '../../db/index.ts';
import type { Match } from '../../../engine/names/index.ts';
import type { Snapshot } from '../../../engine/store/index.ts';

/** What a search depends on. A merge changes neither, so suggestions last while the user works through them. */
export function basisOf({ imported, placeholders }: Snapshot): string {
  return hash('sha1', JSON.stringify([imported.map(({ id }) => id), placeholders]));
}

/** The last search of each kind. It is parsed once, since it can hold tens of thousands of groups. */
export class StoredMatches {
  readonly #db: Db;
  readonly #parsed = new Map<NameKind, { basis: string; matches: Match[] }>();

  constructor(db: Db) {
    this.#db = db;
  }

  /** Nothing where the records have changed since. */
  async read(kind: NameKind, snapshot: Snapshot): Promise<Match[] | undefined> {
    const basis = basisOf(snapshot);
    if (this.#parsed.get(kind)?.basis !== basis) {
      const row = await this.#db
        .selectFrom('name_suggestions')
        .select('found')
        .where((stored) => stored.and({ kind, basis }))
        .executeTakeFirst();
      if (!row) return undefined;
      this.#parsed.set(kind, { basis, matches: JSON.parse(row.found) as Match[] });
    }
    return this.#parsed.get(kind)?.matches;
  }

  async write(kind: NameKind, snapshot: Snapshot, matches: Match[]): Promise<void> {
    const basis = basisOf(snapshot);
    await this.#db
      .insertInto('name_suggestions')
      .values({ kind, basis, found: JSON.stringify(matches) })
      .onConflict((conflict) =>
        conflict.column('kind').doUpdateSet((row) => ({ basis, found: row.ref('excluded.found') })),
      )
      .execute();
    this.#parsed.set(kind, { basis, matches });
  }
}
