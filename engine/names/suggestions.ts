import { isSure, type NewMerge } from '../../contract/data/names/index.ts';
import type { NameKind } from '../../contract/trade/merges.ts';
import type { Db } from '../db/index.ts';
import type { Reader } from '../query/index.ts';
import { mergedNames, type Snapshot } from '../store/index.ts';
import { isKnownCountry, matchCountries } from './countries.ts';
import { readKnownNames } from './known-names.ts';
import { matchNames, type Match } from './match-names.ts';
import type { Pace } from './pacing.ts';

/** The groups of names that look alike in the records as they were imported, whatever has been merged since. */
export async function findMatches(reader: Reader, kind: NameKind, onProgress?: Pace['onProgress']): Promise<Match[]> {
  const names = await readKnownNames(reader, kind);
  const pace = { signal: reader.signal, onProgress };
  if (kind !== 'country') return matchNames(kind, names, pace);
  const unknown = names.filter(({ key }) => !isKnownCountry(key));
  const misspelt = matchCountries(unknown, names);
  const taken = new Set(misspelt.flatMap(({ members }) => members));
  return [
    ...misspelt,
    ...(await matchNames(
      kind,
      unknown.filter((name) => !taken.has(name)),
      pace,
    )),
  ];
}

/** The groups that merges have not yet made one: those to decide on, and those that were set aside. */
export async function undecided(
  db: Db,
  snapshot: Snapshot,
  kind: NameKind,
  matches: Match[],
): Promise<{ open: Match[]; dismissed: Match[] }> {
  const merged = mergedNames(snapshot)[kind];
  const dismissals = await db.selectFrom('name_dismissals').select('suggestion').execute();
  const ids = new Set(dismissals.map(({ suggestion }) => suggestion));
  const apart = matches.filter(({ members }) => new Set(members.map(({ key }) => merged.top(key))).size > 1);
  return { open: apart.filter(({ id }) => !ids.has(id)), dismissed: apart.filter(({ id }) => ids.has(id)) };
}

/** Each keeps the name that its first member is shown under, which the user may have chosen before. */
export function sureMerges(snapshot: Snapshot, kind: NameKind, matches: Match[]): NewMerge[] {
  const merged = mergedNames(snapshot)[kind];
  return matches
    .filter(({ reasons }) => isSure(reasons))
    .map(({ members }) => {
      const names = members.map(({ spellings }) => spellings[0] ?? '');
      const chosen = members.map(({ key }) => merged.names.get(merged.own(key))).find(Boolean);
      return { relation: 'same', target: chosen ?? names[0] ?? '', names };
    });
}
