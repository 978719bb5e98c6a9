import { INDICATOR_NAMES, type indicatorCalls, type Question } from '../../../contract/analysis/indicators/index.ts';
import type { CallContext, Feature } from '../../http/index.ts';
import { runIndicator } from '../../../engine/indicators/index.ts';
import type { Workspace } from '../../workspace.ts';
import { readerForFigures } from '../views/index.ts';

type IndicatorsFeature = Feature<typeof indicatorCalls>;

export function indicatorsFeature(workspace: Workspace): IndicatorsFeature {
  const handlers = INDICATOR_NAMES.map((name) => [
    `${name}Indicator`,
    async (question: Question, context: CallContext) => {
      // Active content is read from descriptions, so its rows by them are the figure itself.
      const by =
        'by' in question && question.by && !(name === 'activeContent' && question.by === 'description')
          ? [question.by]
          : [];
      const reader = await readerForFigures(workspace, context, question.filter, by);
      return runIndicator(reader, name, question);
    },
  ]);
  return { handlers: Object.fromEntries(handlers) as IndicatorsFeature['handlers'] };
}
