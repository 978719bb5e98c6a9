import { hash } from 'node:crypto';
import { sql } from 'kysely';
import type { PageQuery } from '../../../contract/core/paging.ts';
import type {
  Cell,
  Field,
  Fields,
  Id,
  Labels,
  Listing,
  ListQuery,
  Resource,
  Row,
} from '../../../contract/platform/kit/index.ts';
import { contains, readPage, type Db } from '../../db/index.ts';
import { loosely, type LooseSelect, type Source } from './source.ts';

export type Readable = Pick<Source<never, never>, 'rows' | 'complete' | 'lookups' | 'matching'>;

const MAX_WORDS = 8;

function cellOf({ kind }: Field, stored: unknown): Cell {
  if (kind === 'flag') return Boolean(stored);
  if (kind === 'refs' || kind === 'words') return JSON.parse(typeof stored === 'string' ? stored : '[]') as Id[];
  return kind === 'choice' && typeof stored === 'number' ? String(stored) : ((stored ?? null) as Cell);
}

/** Made from what the row shows, so it changes whoever changed that, and however. */
function versionOf(columns: Fields, row: Row): string {
  const cells = Object.entries(columns).map(([name, { live }]) => (live ? null : row[name]));
  return hash('sha256', JSON.stringify(cells), 'base64url').slice(0, 16);
}

export function idsIn(cell: unknown): Id[] {
  return [cell].flat().filter((value) => typeof value === 'string' || typeof value === 'number');
}

/** Reads one resource. Column names come from its declaration alone, and every value is bound. */
export class ResourceReader {
  readonly #resource: Resource;
  readonly #source: Readable;

  constructor(resource: Resource, source: Readable) {
    this.#resource = resource;
    this.#source = source;
  }

  async list(db: Db, query: ListQuery, page: PageQuery): Promise<Listing> {
    const { total, rows: stored } = await readPage(db, this.#ordered(this.#filtered(db, query), query), page);
    const rows = await this.#decoded(db, stored);
    return { total, rows, labels: await this.labels(db, rows) };
  }

  async one(db: Db, id: Id): Promise<Row | undefined> {
    return (await this.#decoded(db, await this.#all(db).where(this.#resource.id, '=', id).execute()))[0];
  }

  #all(db: Db): LooseSelect {
    return loosely(db).selectFrom(this.#source.rows(db).as('listed')).selectAll();
  }

  #filtered(db: Db, query: ListQuery): LooseSelect {
    const columns = Object.entries(this.#resource.columns).filter(([, { computed }]) => !computed);
    let select = this.#all(db);
    for (const [name, { kind }] of columns) {
      const wanted = query[name];
      if (typeof wanted !== 'string' || wanted === '') continue;
      const exact = kind === 'flag' ? String(Number(wanted === 'true' || wanted === '1')) : wanted;
      select = select.where(
        kind === 'text' ? contains(name, wanted) : sql<boolean>`cast(${sql.ref(name)} as text) = ${exact}`,
      );
    }
    const { keyword, 'params[beginTime]': begin, 'params[endTime]': end } = query;
    const texts = columns.filter(([, { kind }]) => ['text', 'longText', 'words'].includes(kind));
    for (const word of keyword?.match(/\S+/g)?.slice(0, MAX_WORDS) ?? []) {
      const named = columns.flatMap(([name, { kind }]) => {
        const ids = kind === 'ref' && this.#source.lookups?.[name]?.matching?.(db, word);
        return ids ? [sql<boolean>`cast(${sql.ref(name)} as text) in ${ids}`] : [];
      });
      const others = this.#source.matching?.(db, word);
      if (others) named.push(sql<boolean>`${sql.ref(this.#resource.id)} in ${others}`);
      select = select.where((row) => row.or([...texts.map(([name]) => contains(name, word)), ...named]));
    }
    const [time] = columns.find(([, { kind }]) => kind === 'time') ?? [];
    if (time && begin !== undefined) select = select.where(time, '>=', begin);
    return time && end !== undefined ? select.where(time, '<=', end) : select;
  }

  #ordered(select: LooseSelect, { orderByColumn, isAsc = 'asc' }: ListQuery): LooseSelect {
    const { id, order = { by: id, direction: 'desc' } } = this.#resource;
    const { by, direction } = orderByColumn ? { by: orderByColumn, direction: isAsc } : order;
    const way = direction.startsWith('asc') ? 'asc' : 'desc';
    // The id comes last, so that no row shows on two pages.
    return select.orderBy(by, (item) => item[way]().nullsLast()).orderBy(id, way);
  }

  async #decoded(db: Db, stored: Record<string, unknown>[]): Promise<Row[]> {
    const { id, columns } = this.#resource;
    const rows: Row[] = stored.map((row) => ({
      ...Object.fromEntries(Object.entries(columns).map(([name, field]) => [name, cellOf(field, row[name])])),
      [id]: row[id] as Id,
    }));
    if (rows.length > 0) await this.#source.complete?.(db, rows);
    return rows.map((row) => ({ ...row, version: versionOf(columns, row) }));
  }

  async labels(db: Db, rows: Row[]): Promise<Labels> {
    const labels: Labels = {};
    for (const [name, lookup] of Object.entries(this.#source.lookups ?? {})) {
      const values = [...new Set(rows.flatMap((row) => idsIn(row[name])))];
      labels[name] = Object.fromEntries((await lookup(db, { values })).map(({ value, label }) => [value, label]));
    }
    return labels;
  }
}
