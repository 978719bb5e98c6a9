import type { Reason } from '../../../contract/names/index.ts';
import { abbreviates, isFingerSlip, isOneSlipApart, slipKey } from './likeness.ts';
import { paced, type Pace } from './pacing.ts';
import { tellsApart, TRADE_WORDS, USUAL_SPELLING } from './vocabulary.ts';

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

/** More names than this that differ in one word are a naming scheme, not one company's spellings. */
const MAX_NEIGHBOURS = 40;
const SLIP_LETTERS = 6;
const OWN_NAME_SLIP_LETTERS = 7;
/** A slip is much rarer than the spelling that it missed. */
const RARER = 5;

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
      shortened.has(word) || !/[aeiouy]/.test(word.slice(1)) || (word.length <= 4 && TRADE_WORDS.has(other));
    if (isCutShort && /^[a-z]+$/.test(word) && abbreviates(word, other)) return 'abbreviation';
    if (word.length < SLIP_LETTERS - 1) return undefined;
    const isRare = (uses.get(word) ?? 0) * RARER <= (uses.get(other) ?? 0);
    return (TRADE_WORDS.has(other) && meantBy(word).includes(other)) || (isRare && isFingerSlip(word, other))
      ? 'slip'
      : undefined;
  };
}

/** Links a name to the one other that it could be short for, or a slip of. With two candidates it links to neither. */
export async function linkNearCompanies(cores: Core[], link: Link, pace: Pace): Promise<void> {
  const alike = new Map<string, { core: Core; word: string }[]>();
  await paced(cores, pace, [0.6, 0.75], (core) => {
    for (const [place, word] of core.words.entries()) {
      if (place === 0 && (word.length < OWN_NAME_SLIP_LETTERS || !/^[a-z]+$/.test(word))) continue;
      addTo(alike, core.words.with(place, place === 0 ? `<${slipKey(word)}` : '*').join(' '), { core, word });
    }
  });
  const judge = wordJudge(cores);
  await paced([...alike], pace, [0.75, 0.85], ([pattern, neighbours]) => {
    if (neighbours.length < 2 || neighbours.length > MAX_NEIGHBOURS) return;
    for (const { core, word } of neighbours) {
      const [found, ...more] = neighbours.flatMap((other) => {
        const isSlip = (): boolean => core.records * RARER <= other.core.records && isFingerSlip(word, other.word);
        const reason = pattern.startsWith('<') ? isSlip() && 'slip' : judge(core, word, other.word);
        return reason ? [{ other: other.core, reason }] : [];
      });
      if (found && more.length === 0) link(core, found.other, found.reason);
    }
  });
}

/** "Santos" is "Santos, Brazil". Beside both "Portland, OR" and "Portland, ME", plain "Portland" is neither. */
export function linkQualifiedPlaces(cores: Core[], link: Link): void {
  for (const [first, second, ...more] of Map.groupBy(cores, ({ words }) => words.join('')).values()) {
    if (first && second && more.length === 0 && !(first.qualifier && second.qualifier))
      link(first, second, 'qualifier');
  }
}
