import type { AnyFeature } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { forecastOffice } from './office.ts';
import { forecastStorefront } from './storefront.ts';

export { pricesOfMarket, publishIssue } from './issues.ts';
export { offerOfForecast } from './offer.ts';

export const forecastsFeature = (workspace: Workspace): AnyFeature => ({
  handlers: { ...forecastStorefront(workspace), ...forecastOffice(workspace) },
});
