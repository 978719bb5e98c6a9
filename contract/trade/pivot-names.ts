import type { Locale } from '../core/messages.ts';
import { TEXTS } from '../texts/index.ts';
import { namedKey } from './code-names.ts';
import type { Grouping } from './field-refs.ts';
import { OTHERS } from './labels.ts';
import { OTHER_KEYS, type Pivot, type PivotPath } from './pivot.ts';

const TOTAL = TEXTS.trade.total;
const SUBTOTAL = TEXTS.trade.subtotal;

/** Gives what people read for a path: a text for each field of its axis. */
export function pathNamer(
  { kept }: Pick<Pivot, 'kept'>,
  fields: Grouping[],
  locale: Locale,
): (path: PivotPath) => string[] {
  const labels = fields.map((field) => new Map(kept[field]?.map(({ key, label }) => [key, label])));
  return (path) =>
    fields.map((field, depth) => {
      const key = path[depth];
      if (key === undefined) return depth === path.length ? (depth === 0 ? TOTAL : SUBTOTAL)[locale] : '';
      if (key === OTHER_KEYS) return OTHERS[locale];
      return namedKey(field, key, labels[depth]?.get(key), locale);
    });
}
