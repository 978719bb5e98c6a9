import { AppError } from '../../contract/catalogue.ts';
import { RECORD_COLUMNS } from '../../contract/trade/record.ts';
import { withPresentNames } from '../filter/named-fields.ts';
import { parseSort, refsInSort } from '../filter/sort.ts';
import { parseFilter } from '../filter/url.ts';
import type { Read } from '../panels/index.ts';
import { VIEWS } from '../views/all.ts';
import { FieldList } from '../words/field-list.ts';
import { splitAddress, viewAt } from './addresses.ts';
import { openView } from './opening.ts';

/** What the export button of a saved view would now write. A filter that is partly lost would give too much, and fails. */
export async function recordsAt({ name, path: address }: { name: string; path: string }, read: Read) {
  const { path, search: saved } = splitAddress(address);
  const fields = new FieldList(await read('fields', {}));
  const search = withPresentNames(saved, fields);
  const view = parseFilter(search).ignored.length === 0 && viewAt(path);
  const { scope } = view ? await openView(VIEWS[view], search, { locale: 'en', fields, read, readNames: read }) : {};
  if (!scope) throw new AppError('routineViewFaulty', { name });
  const { filter, priceBasis, currency, params } = scope;
  return {
    filter,
    priceBasis,
    currency,
    sort: parseSort(params.order, [...RECORD_COLUMNS, ...refsInSort(params.order)]),
  };
}
