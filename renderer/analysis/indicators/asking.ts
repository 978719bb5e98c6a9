import { useMemo } from 'react';
import {
  parseQuestion,
  type Finding,
  type IndicatorName,
  type Question,
  type QuestionInput,
} from '../../../contract/analysis/indicators/index.ts';
import { present, type Presented } from '../../../contract/analysis/indicators/present.ts';
import type { Locale } from '../../../contract/core/messages.ts';
import { useCall, type Asked } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { useScope, type Asking } from '../panels/index.ts';

export interface Found<Name extends IndicatorName> extends Presented {
  /** The question that `finding` answers, which names its units even while the next one loads. */
  question: Question<Name>;
  finding: Finding<Name>;
}

export interface Indicator<Name extends IndicatorName = IndicatorName> extends Asked<Found<Name>> {
  name: Name;
}

function foundOf<Name extends IndicatorName>(name: Name, input: unknown, output: unknown, locale: Locale): Found<Name> {
  const [question, finding] = [parseQuestion(name, input), output as Finding<Name>];
  return { question, finding, ...present(name, question, finding, locale) };
}

/** Asks within the view's scope. */
export async function askIndicator<Name extends IndicatorName>(
  { filter, priceBasis, currency, locale, read }: Asking,
  name: Name,
  own: QuestionInput<Name>,
): Promise<Found<Name>> {
  const call: `${IndicatorName}Indicator` = `${name}Indicator`;
  const input = { filter, priceBasis, currency, ...own };
  return foundOf(name, input, await read(call, input), locale);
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
