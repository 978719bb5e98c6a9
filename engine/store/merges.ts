import type { Merge, NameKind } from '../../contract/trade/merges.ts';
import { nameKey } from './names.ts';

/** What a merge says, without its history. */
export type NameLink = Pick<Merge, 'kind' | 'relation' | 'target' | 'names'>;

/** What records group by: the name key as text, or a country's own key. A placeholder has none. */
export function mergeKey(kind: NameKind, name: string): string | undefined {
  return kind === 'country' ? name : nameKey(name)?.toString();
}

function rootIn(links: Map<string, string>, key: string): string {
  let root = key;
  for (let next = links.get(root); next !== undefined; next = links.get(root)) root = next;
  return root;
}

/** Where the merges of one kind lead each key. They are applied in order, so any one of them can be taken away. */
export class MergedKeys {
  /** The spelling that the user chose for each target. */
  readonly names = new Map<string, string>();
  readonly #same = new Map<string, string>();
  readonly #parents = new Map<string, string>();

  constructor(kind: NameKind, merges: readonly NameLink[]) {
    // Spellings first, so that a parent owns a subsidiary under all its names, whichever was said first.
    for (const relation of ['same', 'parent']) {
      for (const merge of merges) if (merge.kind === kind && merge.relation === relation) this.#apply(merge);
    }
  }

  get isEmpty(): boolean {
    return this.names.size === 0;
  }

  /** The key that stands for all spellings of this one. */
  own(key: string): string {
    return rootIn(this.#same, key);
  }

  /** The same, or its topmost parent's. */
  top(key: string): string {
    return rootIn(this.#parents, this.own(key));
  }

  /** The nearest first. */
  parentsOf(key: string): string[] {
    const parent = this.#parents.get(this.own(key));
    return parent === undefined ? [] : [parent, ...this.parentsOf(parent)];
  }

  /** Whether `key` is `ancestor`, or stands anywhere below it. */
  isWithin(key: string, ancestor: string): boolean {
    return [this.own(key), ...this.parentsOf(key)].includes(this.own(ancestor));
  }

  /** Every key that counts under another. */
  moved(): { key: string; own: string; top: string }[] {
    return [...this.#same.keys(), ...this.#parents.keys()].map((key) => ({
      key,
      own: this.own(key),
      top: this.top(key),
    }));
  }

  #apply({ kind, relation, target, names }: NameLink): void {
    const targetKey = mergeKey(kind, target);
    if (targetKey === undefined) return;
    const keys = names.flatMap((name) => mergeKey(kind, name) ?? []);
    if (relation === 'parent') {
      if (!this.names.has(targetKey)) this.names.set(targetKey, target);
      for (const key of keys) if (!this.isWithin(targetKey, key)) this.#parents.set(this.own(key), this.own(targetKey));
      return;
    }
    // The latest choice names the group, even if it had been merged into another name before.
    const roots = [targetKey, ...keys].map((key) => this.own(key));
    this.#same.delete(targetKey);
    for (const root of roots) if (root !== targetKey) this.#same.set(root, targetKey);
    this.names.set(targetKey, target);
  }
}

export type MergedNames = Record<NameKind, MergedKeys>;

const resolved = new WeakMap<readonly NameLink[], MergedNames>();

export function mergedNames({ merges }: { merges: readonly NameLink[] }): MergedNames {
  const known = resolved.get(merges) ?? {
    company: new MergedKeys('company', merges),
    place: new MergedKeys('place', merges),
    country: new MergedKeys('country', merges),
  };
  resolved.set(merges, known);
  return known;
}
