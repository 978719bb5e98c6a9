import {
  parseQuestion,
  type Finding,
  type IndicatorName,
  type Question,
  type QuestionInput,
} from '../../contract/analysis/indicators/index.ts';
import { present, type Presented } from '../../contract/analysis/indicators/present.ts';
import type { Locale } from '../../contract/core/messages.ts';
import type { Asking } from '../panels/index.ts';
import { translateMessage } from '../words/i18n.ts';

export interface Found<Name extends IndicatorName> extends Presented {
  /** The question that `finding` answers, which names its units even while the next one loads. */
  question: Question<Name>;
  finding: Finding<Name>;
}

export function foundOf<Name extends IndicatorName>(
  name: Name,
  input: unknown,
  output: unknown,
  locale: Locale,
): Found<Name> {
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

export const notesOf = ({ notes }: Finding, locale: Locale): string[] =>
  notes.map((note) => translateMessage(note, locale));
