import { Converter } from 'opencc-js/t2cn';

function pairsOf(text: string): Map<string, string> {
  return new Map(
    text
      .trim()
      .split(/\s+/)
      .map((pair) => [pair.slice(0, 1), pair.slice(1)]),
  );
}

/** Letters whose mark is part of the character, so that decomposing does not take it off. */
const MARKED_LETTERS = pairsOf('øo łl đd ðd þth æae œoe ßss ıi ħh');
/** How those who lack these letters write them. */
const WRITTEN_OUT = pairsOf('äae öoe üue åaa øoe');

const CYRILLIC =
  pairsOf(`аa бb вv гg дd еe ёe жzh зz иi йy кk лl мm нn оo пp рr сs тt уu фf хkh цts чch шsh щshch ъ ыy ь
  эe юyu яya іi їyi єye ґg`);

/** Made at the first Chinese name, since building its dictionary takes time. */
let toSimplified: ((text: string) => string) | undefined;

const replacing = (text: string, letters: Map<string, string>): string =>
  text.replace(/[^ -~]/gu, (letter) => letters.get(letter) ?? letter);

export const isPlain = (text: string): boolean => /^[ -~]*$/.test(text);

export function withoutAccents(text: string): string {
  // Only the marks of Latin, Greek and Cyrillic: in Thai or Japanese, a mark makes another letter.
  return replacing(
    text
      .normalize('NFD')
      .replace(/[\u0300-\u036f]/g, '')
      .normalize('NFC'),
    MARKED_LETTERS,
  );
}

export function inUsualScript(text: string): string {
  const latin = replacing(text, CYRILLIC);
  return /\p{Script=Han}/u.test(latin) ? (toSimplified ??= Converter({ from: 't', to: 'cn' }))(latin) : latin;
}

/** A name in lower case, without accents, in Latin letters or simplified Chinese. "Müller" gives "muller" and "mueller". */
export function foldings(name: string): string[] {
  if (isPlain(name)) return [name.toLowerCase()];
  const text = inUsualScript(name.normalize('NFKC').toLowerCase());
  return [...new Set([text, replacing(text, WRITTEN_OUT)].map(withoutAccents))];
}

/** Apostrophes join, as in "O'Neill". Chinese is set apart from the Latin words and numbers beside it. */
export function wordsOf(folded: string): string[] {
  return folded.replace(/['’`]/g, '').match(/\p{Script=Han}+|[[\p{L}\p{M}\p{N}]--\p{Script=Han}]+/gv) ?? [];
}
