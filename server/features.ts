import { authFeature } from './accounts/auth/index.ts';
import { enterprisesFeature } from './accounts/enterprises/index.ts';
import { favouritesFeature } from './accounts/favourites/index.ts';
import { profileFeature } from './accounts/profile/index.ts';
import { ssoFeature } from './accounts/sso/index.ts';
import { usersFeature } from './accounts/users/index.ts';
import { alertsFeature } from './analysis/alerts/index.ts';
import { boardsFeature } from './analysis/boards/index.ts';
import { companiesFeature } from './analysis/companies/index.ts';
import { documentsFeature } from './analysis/documents/index.ts';
import { exportsFeature } from './analysis/exports/index.ts';
import { forecastingFeature } from './analysis/forecasting/index.ts';
import { goodsFeature } from './analysis/goods/index.ts';
import { indicatorsFeature } from './analysis/indicators/index.ts';
import { marketsFeature } from './analysis/markets/index.ts';
import { pivotFeature } from './analysis/pivot/index.ts';
import { reportFeature } from './analysis/report/index.ts';
import { routinesFeature } from './analysis/routines/index.ts';
import { sourcingFeature } from './analysis/sourcing/index.ts';
import { statementsFeature } from './analysis/statements/index.ts';
import { viewsFeature } from './analysis/views/index.ts';
import type { HttpConfig } from './config.ts';
import { forecastsFeature } from './content/forecasts/index.ts';
import { leadsFeature } from './content/leads/index.ts';
import { newsFeature } from './content/news/index.ts';
import { packsFeature } from './content/packs/index.ts';
import { pagesFeature } from './content/pages/index.ts';
import { serviceFeature } from './content/service/index.ts';
import { webinarsFeature } from './content/webinars/index.ts';
import { codesFeature } from './data/codes/index.ts';
import { countriesFeature } from './data/countries/index.ts';
import { fieldsFeature } from './data/fields/index.ts';
import { foldersFeature } from './data/folders/index.ts';
import { importsFeature } from './data/imports/index.ts';
import { namesFeature } from './data/names/index.ts';
import { ratesFeature } from './data/rates/index.ts';
import { sourcesFeature } from './data/sources/index.ts';
import type { AnyFeature } from './http/index.ts';
import { assistanceFeature } from './platform/assistance/index.ts';
import { attachmentsFeature } from './platform/attachments/index.ts';
import { auditHandlers } from './platform/audit/index.ts';
import { jobsFeature } from './platform/jobs/index.ts';
import { menusFeature } from './platform/menus/index.ts';
import { messagesFeature, reportOutage } from './platform/messages/index.ts';
import { outboxFeature } from './platform/outbox/index.ts';
import { systemFeature } from './platform/system/index.ts';
import type { Providers } from './providers/index.ts';
import { sampleFeature } from './sample/tools.ts';
import { couponsFeature } from './shop/coupons/index.ts';
import { ordersFeature } from './shop/orders/index.ts';
import { paymentsFeature } from './shop/payments/index.ts';
import { productsFeature } from './shop/products/index.ts';
import { purchasesFeature } from './shop/purchases/index.ts';
import { salesFeature } from './shop/sales/index.ts';
import type { Workspace } from './workspace.ts';

export const FEATURES: ((workspace: Workspace, config: HttpConfig, providers: Providers) => AnyFeature)[] = [
  authFeature,
  ssoFeature,
  profileFeature,
  (workspace, _config, providers) =>
    outboxFeature(workspace, providers, (error) => reportOutage(workspace, 'email', error)),
  attachmentsFeature,
  sampleFeature,
  usersFeature,
  menusFeature,
  (workspace) => ({ handlers: auditHandlers(workspace) }),
  enterprisesFeature,
  messagesFeature,
  serviceFeature,
  newsFeature,
  packsFeature,
  pagesFeature,
  productsFeature,
  purchasesFeature,
  couponsFeature,
  ordersFeature,
  paymentsFeature,
  salesFeature,
  systemFeature,
  jobsFeature,
  viewsFeature,
  exportsFeature,
  importsFeature,
  ratesFeature,
  sourcesFeature,
  fieldsFeature,
  codesFeature,
  forecastsFeature,
  webinarsFeature,
  reportFeature,
  sourcingFeature,
  marketsFeature,
  countriesFeature,
  indicatorsFeature,
  goodsFeature,
  namesFeature,
  boardsFeature,
  documentsFeature,
  companiesFeature,
  statementsFeature,
  alertsFeature,
  foldersFeature,
  routinesFeature,
  pivotFeature,
  forecastingFeature,
  assistanceFeature,
  favouritesFeature,
  leadsFeature,
];
