import { useCallback, useMemo, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router';
import type { ViewDeclaration } from '../../../presentation/panels/declaration.ts';
import { caveatsOf, selectionAsked, type Address, type Params } from '../../../presentation/panels/index.ts';
import { useAnswer, useCall } from '../../client/api/index.ts';
import { useFields } from '../../client/fields.ts';
import { fieldsNamedIn, paramsIn, useFilter, withValues } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { FailedState, LoadingState } from '../../ui/states.tsx';
import { useFilterCaption, useGoods } from '../filter-bar/index.ts';
import { FieldAbsent, FieldFaulty, NoMatch, NothingHeld } from './empty-states.tsx';
import { Notes } from './Notes.tsx';
import { useUnits } from './units.tsx';
import { withDatesOf } from '../../../presentation/filter/edit.ts';

export function useAddress(): Address {
  const { t } = useTranslation();
  const locale = useLocale();
  const { search } = useLocation();
  return useMemo(() => ({ t, locale, params: paramsIn(search) }), [t, locale, search]);
}

/** Finds out what the address selects. `state` is the reason why there is nothing to draw, if there is one. */
export function useView({ narrow, needs, awaitsFields, expectedNotes }: ViewDeclaration) {
  const address = useAddress();
  const shared = useFilter();
  const listing = useFields();
  const { fields } = listing;
  const { search } = useLocation();
  const named = fieldsNamedIn(search);
  const [held, setHeld] = useState<Params>({});
  const hold = useCallback((params: Params) => setHeld((before) => ({ ...before, ...params })), []);
  const narrowing = useAnswer(narrow ? JSON.stringify([shared, address.params]) : null, async (read) =>
    narrow?.(shared, address.params, read),
  );
  const only = narrowing.answer;
  const { field, key } = only ?? {};
  const selected = useMemo(() => (field && key ? withValues(shared, field, [key]) : shared), [shared, field, key]);
  const holdsNothing = useCall('holdings', {}, { quiet: true }).data?.records === 0;
  const isNarrowed = !narrow || only !== undefined;
  const selecting = useCall('selection', isNarrowed ? selectionAsked(selected, address.params) : null, { quiet: true });
  const { data: selection, isStale } = selecting;
  const { failure, refetch } = narrowing.failure ? narrowing : selecting;
  const { priceBasis, currency, control: unitsMenu } = useUnits(selection, fields);
  const inCurrency = useMemo(
    () => (currency ? withValues(selected, 'currency', [currency]) : selected),
    [selected, currency],
  );
  const { from, to } = selection?.dates ?? {};
  const filter = useMemo(() => withDatesOf(inCurrency, { dates: { from, to } }), [inCurrency, from, to]);
  const caption = useFilterCaption(withDatesOf(selected, selection));
  const goods = useGoods(selected);
  const noted = failure ? undefined : selection?.notes;
  const caveats = useMemo(
    () => caveatsOf({ notes: noted ?? [], expected: expectedNotes, currency, search }, address.locale),
    [noted, expectedNotes, currency, search, address.locale],
  );
  const scope = useMemo(() => {
    const params = { ...address.params, ...held };
    return (
      selection && {
        ...address,
        params,
        hold,
        filter,
        priceBasis,
        currency,
        selection,
        fields,
        caption,
        caveats,
        goods,
        only,
      }
    );
  }, [address, held, hold, filter, priceBasis, currency, selection, fields, caption, caveats, goods, only]);

  const whyEmpty = (): ReactNode => {
    if (holdsNothing) return <NothingHeld />;
    if (!listing.isKnown && (awaitsFields || named.length > 0))
      return listing.failure ? <FailedState failure={listing.failure} onRetry={listing.refetch} /> : <LoadingState />;
    for (const [field, use] of named) {
      const fault = fields.faultOf(field, use);
      if (fault)
        return listing.isFetching ? <LoadingState /> : <FieldFaulty field={field} fault={fault} fields={fields} />;
    }
    if (failure) return <FailedState failure={failure} onRetry={refetch} />;
    if (!scope) return <LoadingState />;
    const { total, stated } = scope.selection;
    if (total.records === 0) return isStale ? <LoadingState /> : <NoMatch />;
    const needed = needs?.(scope) ?? [];
    if (needed.length > 0 && needed.every((one) => !stated[one]))
      return isStale ? <LoadingState /> : <FieldAbsent fields={needed} />;
    return undefined;
  };
  const notes = <Notes texts={caveats} notes={noted} currency={currency} />;
  return {
    scope,
    state: whyEmpty(),
    notes,
    holdsNothing,
    isNarrowed,
    /** With its period still relative. */
    filter: inCurrency,
    units: { priceBasis, currency },
    unitsMenu,
  };
}
