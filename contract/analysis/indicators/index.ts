import { defineCall, type Call } from '../../core/call.ts';
import { ANSWERS } from './answers.ts';
import { EXPLANATIONS } from './explanations.ts';
import { INDICATOR_NAMES, QUESTIONS, type IndicatorName } from './questions.ts';

export * from './answers.ts';
export * from './explanations.ts';
export * from './questions.ts';

type IndicatorCalls = {
  [Name in IndicatorName as `${Name}Indicator`]: Call<(typeof QUESTIONS)[Name], (typeof ANSWERS)[Name]>;
};

// Any signed-in user may ask. What the answer holds is bounded by the caller's entitlement.
export const indicatorCalls = Object.fromEntries(
  INDICATOR_NAMES.map((name) => [
    `${name}Indicator`,
    defineCall({
      method: 'POST',
      path: `/business/indicators/${name}`,
      summary: EXPLANATIONS[name].title.en,
      access: 'user',
      input: QUESTIONS[name],
      output: ANSWERS[name],
      reads: ['trade'],
    }),
  ]),
) as IndicatorCalls;
