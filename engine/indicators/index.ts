import {
  parseQuestion,
  type Finding,
  type IndicatorName,
  type Question,
  type QuestionInput,
} from '../../contract/analysis/indicators/index.ts';
import type { Reader } from '../query/index.ts';
import { activeContent } from './active-content.ts';
import { balance } from './balance.ts';
import { benchmark } from './benchmark.ts';
import { cagr } from './cagr.ts';
import { candidates } from './candidates.ts';
import { change } from './change.ts';
import { concentration } from './concentration.ts';
import { mirror } from './mirror.ts';
import { seasonality } from './seasonality.ts';
import { subjectOf, type Subject } from './subject.ts';
import { turnover } from './turnover.ts';

const METHODS: {
  [Name in IndicatorName]: (reader: Reader, question: Question<Name>, subject: Subject) => Promise<Finding<Name>>;
} = { benchmark, change, concentration, turnover, cagr, seasonality, activeContent, mirror, balance, candidates };

/** The one way to an indicator, for views, exports, the report and the command line. */
export async function runIndicator<Name extends IndicatorName>(
  reader: Reader,
  name: Name,
  input: QuestionInput<Name> | Question<Name>,
): Promise<Finding<Name>> {
  const question = parseQuestion(name, input);
  const subject = await subjectOf(reader, question);
  const finding = await METHODS[name](reader, question, subject);
  return { ...finding, notes: [...subject.notes, ...finding.notes] };
}
