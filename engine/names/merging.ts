import { AppError } from '../../contract/catalogue.ts';
import type { NewMerge } from '../../contract/data/names/index.ts';
import { isRest, WORLD } from '../../contract/trade/fields.ts';
import type { NameKind } from '../../contract/trade/merges.ts';
import type { Clock } from '../runtime/clock.ts';
import { inBatches } from '../db/index.ts';
import { resolveCountry } from '../import/index.ts';
import type { Reader } from '../query/index.ts';
import { mergedNames, mergeKey, type Snapshot, type TradeStore } from '../store/index.ts';
import { isKnownCountry } from './countries.ts';
import { traceNames } from './known-names.ts';

/** A merge as it is stored: with a country's key as its target, and only the names that it moves. */
function checked(
  snapshot: Snapshot,
  kind: NameKind,
  { relation, names, ...given }: NewMerge,
  unnamed: Set<unknown>,
): NewMerge {
  if (relation === 'parent' && kind !== 'company') throw new AppError('onlyCompaniesHaveParents');
  const merged = mergedNames(snapshot)[kind];
  const target = kind === 'country' ? (resolveCountry(given.target) ?? given.target) : given.target;
  if (kind === 'country' && (target === WORLD || isRest(target))) throw new AppError('worldIsNoCountry');
  const keyOf = (name: string): string => {
    const key = mergeKey(kind, name);
    if (key === undefined || unnamed.has(key)) throw new AppError('nameSaysNothing', { name });
    return key;
  };
  const targetKey = keyOf(target);
  const moved = [...new Set(names)].filter((name) => keyOf(name) !== targetKey);
  for (const name of moved) {
    const own = merged.own(keyOf(name));
    // Through an earlier merge too, or one country's trade would pass to another.
    if (kind === 'country' && isKnownCountry(own) && own !== target) throw new AppError('countryIsKnown', { name });
    if (relation === 'parent' && own !== merged.own(targetKey) && merged.isWithin(targetKey, own)) {
      throw new AppError('parentIsSubsidiary', { parent: target, name });
    }
  }
  if (kind === 'country' && !isKnownCountry(target) && isKnownCountry(merged.own(target))) {
    return checked(snapshot, kind, { relation, names, target: merged.own(target) }, unnamed);
  }
  const isDone = (name: string): boolean =>
    relation === 'parent' ? merged.isWithin(keyOf(name), targetKey) : merged.own(keyOf(name)) === targetKey;
  return { relation, target, names: moved.filter((name) => !isDone(name)) };
}

/** A name that no record has is a typing mistake, unless an earlier merge made it. */
export async function refuseUnknownNames(reader: Reader, kind: NameKind, merges: NewMerge[]): Promise<void> {
  const made = mergedNames(reader.snapshot)[kind].names;
  const named = merges.flatMap(({ names, target }) => names.filter((name) => name !== target));
  const keyed = named.flatMap((name) => {
    const key = mergeKey(kind, name);
    return key === undefined || made.has(key) ? [] : [{ name, key }];
  });
  const traced = await traceNames(
    reader,
    kind,
    keyed.map(({ key }) => key),
  );
  const missing = keyed.find(({ key }) => !traced.has(key));
  if (missing) throw new AppError('nameNotInData', { name: missing.name });
}

/** All or none, in one version of the manifest, so that every view changes at once. */
export async function addMerges(
  { store, clock }: { store: TradeStore; clock: Clock },
  kind: NameKind,
  wanted: NewMerge[],
): Promise<{ step: number; merges: number }> {
  const snapshot = await store.snapshot();
  const unnamed = new Set(kind === 'company' ? snapshot.placeholders.map((name) => mergeKey(kind, name)) : []);
  const merges = wanted.map((merge) => checked(snapshot, kind, merge, unnamed)).filter(({ names }) => names.length > 0);
  if (merges.length === 0) throw new AppError('nothingToMerge');
  return store.amend(async (db, step) => {
    const rows = merges.map(({ names, ...merge }) => ({
      ...merge,
      kind,
      names: JSON.stringify(names),
      step,
      created_at: clock.now(),
    }));
    for (const batch of inBatches(rows)) await db.insertInto('name_merges').values(batch).execute();
    return { step, merges: rows.length };
  });
}

export function undoMerges(store: TradeStore, which: { id: number } | { step: number }): Promise<{ merges: number }> {
  return store.amend(async (db) => {
    const { numDeletedRows } = await db
      .deleteFrom('name_merges')
      .where((row) => row.and(which))
      .executeTakeFirst();
    if (numDeletedRows === 0n) throw new AppError('mergeGone');
    return { merges: Number(numDeletedRows) };
  });
}
