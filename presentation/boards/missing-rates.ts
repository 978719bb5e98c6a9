import { monthSpan, type MonthSpan } from '../../contract/trade/periods.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { presentFilter } from '../filter/named-fields.ts';
import type { Read, ViewScope } from '../panels/index.ts';
import { VIEWS } from '../views/all.ts';
import { FieldList } from '../words/field-list.ts';
import { splitAddress, viewAt, type TileAddress } from './addresses.ts';
import { openView, searchOf } from './opening.ts';

export interface Declared extends MonthSpan {
  currency: string;
}

export type MissingRate = Record<'currency' | 'month', string>;

/** A view needs no rate for a currency that it shows by choice, or because nothing was ever converted from it. */
async function needsRates({ currency, params }: ViewScope, read: Read): Promise<boolean> {
  if (!currency) return true;
  if (params.in === currency) return false;
  return (await read('query', { filter: { include: { currency: [currency] } } })).total.valueUsd !== null;
}

/** The first rate, among those of `declared`, for want of which a tile would leave records out or change its currency. */
export async function missingRate(
  { tiles, filter }: { tiles: TileAddress[]; filter: Filter },
  declared: Declared[],
  read: Read,
): Promise<MissingRate | undefined> {
  const fields = new FieldList(await read('fields', {}));
  const reading = { locale: 'en', fields, read, readNames: read } as const;
  for (const tile of tiles) {
    const view = viewAt(splitAddress(tile.path).path);
    const { scope } = view
      ? await openView(VIEWS[view], searchOf(tile, presentFilter(filter, fields), fields), reading)
      : {};
    if (!scope || Object.keys(scope.selection.total.unconverted).length === 0) continue;
    if (!(await needsRates(scope, read))) continue;
    const { rows } = await read('query', {
      filter: scope.filter,
      by: ['month'],
      sort: { by: 'key', direction: 'asc' },
    });
    for (const {
      keys: [month],
      figures,
    } of rows) {
      if (!month) continue;
      const own = monthSpan(month);
      const lacking = declared.find(
        ({ currency, from, to }) => currency in figures.unconverted && from <= own.to && own.from <= to,
      );
      if (lacking) return { currency: lacking.currency, month };
    }
  }
  return undefined;
}
