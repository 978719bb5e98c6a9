import { isOneOf, PERIOD_FIELDS } from '../../../contract/trade/fields.ts';
import { keyLabel } from '../../../contract/trade/labels.ts';
import { OTHER_KEYS, type PivotKey, type PivotLayout, type PivotPath } from '../../../contract/trade/pivot.ts';
import type { Figures } from '../../../contract/trade/query.ts';
import { soleQuantity } from '../../../contract/trade/figures.ts';
import { isFieldRef, type Grouping } from '../../../contract/trade/field-refs.ts';
import { inTextOrder } from '../totals/text-order.ts';

const [asText, asNumbers] = [new Intl.Collator('en'), new Intl.Collator('en', { numeric: true })];

const lateness = (key: PivotKey): number => (key === OTHER_KEYS ? 2 : key === null ? 1 : 0);

function bySize(a: Figures, b: Figures): number {
  return (
    (b.valueUsd ?? 0) - (a.valueUsd ?? 0) ||
    (b.weightKg ?? 0) - (a.weightKg ?? 0) ||
    (soleQuantity(b)?.quantity ?? 0) - (soleQuantity(a)?.quantity ?? 0) ||
    b.records - a.records
  );
}

/** The paths of one axis in order: each group's parts and then its subtotal, and the total last. */
export function arrangeAxis(
  fields: Grouping[],
  leaves: PivotPath[],
  { order, subtotals }: PivotLayout,
  figuresAt: (path: PivotPath) => Figures,
): PivotPath[] {
  const arrange = (above: PivotPath, below: PivotPath[]): PivotPath[] => {
    const field = fields[above.length];
    if (!field) return [above];
    const isTime = isOneOf(PERIOD_FIELDS, field);
    const groups = [...Map.groupBy(below, (path) => path[above.length] ?? null)].map(([key, paths]) => ({
      key,
      paths,
      name: typeof key === 'string' ? keyLabel(field, key, 'en') : '',
      figures: figuresAt([...above, key]),
    }));
    groups.sort(
      (a, b) =>
        lateness(a.key) - lateness(b.key) ||
        (order === 'amount' && !isTime ? bySize(a.figures, b.figures) : 0) ||
        (isFieldRef(field) ? asNumbers : asText).compare(a.name, b.name) ||
        // A collator takes some different names for equal, such as those with a soft hyphen.
        inTextOrder(a.name, b.name),
    );
    const parts = groups.flatMap(({ key, paths }) => arrange([...above, key], paths));
    return subtotals || above.length === 0 ? [...parts, above] : parts;
  };
  return arrange([], leaves);
}
