import type { Locale } from '../../contract/core/messages.ts';
import { fieldLabel } from '../../contract/trade/labels.ts';
import type { Filter } from '../../contract/trade/query.ts';
import { describeFilter } from '../filter/chips.ts';
import { withDatesOf, withValues } from '../filter/edit.ts';
import { fieldsNamedIn, withPresentNames } from '../filter/named-fields.ts';
import { paramsIn, parseFilter, withFilter, withParams } from '../filter/url.ts';
import {
  askGoods,
  caveatsOf,
  inSentence,
  selectionAsked,
  unitsFor,
  type Read,
  type ViewDeclaration,
  type ViewScope,
} from '../panels/index.ts';
import type { FieldList } from '../words/field-list.ts';
import { I18N, translateMessage } from '../words/i18n.ts';
import { splitAddress, tileSearch, type TileAddress } from './addresses.ts';

/** How a board's tiles ask, with no window. */
export interface Reading {
  locale: Locale;
  fields: FieldList;
  read: Read;
  /** For the names in a title, which show no figure and so cost no download. */
  readNames: Read;
}

/** A tile's query string under its board's filter. */
export const searchOf = ({ path, options }: TileAddress, shared: Filter, fields: FieldList): string =>
  tileSearch(withPresentNames(withParams(splitAddress(path).search, options), fields), withFilter('', shared));

/** A view's scope at an address, as `useView` finds it on a screen, and why it has nothing to draw if so. */
export async function openView(view: ViewDeclaration, search: string, { locale, fields, read, readNames }: Reading) {
  const { t } = I18N[locale];
  for (const [field, use] of fieldsNamedIn(search)) {
    const fault = fields.faultOf(field, use);
    if (fault)
      return {
        vacancy: `${t('views.faulty.title', { name: fieldLabel(field, locale) })}\n${translateMessage(fault, locale)}`,
      };
  }
  const params = paramsIn(search);
  const shared = parseFilter(search).filter;
  const only = await view.narrow?.(shared, params, read);
  const selected = only?.key ? withValues(shared, only.field, [only.key]) : shared;
  const [selection, goods] = await Promise.all([
    read('selection', selectionAsked(selected, params)),
    askGoods(selected, readNames, locale),
  ]);
  const { priceBasis, currency } = unitsFor(selection, params);
  const dated = withDatesOf(selected, selection);
  const filter = currency ? withValues(dated, 'currency', [currency]) : dated;
  const caption = describeFilter(dated, locale, goods);
  const caveats = caveatsOf({ notes: selection.notes, expected: view.expectedNotes, currency, search }, locale);
  const scope: ViewScope = {
    t,
    locale,
    params,
    filter,
    priceBasis,
    currency,
    selection,
    fields,
    caption,
    caveats,
    goods,
    only,
  };
  if (selection.total.records === 0) return { scope, vacancy: t('views.noMatch.title') };
  const needed = view.needs?.(scope) ?? [];
  if (needed.length === 0 || needed.some((field) => selection.stated[field])) return { scope };
  const names = new Intl.ListFormat(locale, { type: 'disjunction' }).format(
    needed.map((field) => inSentence(fieldLabel(field, locale))),
  );
  return { scope, vacancy: t('views.absent.title', { fields: names }) };
}
