import { useMemo } from 'react';
import {
  parseQuestion,
  type Finding,
  type IndicatorName,
  type Question,
  type QuestionInput,
} from '../../../contract/analysis/indicators/index.ts';
import { present, type Presented } from '../../../contract/analysis/indicators/present.ts';
import { useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { useScope, type Asked } from '../panels/context.ts';

export interface Found<Name extends IndicatorName> extends Presented {
  /** The question that `finding` answers, which names its units even while the next one loads. */
  question: Question<Name>;
  finding: Finding<Name>;
}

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
  const answer = useMemo(() => {
    if (!data) return undefined;
    const [question, finding] = [parseQuestion(name, dataInput), data as Finding<Name>];
    return { question, finding, ...present(name, question, finding, locale) };
  }, [name, data, dataInput, locale]);
  return { name, answer, busy: isStale, failure, refetch };
}

/** Asks within the view's scope. */
export function useIndicator<Name extends IndicatorName>(
  name: Name,
  more: QuestionInput<Name> | null,
): Indicator<Name> {
  const { filter, priceBasis, currency } = useScope();
  return useFinding(name, more && { filter, priceBasis, currency, ...more });
}
