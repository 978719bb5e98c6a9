import { hash } from 'node:crypto';
import { REASONS, type NameSuggestion, type Reason } from '../../contract/data/names/index.ts';
import type { NameKind } from '../../contract/trade/merges.ts';
import { normalizeName } from '../store/index.ts';
import { inUsualScript, withoutAccents } from '../runtime/folding.ts';
import { linkNearCompanies, linkQualifiedPlaces, type Core, type Link } from './near-links.ts';
import { paced, type Pace } from './pacing.ts';
import { readName } from './read-name.ts';
import { CONNECTORS, SHORT_CONNECTORS, USUAL_SPELLING } from './vocabulary.ts';

/** The spellings that share a key, the most frequent first. */
export interface KnownName {
  key: string;
  spellings: string[];
  /** A record counts once for each of its fields that has the name. */
  records: number;
}

export interface Match {
  id: string;
  members: KnownName[];
  reasons: Reason[];
}

export function matchOf(kind: NameKind, members: KnownName[], reasons: Reason[]): Match {
  const keys = members.map(({ key }) => key).sort();
  return { id: hash('sha1', JSON.stringify([kind, keys])).slice(0, 20), members, reasons };
}

export function suggestionOf({ id, members, reasons }: Match): NameSuggestion {
  return {
    id,
    reasons,
    members: members.map(({ spellings, records }) => ({ name: spellings[0] ?? '', spellings, records })),
  };
}

export const recordsIn = ({ members }: Match): number => members.reduce((sum, { records }) => sum + records, 0);

/** How the names of a group differ, beyond what linked them. */
function differences(kind: NameKind, members: KnownName[]): Reason[] {
  const names = members.map(({ spellings }) => spellings[0] ?? '');
  const readings = names.flatMap((name) => readName(kind, name).slice(0, 1));
  const varies = (texts: unknown[]): boolean => new Set(texts).size > 1;
  const changedBy = (fold: (text: string) => string): boolean =>
    varies(
      names.map(normalizeName).map((name) => name.replace(/./gu, (letter) => (fold(letter) === letter ? '' : letter))),
    );
  const isSmall = (word: string): boolean => CONNECTORS.has(word) || SHORT_CONNECTORS.has(word);
  const isShort = (word: string): boolean => (USUAL_SPELLING.get(word)?.length ?? 0) > word.length + 1;
  const forms = readings.map(({ families }) => families).filter(({ length }) => length > 0);
  const found: Partial<Record<Reason, boolean>> = {
    legalForm: varies(readings.map((reading) => reading.forms.join())),
    accents: changedBy(withoutAccents),
    script: changedBy(inUsualScript),
    abbreviation: varies(readings.map(({ written }) => written.filter(isShort).join())),
    wording: varies(readings.map(({ written }) => written.filter(isSmall).join())),
    otherForms: forms.some((own) => forms.some((other) => !own.some((family) => other.includes(family)))),
  };
  return REASONS.filter((reason) => found[reason] && !(reason === 'legalForm' && found.otherForms));
}

/**
 * Groups the names that are the same but for what does not identify them. Names are looked up by what is left of them
 * and never compared pair by pair, so the time grows with their number and not with its square.
 */
export async function matchNames(kind: NameKind, names: KnownName[], pace: Pace = {}): Promise<Match[]> {
  const leaders = names.map((_, index) => index);
  const leaderOf = (index: number): number => {
    let at = index;
    while (leaders[at] !== at) at = leaders[at] = leaders[leaders[at] ?? at] ?? at;
    return at;
  };
  const join = (a: number, b: number): void => {
    leaders[leaderOf(a)] = leaderOf(b);
  };

  const cores = new Map<string, Core>();
  await paced(names, pace, [0.1, 0.6], ({ spellings, records }, index) => {
    const counted = new Set<Core>();
    for (const { words, shortened, qualifier } of spellings.flatMap((spelling) => readName(kind, spelling))) {
      const text = `${words.join('')} ${qualifier ?? ''}`;
      const core = cores.get(text) ?? { index, words, qualifier, shortened: new Set(), records: 0 };
      cores.set(text, core);
      for (const word of shortened) core.shortened.add(word);
      if (!counted.has(core)) core.records += records;
      counted.add(core);
      join(index, core.index);
    }
  });

  const linked: { index: number; reason: Reason }[] = [];
  const link: Link = (a, b, reason) => {
    if (leaderOf(a.index) === leaderOf(b.index)) return;
    join(a.index, b.index);
    linked.push({ index: a.index, reason });
  };
  if (kind === 'company') await linkNearCompanies([...cores.values()], link, pace);
  if (kind === 'place') linkQualifiedPlaces([...cores.values()], link);

  const links = Map.groupBy(linked, ({ index }) => leaderOf(index));
  const groups = [...Map.groupBy(names, (_, index) => leaderOf(index))].filter(([, { length }]) => length > 1);
  const matches: Match[] = [];
  await paced(groups, pace, [0.85, 1], ([leader, members]) => {
    members.sort((a, b) => b.records - a.records || (b.spellings[0] ?? '').length - (a.spellings[0] ?? '').length);
    const found = [...differences(kind, members), ...(links.get(leader) ?? []).map(({ reason }) => reason)];
    matches.push(
      matchOf(kind, members, found.length > 0 ? REASONS.filter((reason) => found.includes(reason)) : ['wording']),
    );
  });
  return matches.sort((a, b) => recordsIn(b) - recordsIn(a) || (a.id < b.id ? -1 : 1));
}
