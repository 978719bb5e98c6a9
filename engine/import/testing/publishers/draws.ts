import type { Random } from '../../../sample/random.ts';

export const between = (random: Random, least: number, most: number): number => least + random.below(most - least + 1);

export const shuffled = <T>(random: Random, items: readonly T[]): T[] =>
  items
    .map((item) => ({ item, place: random.next() }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);

const SYLLABLES = 'bor dek fal gri hov jen kur lom nev pra ruz sel tav vok wen zar'.split(' ');

/** A word that no list can hold. */
export function inventedWord(random: Random): string {
  const word = shuffled(random, SYLLABLES).slice(0, 3).join('');
  return word.charAt(0).toUpperCase() + word.slice(1);
}
