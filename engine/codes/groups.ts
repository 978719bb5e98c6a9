import { SUBHEADING_DIGITS, type CodeLink } from '../../contract/trade/revisions.ts';

/**
 * A new code that draws on more old ones than this is a catch-all, such as electronic waste. Through those,
 * phones would be in one group with 1,200 other subheadings.
 */
const MOST_SOURCES = 50;

export interface LinkedGroup {
  /** The codes that were asked for, and `added`. A tariff line gives way to its subheading, if that was renumbered. */
  codes: string[];
  added: string[];
  /** The revisions that moved goods within the group. */
  revisions: number[];
  /** Catch-all codes outside the group, to which some of its goods may have gone. */
  leaksTo: string[];
  /** Catch-all codes within it, which gained goods from outside. */
  catchAlls: string[];
}

const sorted = <T>(values: Iterable<T>): T[] => [...new Set(values)].sort();

const parted = new WeakMap<CodeLink[], { plain: CodeLink[]; wide: CodeLink[] }>();

function partLinks(links: CodeLink[]): { plain: CodeLink[]; wide: CodeLink[] } {
  const known = parted.get(links);
  if (known) return known;
  const byTarget = [...Map.groupBy(links, ({ revision, newer }) => `${revision} ${newer}`).values()];
  const parts = {
    plain: byTarget.filter(({ length }) => length <= MOST_SOURCES).flat(),
    wide: byTarget.filter(({ length }) => length > MOST_SOURCES).flat(),
  };
  parted.set(links, parts);
  return parts;
}

/** The fewest codes that hold these ones' goods on both sides of the revisions. The tables give no weights, so nothing is split. */
export function linkedGroup(
  links: CodeLink[],
  asked: string[],
  isCrossed: (revision: number) => boolean = () => true,
): LinkedGroup {
  const { plain, wide } = partLinks(links);
  const held = new Set(asked.map((code) => code.slice(0, SUBHEADING_DIGITS)));
  const holds = (code: string): boolean => [2, 4, 5, 6].some((length) => held.has(code.slice(0, length)));
  const crossed = plain.filter(({ revision }) => isCrossed(revision));
  const added: string[] = [];
  for (let before = -1; before < added.length;) {
    before = added.length;
    for (const { older, newer } of crossed) {
      if (holds(older) === holds(newer)) continue;
      const code = holds(older) ? newer : older;
      held.add(code);
      added.push(code);
    }
  }
  const within = crossed.filter(({ older }) => holds(older));
  const renumbered = new Set(within.flatMap(({ older, newer }) => [older, newer]));
  const widened = asked.map((code) =>
    renumbered.has(code.slice(0, SUBHEADING_DIGITS)) ? code.slice(0, SUBHEADING_DIGITS) : code,
  );
  const open = wide.filter(({ revision, older, newer }) => isCrossed(revision) && holds(older) !== holds(newer));
  const codes = sorted([...widened, ...added]);
  return {
    codes,
    added: codes.filter((code) => !asked.includes(code)),
    revisions: sorted(within.map(({ revision }) => revision)),
    leaksTo: sorted(open.flatMap(({ newer }) => (holds(newer) ? [] : newer))),
    catchAlls: sorted(open.flatMap(({ newer }) => (holds(newer) ? newer : []))),
  };
}
