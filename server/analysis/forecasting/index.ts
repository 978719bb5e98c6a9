import type { forecastingCalls } from '../../../contract/analysis/forecasting/index.ts';
import { forecastWithBackTest, monthlyPrices } from '../../../engine/forecast/index.ts';
import type { Feature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { readerForFigures } from '../views/index.ts';

export const forecastingFeature = (workspace: Workspace): Feature<typeof forecastingCalls> => ({
  handlers: {
    forecastTrend: async ({ horizon, ...scope }, context) =>
      forecastWithBackTest(
        await monthlyPrices(await readerForFigures(workspace, context, scope.filter), scope),
        horizon,
      ),
  },
});
