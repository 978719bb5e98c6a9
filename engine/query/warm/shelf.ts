import type { Filter } from '../../../contract/trade/query.ts';
import { recordCount } from '../../store/index.ts';
import { codePrefixes } from '../fields/pruning.ts';
import type { Engine } from '../gate/engine.ts';
import type { Reader } from '../gate/reader.ts';
import { isByCode, segmentsFor } from '../sources/segments.ts';
import { MOST_ADDED } from './amounts.ts';
import { Market, type Wanted } from './market.ts';

/** So many records are read in about the time of one query over them. */
const READ_AT_ONCE = 60_000;
/** So many are read when a user comes back to them, for a second view. */
const MOST_RECORDS = Math.min(300_000, MOST_ADDED);
const MAX_CODES = 100;
const MAX_SHELVED = 500;

/** A market's records are chosen by these alone, so that it serves any dates, partner or company. */
interface Scope {
  include: Partial<Record<'dataset' | 'hs' | 'reporter', (string | null)[]>>;
  subsidiaries: Filter['subsidiaries'];
}

interface Shelved {
  /** Whose records they are, and of which snapshot. */
  holding: string;
  scope: Scope;
  /** It gives nothing where there were more records than `most`. */
  ready: Promise<Market | undefined>;
  most: number;
  market?: Market;
  views: number;
}

const shelves = new WeakMap<Engine, { version: number; shelved: Map<string, Shelved> }>();

function scopeOf(reader: Reader, filters: Filter[]): Scope | undefined {
  const valuesOf = (field: 'dataset' | 'reporter') =>
    filters.map(({ include }) => include?.[field]).find((own) => own?.length);
  const subsidiaries = filters.find((filter) => filter.subsidiaries)?.subsidiaries;
  const whole = { include: { dataset: valuesOf('dataset') }, subsidiaries };
  const records = recordCount(segmentsFor(reader, [whole]));
  if (records === 0) return undefined;
  // A filter for prefixes drops dots and spaces, which a stored code may have.
  const hs = filters
    .map(codePrefixes)
    .find((own) => own && own.length <= MAX_CODES && own.every((code) => /^\d+$/.test(code)));
  const narrow = { include: { ...whole.include, hs, reporter: valuesOf('reporter') }, subsidiaries };
  if (records > READ_AT_ONCE && isByCode(reader, [narrow])) return narrow;
  return records <= MOST_RECORDS ? whole : undefined;
}

/** Whether every record that passes the filters is in the scope. */
function serves({ include: { hs, ...named }, subsidiaries }: Scope, filters: Filter[]): boolean {
  const isWithin = (field: 'dataset' | 'reporter'): boolean =>
    !named[field] ||
    filters.some(
      ({ include }) => include?.[field]?.length && include[field].every((own) => named[field]?.includes(own)),
    );
  const hasCodes = (filter: Filter): boolean | undefined =>
    codePrefixes(filter)?.every((code) => hs?.some((prefix) => prefix && code.startsWith(prefix)));
  return (
    subsidiaries === filters.find((filter) => filter.subsidiaries)?.subsidiaries &&
    isWithin('dataset') &&
    isWithin('reporter') &&
    (!hs || filters.some(hasCodes))
  );
}

function shelfOf({ engine, snapshot: { version } }: Reader): Map<string, Shelved> | undefined {
  if (engine.warmBytes === 0) return undefined;
  const known = shelves.get(engine);
  if (known && known.version >= version) return known.version === version ? known.shelved : undefined;
  const shelved = new Map<string, Shelved>();
  shelves.set(engine, { version, shelved });
  return shelved;
}

/** Marks one as the last used, and drops those that rested longest until the others fit. */
function keep(shelf: Map<string, Shelved>, name: string, shelved: Shelved, room: number): void {
  shelf.delete(name);
  shelf.set(name, shelved);
  let bytes = shelf.values().reduce((sum, { market }) => sum + (market?.bytes ?? 0), 0);
  for (const [oldest, { market }] of shelf) {
    if (bytes <= room && shelf.size <= MAX_SHELVED) return;
    shelf.delete(oldest);
    bytes -= market?.bytes ?? 0;
  }
}

/**
 * A market that has all the caller's records that pass the filters, if they are few enough. It is shared only by callers
 * who hold the same records of the same snapshot. `opensView` is for the call that every view begins with.
 */
export async function marketFor(wanted: Wanted, filters: Filter[], opensView: boolean): Promise<Market | undefined> {
  const { reader } = wanted;
  const shelf = shelfOf(reader);
  if (!shelf) return undefined;
  const { holding } = reader;
  const room = reader.engine.warmBytes;
  const serving = [...shelf].filter(([, own]) => own.holding === holding && serves(own.scope, filters));
  const sizeOf = ([, { market }]: [string, Shelved]): number => market?.length ?? MOST_RECORDS;
  for (const [name, shelved] of serving.sort((a, b) => sizeOf(a) - sizeOf(b))) {
    if (!(await shelved.ready)) continue;
    keep(shelf, name, shelved, room);
    return shelved.market;
  }

  const scope = scopeOf(reader, filters);
  if (!scope) return undefined;
  const name = JSON.stringify([holding, scope]);
  const known = shelf.get(name);
  const views = (known?.views ?? 0) + Number(opensView);
  const most = views > 1 && opensView ? MOST_RECORDS : READ_AT_ONCE;
  if (known && known.most >= most) {
    known.views = views;
    return known.ready;
  }
  const isTooLarge = !isByCode(reader, [scope]) && recordCount(segmentsFor(reader, [scope])) > most;
  const reading = isTooLarge ? Promise.resolve(undefined) : Market.read(wanted, scope, most);
  // This caller gets the failure. Whoever else waits for it asks DuckDB instead.
  const ready = reading.then(
    (market) => (shelved.market = market),
    () => void shelf.delete(name),
  );
  const shelved: Shelved = { holding, scope, ready, most, views };
  keep(shelf, name, shelved, room);
  return reading;
}
