import { INDICATOR_NAMES, type indicatorCalls, type Question } from '../../../contract/indicators/index.ts';
import type { CallContext, Feature } from '../../http/index.ts';
import { runIndicator } from '../../trade/indicators/index.ts';
import type { Workspace } from '../../workspace.ts';
import { readerFor, TrialAllowance } from '../statistics/index.ts';

type IndicatorsFeature = Feature<typeof indicatorCalls>;

export function indicatorsFeature(workspace: Workspace): IndicatorsFeature {
  const handlers = INDICATOR_NAMES.map((name) => [
    `${name}Indicator`,
    async (question: Question, context: CallContext) => {
      const reader = await readerFor(workspace, context);
      // Active content is read from descriptions, so its rows by them are the figure itself.
      if ('by' in question && question.by && !(name === 'activeContent' && question.by === 'description'))
        await new TrialAllowance(workspace, context, reader).permitGroups([question.by], question.filter);
      return runIndicator(reader, name, question);
    },
  ]);
  return { handlers: Object.fromEntries(handlers) as IndicatorsFeature['handlers'] };
}
