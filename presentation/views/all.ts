import type { ViewName } from '../filter/views.ts';
import type { ViewDeclaration } from '../panels/index.ts';
import { balanceView } from './balance.ts';
import { byFieldView } from './by-field.ts';
import { companyView } from './company.ts';
import { findCompaniesView } from './find-companies.ts';
import { flowsView } from './flows.ts';
import { hsCodesView } from './hs-codes.ts';
import { keywordsView } from './keywords.ts';
import { marketFinderView } from './market-finder.ts';
import { marketView } from './market.ts';
import { pivotView } from './pivot.ts';
import { productsView } from './products.ts';
import { countryView, manufacturerView, originPlacesView, portsView, traderView, transportView } from './rankings.ts';
import { recordsView } from './records.ts';
import { reportView } from './report.ts';
import { trendView } from './trend.ts';

/** Every view, by the name under which `VIEW_PATHS` has its path. */
export const VIEWS: Record<ViewName, ViewDeclaration> = {
  products: productsView,
  records: recordsView,
  trend: trendView,
  market: marketView,
  country: countryView,
  trader: traderView,
  company: companyView,
  manufacturer: manufacturerView,
  ports: portsView,
  originPlaces: originPlacesView,
  transport: transportView,
  byField: byFieldView,
  pivot: pivotView,
  goods: hsCodesView,
  keywords: keywordsView,
  flows: flowsView,
  balance: balanceView,
  sourcing: findCompaniesView,
  markets: marketFinderView,
  report: reportView,
};
