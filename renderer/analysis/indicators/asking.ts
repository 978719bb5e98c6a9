import { useMemo } from 'react';
import type { IndicatorName, QuestionInput } from '../../../contract/analysis/indicators/index.ts';
import { foundOf, type Found } from '../../../presentation/indicators/asking.ts';
import { useCall, type Asked } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { useScope } from '../panels/index.ts';

export interface Indicator<Name extends IndicatorName = IndicatorName> extends Asked<Found<Name>> {
  name: Name;
}

/** Asks for an indicator over any records. `null` asks nothing. */
export function useFinding<Name extends IndicatorName>(name: Name, input: QuestionInput<Name> | null): Indicator<Name> {
  const locale = useLocale();
  const call: `${IndicatorName}Indicator` = `${name}Indicator`;
  const { data, dataInput, isStale, failure, refetch } = useCall(call, input, {
    quiet: true,
  });
  const answer = useMemo(() => data && foundOf(name, dataInput, data, locale), [name, data, dataInput, locale]);
  return { name, answer, busy: isStale, failure, refetch };
}

/** Asks within the view's scope, for a part that is no panel. */
export function useIndicator<Name extends IndicatorName>(
  name: Name,
  more: QuestionInput<Name> | null,
): Indicator<Name> {
  const { filter, priceBasis, currency } = useScope();
  return useFinding(name, more && { filter, priceBasis, currency, ...more });
}
