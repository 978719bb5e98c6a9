import { INDICATOR_NAMES, type indicatorCalls, type Question } from '../../../contract/indicators/index.ts';
import type { CallContext, Feature } from '../../http/index.ts';
import { runIndicator } from '../../trade/indicators/index.ts';
import type { Workspace } from '../../workspace.ts';
import { readerFor } from '../statistics/index.ts';

type IndicatorsFeature = Feature<typeof indicatorCalls>;

export function indicatorsFeature(workspace: Workspace): IndicatorsFeature {
  const handlers = INDICATOR_NAMES.map((name) => [
    `${name}Indicator`,
    async (question: Question, context: CallContext) =>
      runIndicator(await readerFor(workspace, context), name, question),
  ]);
  return { handlers: Object.fromEntries(handlers) as IndicatorsFeature['handlers'] };
}
