import { fillPlaceholders, type Locale, type MessageParams, type Translated } from '../core/messages.ts';
import * as en from './en/index.ts';
import * as zh from './zh/index.ts';

/** The files of each language, as i18next takes them. A key begins with the name of its file: `common.retry`. */
export const RESOURCES = { en, zh };

/** Chinese has one plural form, and so no key that ends in `_one`. */
type Shaped<Tree, Leaf> = Tree extends string
  ? Leaf
  : { readonly [Key in Exclude<keyof Tree, `${string}_one`>]: Shaped<Tree[Key], Leaf> };

function paired(english: unknown, chinese: unknown): unknown {
  if (typeof chinese === 'string') return { en: english, zh: chinese };
  const tree = english as Record<string, unknown>;
  return Object.fromEntries(Object.entries(chinese as object).map(([key, part]) => [key, paired(tree[key], part)]));
}

/** Every text in both languages, under the key that the renderer's `t` knows it by: `TEXTS.common.retry.zh`. */
export const TEXTS = paired(en, zh satisfies Shaped<typeof en, string>) as Shaped<typeof en, Translated>;

/** Fills the placeholders in both languages. A parameter may have both itself. Nothing in it is filled again. */
export function fill(text: Translated, params: Record<string, string | number | Translated>): Translated {
  const filledIn = (locale: Locale): string => {
    const own = Object.entries(params).map(
      ([name, value]) => [name, typeof value === 'object' ? value[locale] : value] as const,
    );
    return fillPlaceholders(text[locale], Object.fromEntries(own));
  };
  return { en: filledIn('en'), zh: filledIn('zh') };
}

/** Says the texts of one group in one language. `shared` fills the placeholders of them all. */
export function wordingOf<Key extends string>(group: Record<Key, Translated>, locale: Locale, shared?: MessageParams) {
  return (key: Key, params?: MessageParams): string => fillPlaceholders(group[key][locale], { ...shared, ...params });
}
