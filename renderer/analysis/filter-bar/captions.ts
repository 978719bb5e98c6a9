import type { Filter } from '../../../contract/trade/query.ts';
import { codeName } from '../../../contract/trade/code-names.ts';
import { SUBHEADING_DIGITS } from '../../../contract/trade/revisions.ts';
import { useCall } from '../../client/api/index.ts';
import { useFields } from '../../client/fields.ts';
import { presentFilter } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { shortened } from '../../../presentation/chart/text.ts';
import { describeFilter, type Goods } from '../../../presentation/filter/chips.ts';

const CODE_FIELDS = ['hsExact', 'hs6', 'hs4', 'hs'] as const;
/** A chapter holds too many goods to be named after one. */
const HEADING_DIGITS = 4;

/** Names the filter's HS codes, where they make a product of the user's own or there is just one. */
export function useGoods({ include }: Filter): Goods | undefined {
  const locale = useLocale();
  const field = CODE_FIELDS.find((candidate) => include?.[candidate]?.length === 1);
  const code = (field && include?.[field]?.[0]) ?? '';
  const filter =
    field && code.length >= HEADING_DIGITS ? { include: { [field]: [code], dataset: include?.dataset } } : null;
  // Grouped by its code, a subheading gets its official name where the records give none.
  const by = code.length >= SUBHEADING_DIGITS ? (['hs6'] as const) : [];
  const { data, isStale } = useCall('query', filter && { filter, by: [...by], measures: ['label'] }, { quiet: true });
  const codes = include?.hs?.toSorted().join();
  const own = useCall('ownProducts', codes ? {} : null, { quiet: true }).data?.find(
    (one) => one.codes.join() === codes,
  );
  if (own) return { field: 'hs', name: own.name };
  const name = data?.rows[0]?.label && codeName(code, data.rows[0].label, locale);
  return field && name && !isStale ? { field, code, name: shortened(name, 40) } : undefined;
}

export function useFilterCaption(filter: Filter): string {
  return describeFilter(presentFilter(filter, useFields().fields), useLocale(), useGoods(filter));
}
