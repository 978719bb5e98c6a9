import type { forecastCalls } from '../../../contract/content/forecasts/index.ts';
import type { AnyFeature, Handler } from '../../http/index.ts';
import { forecastWithBackTest, monthlyPrices } from '../../../engine/forecast/index.ts';
import type { Workspace } from '../../workspace.ts';
import { readerForFigures } from '../../analysis/views/index.ts';
import { forecastOffice } from './office.ts';
import { forecastStorefront } from './storefront.ts';

export { pricesOfMarket, publishIssue } from './issues.ts';

export function forecastsFeature(workspace: Workspace): AnyFeature {
  const forecastTrend: Handler<typeof forecastCalls.forecastTrend> = async ({ horizon, ...scope }, context) =>
    forecastWithBackTest(await monthlyPrices(await readerForFigures(workspace, context, scope.filter), scope), horizon);
  return { handlers: { forecastTrend, ...forecastStorefront(workspace), ...forecastOffice(workspace) } };
}
