import type { Reason } from '../../contract/data/names/index.ts';
import { abbreviates, isFingerSlip, isOneSlipApart, slipKey } from './likeness.ts';
import { paced, type Pace } from './pacing.ts';
import { tellsApart, TRADE_WORDS, USUAL_SPELLING, WHOLE_WORDS } from './vocabulary.ts';

/** The names that read the same. */
export interface Core {
  /** The place of one of them among all the names. */
  index: number;
  words: string[];
  shortened: Set<string>;
  qualifier?: string;
  records: number;
}

export type Link = (a: Core, b: Core, reason: Reason) => void;

/** More names than this that look alike are a naming scheme, not one company's spellings. */
const MAX_NEIGHBOURS = 40;
const SLIP_LETTERS = 6;
const OWN_NAME_SLIP_LETTERS = 7;
/** A slip is much rarer than the spelling that it missed. */
const RARER = 5;
const FEW_USES = 2;

const LONG_WORDS = [...new Set([...TRADE_WORDS, ...USUAL_SPELLING.keys()])].filter(
  ({ length }) => length >= SLIP_LETTERS,
);

function addTo<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** Judges words after the first, which are from the language and so can be shortened or misspelt recognisably. */
function wordJudge(cores: Core[]): (core: Core, word: string, other: string) => Reason | undefined {
  const uses = new Map<string, number>();
  for (const { words } of cores) for (const word of words.slice(1)) uses.set(word, (uses.get(word) ?? 0) + 1);
  const meant = new Map<string, string[]>();
  const meantBy = (word: string): string[] => {
    const known =
      meant.get(word) ??
      LONG_WORDS.filter((long) => isOneSlipApart(word, long)).map((long) => USUAL_SPELLING.get(long) ?? long);
    meant.set(word, known);
    return known;
  };
  return ({ shortened }, word, other) => {
    if (tellsApart(word) || tellsApart(other) || TRADE_WORDS.has(word)) return undefined;
    const isCutShort =
      shortened.has(word) ||
      !/[aeiouy]/.test(word.slice(1)) ||
      (word.length <= 4 && TRADE_WORDS.has(other) && !WHOLE_WORDS.has(word));
    if (isCutShort && /^[a-z]+$/.test(word) && abbreviates(word, other)) return 'abbreviation';
    if (word.length < SLIP_LETTERS - 1) return undefined;
    const isRare = (uses.get(word) ?? 0) * RARER <= (uses.get(other) ?? 0);
    // A word that many names use, as "painting" beside "printing", is meant.
    const missesTradeWord = (isRare || (uses.get(word) ?? 0) <= FEW_USES) && meantBy(word).includes(other);
    return missesTradeWord || (isRare && isFingerSlip(word, other)) ? 'slip' : undefined;
  };
}

/** Links each name to the one full name that it could stand for. With two candidates it links to neither. */
function linkAmong(neighbours: Core[], standsFor: (core: Core, other: Core) => Reason | undefined, link: Link): void {
  if (neighbours.length < 2 || neighbours.length > MAX_NEIGHBOURS) return;
  const candidates = new Map(
    neighbours.map((core) => [
      core,
      neighbours.flatMap((other) => {
        const reason = other !== core && standsFor(core, other);
        return reason ? [{ other, reason }] : [];
      }),
    ]),
  );
  for (const [core, found] of candidates) {
    const [full, ...more] = found.filter(({ other }) => candidates.get(other)?.length === 0);
    if (full && more.length === 0) link(core, full.other, full.reason);
  }
}

const slipInOwnName = (core: Core, other: Core): Reason | undefined =>
  core.records * RARER <= other.records && isFingerSlip(core.words[0] ?? '', other.words[0] ?? '') ? 'slip' : undefined;

/** Compares only the names that share their first word and the initials of the rest, or all but a slip in the first. */
export async function linkNearCompanies(cores: Core[], link: Link, pace: Pace): Promise<void> {
  const [byInitials, byRest] = [new Map<string, Core[]>(), new Map<string, Core[]>()];
  await paced(cores, pace, [0.6, 0.7], (core) => {
    const [first = '', ...rest] = core.words;
    if (rest.length > 0)
      addTo(byInitials, `${first} ${rest.map((word) => (tellsApart(word) ? word : word[0])).join(' ')}`, core);
    if (first.length >= OWN_NAME_SLIP_LETTERS && /^[a-z]+$/.test(first))
      addTo(byRest, [slipKey(first), ...rest].join(' '), core);
  });
  const judge = wordJudge(cores);
  const inLaterWords = (core: Core, other: Core): Reason | undefined => {
    const reasons = core.words.flatMap((word, place) =>
      word === other.words[place] ? [] : [judge(core, word, other.words[place] ?? '')],
    );
    return reasons.includes(undefined) ? undefined : reasons.includes('slip') ? 'slip' : reasons[0];
  };
  await paced([...byInitials.values()], pace, [0.7, 0.8], (neighbours) => linkAmong(neighbours, inLaterWords, link));
  await paced([...byRest.values()], pace, [0.8, 0.85], (neighbours) => linkAmong(neighbours, slipInOwnName, link));
}

/** "Santos" is "Santos, Brazil". Beside both "Portland, OR" and "Portland, ME", plain "Portland" is neither. */
export function linkQualifiedPlaces(cores: Core[], link: Link): void {
  for (const [first, second, ...more] of Map.groupBy(cores, ({ words }) => words.join('')).values()) {
    if (first && second && more.length === 0 && !(first.qualifier && second.qualifier))
      link(first, second, 'qualifier');
  }
}
