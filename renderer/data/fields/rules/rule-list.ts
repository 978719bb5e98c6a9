import type { Rule } from '../../../../contract/data/fields/index.ts';

/** A rule in the editor. Its key stays with it when it is moved. */
export type ListedRule = Rule & { key: number };

let lastKey = 0;
export const listed = (rule: Rule): ListedRule => ({ ...rule, key: ++lastKey });

export const isBlank = ({ words, label, filter }: Rule): boolean => !words.trim() && !label.trim() && !filter;

export const rulesOf = (rules: ListedRule[]): Rule[] =>
  rules.filter((rule) => !isBlank(rule)).map(({ key, ...rule }) => rule);

export function moved<Item>(items: Item[], from: number, to: number): Item[] {
  return items.toSpliced(from, 1).toSpliced(to, 0, ...items.slice(from, from + 1));
}

/** A table has no ids, so a loaded rule takes that of the rule with its label which it replaces. */
export function withIdsOf(replaced: Rule[], loaded: Rule[]): Rule[] {
  const byLabel = Map.groupBy(
    replaced.filter(({ id }) => id !== undefined),
    ({ label }) => label,
  );
  return loaded.map((rule) => ({ ...rule, id: rule.filter && byLabel.get(rule.label)?.shift()?.id }));
}

const MOST_WORDS = 3;
const LONGEST_WORD = 20;

/** A rule that catches this description by its first words, leaving out codes and what stands in brackets. */
export function ruleFor(description: string): Rule {
  const wordsIn = (text: string): string[] =>
    text.split(/[^\p{L}\p{M}\p{N}-]+|(?<=\p{sc=Han})(?=\w)/u).filter((word) => /^[\p{L}\p{M}]{2,}$/u.test(word));
  const named = wordsIn(description.replace(/[(（].*/s, ''));
  const found = [named, wordsIn(description), description.split(/\s+/)].find((some) => some.length > 0) ?? [];
  // A Chinese word is a whole name already.
  const kept = found.slice(0, /\p{sc=Han}/u.test(found[0] ?? '') ? 1 : MOST_WORDS);
  const words = kept.map((word) => word.slice(0, LONGEST_WORD).toLowerCase()).join(' ');
  return { words, label: words.charAt(0).toUpperCase() + words.slice(1) };
}
