import type { forecastCalls } from '../../../contract/forecasts/index.ts';
import type { AnyFeature, Handler } from '../../http/index.ts';
import { forecastWithBackTest, monthlyPrices } from '../../trade/forecast/index.ts';
import type { Workspace } from '../../workspace.ts';
import { readerFor } from '../statistics/index.ts';
import { forecastOffice } from './office.ts';
import { forecastStorefront } from './storefront.ts';

export { pricesOfMarket, publishIssue } from './issues.ts';

export function forecastsFeature(workspace: Workspace): AnyFeature {
  const forecastTrend: Handler<typeof forecastCalls.forecastTrend> = async ({ horizon, ...scope }, context) =>
    forecastWithBackTest(await monthlyPrices(await readerFor(workspace, context), scope), horizon);
  return { handlers: { forecastTrend, ...forecastStorefront(workspace), ...forecastOffice(workspace) } };
}
