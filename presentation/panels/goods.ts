import type { Locale } from '../../contract/core/messages.ts';
import { codeName } from '../../contract/trade/code-names.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { SUBHEADING_DIGITS } from '../../contract/trade/revisions.ts';
import type { Goods } from '../filter/chips.ts';
import type { Read } from './scope.ts';

const CODE_FIELDS = ['hsExact', 'hs6', 'hs4', 'hs'] as const;
/** A chapter holds too many goods to be named after one. */
const HEADING_DIGITS = 4;

/** Names the filter's HS codes, where they make a product of the user's own or there is just one. */
export async function askGoods({ include }: Filter, read: Read, locale: Locale): Promise<Goods | undefined> {
  const codes = include?.hs?.toSorted().join();
  const own = codes ? (await read('ownProducts', {})).find((one) => one.codes.join() === codes) : undefined;
  if (own) return { field: 'hs', name: own.name };
  const field = CODE_FIELDS.find((candidate) => include?.[candidate]?.length === 1);
  const code = (field && include?.[field]?.[0]) ?? '';
  if (!field || code.length < HEADING_DIGITS) return undefined;
  // Grouped by its code, a subheading gets its official name where the records give none.
  const by = code.length >= SUBHEADING_DIGITS ? ['hs6' as const] : [];
  const { rows } = await read('query', {
    filter: { include: { [field]: [code], dataset: include?.dataset } },
    by,
    measures: ['label'],
  });
  const name = rows[0]?.label && codeName(code, rows[0].label, locale);
  return name ? { field, code, name } : undefined;
}
