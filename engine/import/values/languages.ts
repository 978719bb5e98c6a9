import { fold } from './text.ts';

const LETTERS = Array.from({ length: 26 }, (_, index) => String.fromCharCode(97 + index));

/** `Intl` lists no languages, and asking it about every tag of three letters takes most of a second. */
const LONGER_TAGS =
  `agq ars asa ast bas bem bez bgc bho blo brx bua ccp ceb cgg chr ckb csw dav dje doi dsb dua dyo ebu ewo fil fur gaa gsw
  guz haw hsb jgo jmc kab kam kde kea kgp khq kkj kln kok ksb ksf ksh kxv lag lij lkt lmo lrc luo luy mai mas mer mfe mgh mgo mni mua mzn
  naq nds nmg nnh nqo nso nus nyn pcm pms prg raj rof rwk sah saq sat sbp scn seh ses shi shn smn syr szl teo tok twq tyv tzm vai vec vmw
  vun wae xnr xog yav yrl yue zgh sr-Latn uz-Cyrl zh-Hant`.split(/\s+/);

let known: string[] | undefined;

/** Every language that `Intl` has names in. */
export function everyLanguage(): string[] {
  const twoLetters = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  return (known ??= Intl.DisplayNames.supportedLocalesOf([...twoLetters, ...LONGER_TAGS]));
}

let scales: Map<string, number[]> | undefined;

function scaleWords(): Map<string, number[]> {
  const words = new Map<string, number[]>();
  for (const language of everyLanguage().filter((tag) => tag.length === 2)) {
    for (const compactDisplay of ['long', 'short'] as const) {
      const format = new Intl.NumberFormat(language, { notation: 'compact', compactDisplay, numberingSystem: 'latn' });
      // Many languages have one form of the word after 1, another after 2 and a third after 5.
      for (const number of [1e3, 1e6, 1e9].flatMap((power) => [power, 2 * power, 5 * power])) {
        const parts = format.formatToParts(number);
        const [word, digits] = ['compact', 'integer'].map((type) => parts.find((part) => part.type === type)?.value);
        const key = fold(word ?? '').replace(/[^\p{L}]/gu, '');
        if (digits && key.length > 2)
          words.set(key, [...new Set([...(words.get(key) ?? []), number / Number(digits)])]);
      }
    }
  }
  return words;
}

/** The factors that a folded word stands for in any language: "tuhat" is 1000, and "bilion" may be more than one. */
export const scalesNamed = (word: string): number[] => (scales ??= scaleWords()).get(word) ?? [];
