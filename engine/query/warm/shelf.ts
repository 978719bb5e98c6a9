import type { Filter } from '../../../contract/trade/query.ts';
import { recordCount } from '../../store/index.ts';
import { codePrefixes } from '../fields/pruning.ts';
import type { Engine } from '../gate/engine.ts';
import type { Reader } from '../gate/reader.ts';
import { isByCode, segmentsFor } from '../sources/segments.ts';
import { MOST_ADDED } from './amounts.ts';
import { Market, type Wanted } from './market.ts';
import { Names, type NamedKind } from './names.ts';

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

interface ShelvedNames {
  ready: Promise<Names | undefined>;
  names?: Names;
}

type Shelf = Map<string, Shelved | ShelvedNames>;

const shelves = new WeakMap<Engine, { version: number; shelved: Shelf }>();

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

/** Tells whether every record that passes the filters is in a scope. */
function servedBy(filters: Filter[]): (scope: Scope) => boolean {
  const codes = filters.map(codePrefixes);
  const level = filters.find((filter) => filter.subsidiaries)?.subsidiaries;
  const isWithin = (field: 'dataset' | 'reporter', named?: (string | null)[]): boolean =>
    !named ||
    filters.some(({ include }) => include?.[field]?.length && include[field].every((own) => named.includes(own)));
  return ({ include: { hs, dataset, reporter }, subsidiaries }) =>
    subsidiaries === level &&
    (!hs || codes.some((own) => own?.every((code) => hs.some((prefix) => prefix && code.startsWith(prefix))))) &&
    isWithin('dataset', dataset) &&
    isWithin('reporter', reporter);
}

function shelfOf({ engine, snapshot: { version } }: Reader): Shelf | undefined {
  if (engine.warmBytes === 0) return undefined;
  const known = shelves.get(engine);
  if (known && known.version >= version) return known.version === version ? known.shelved : undefined;
  const shelved: Shelf = new Map();
  shelves.set(engine, { version, shelved });
  return shelved;
}

const bytesOf = (own: Shelved | ShelvedNames): number => ('scope' in own ? own.market : own.names)?.bytes ?? 0;

/** Marks one as the last used, and drops those that rested longest until the others fit. */
function keep(shelf: Shelf, name: string, shelved: Shelved | ShelvedNames, room: number): void {
  shelf.delete(name);
  shelf.set(name, shelved);
  let bytes = shelf.values().reduce((sum, own) => sum + bytesOf(own), 0);
  for (const [oldest, own] of shelf) {
    if (bytes <= room && shelf.size <= MAX_SHELVED) return;
    shelf.delete(oldest);
    bytes -= bytesOf(own);
  }
}

/** All the caller's names of a kind, if they are few enough to keep. They are shared as markets are. */
export async function namesFor(reader: Reader, kind: NamedKind): Promise<Names | undefined> {
  const shelf = shelfOf(reader);
  if (!shelf) return undefined;
  const name = JSON.stringify([reader.holding, kind]);
  const shelved: ShelvedNames = (shelf.get(name) as ShelvedNames | undefined) ?? {
    // After a failure each caller asks DuckDB, and gets a failure of their own.
    ready: Names.all(reader, kind).then(
      (names) => (shelved.names = names),
      () => void shelf.delete(name),
    ),
  };
  keep(shelf, name, shelved, reader.engine.warmBytes);
  return shelved.ready;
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
  const serves = servedBy(filters);
  const serving = [...shelf].filter(
    (entry): entry is [string, Shelved] =>
      'scope' in entry[1] && entry[1].holding === holding && serves(entry[1].scope),
  );
  const sizeOf = ([, { market }]: [string, Shelved]): number => market?.length ?? MOST_RECORDS;
  for (const [name, shelved] of serving.sort((a, b) => sizeOf(a) - sizeOf(b))) {
    if (!(await shelved.ready)) continue;
    keep(shelf, name, shelved, room);
    return shelved.market;
  }

  const scope = scopeOf(reader, filters);
  if (!scope) return undefined;
  const name = JSON.stringify([holding, scope]);
  const known = shelf.get(name) as Shelved | undefined;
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
