import type { HttpConfig } from '../config.ts';
import type { AnyFeature } from '../http/index.ts';
import type { Providers } from '../providers/index.ts';
import type { Workspace } from '../workspace.ts';
import { attachmentsFeature } from './attachments/index.ts';
import { authFeature } from './auth/index.ts';
import { importsFeature } from './imports/index.ts';
import { jobsFeature } from './jobs/index.ts';
import { ratesFeature } from './rates/index.ts';
import { enterprisesFeature } from './enterprises/index.ts';
import { couponsFeature } from './coupons/index.ts';
import { ordersFeature } from './orders/index.ts';
import { paymentsFeature } from './payments/index.ts';
import { productsFeature } from './products/index.ts';
import { purchasesFeature } from './purchases/index.ts';
import { salesFeature } from './sales/index.ts';
import { menusFeature } from './menus/index.ts';
import { messagesFeature, reportOutage } from './messages/index.ts';
import { newsFeature } from './news/index.ts';
import { officeFeature } from './office/index.ts';
import { serviceFeature } from './service/index.ts';
import { outboxFeature } from './outbox/index.ts';
import { packsFeature } from './packs/index.ts';
import { pagesFeature } from './pages/index.ts';
import { profileFeature } from './profile/index.ts';
import { sandboxFeature } from './sandbox/index.ts';
import { ssoFeature } from './sso/index.ts';
import { statisticsFeature } from './statistics/index.ts';
import { exportsFeature } from './exports/index.ts';
import { leadsFeature } from './leads/index.ts';
import { favouritesFeature } from './favourites/index.ts';
import { assistanceFeature } from './assistance/index.ts';
import { boardsFeature } from './boards/index.ts';
import { namesFeature } from './names/index.ts';
import { goodsFeature } from './goods/index.ts';
import { indicatorsFeature } from './indicators/index.ts';
import { sourcingFeature } from './sourcing/index.ts';
import { reportFeature } from './report/index.ts';
import { webinarsFeature } from './webinars/index.ts';
import { forecastsFeature } from './forecasts/index.ts';
import { systemFeature } from './system/index.ts';

export const FEATURES: ((workspace: Workspace, config: HttpConfig, providers: Providers) => AnyFeature)[] = [
  authFeature,
  ssoFeature,
  profileFeature,
  (workspace, _config, providers) =>
    outboxFeature(workspace, providers, (error) => reportOutage(workspace, 'email', error)),
  attachmentsFeature,
  sandboxFeature,
  officeFeature,
  menusFeature,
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
  statisticsFeature,
  exportsFeature,
  importsFeature,
  ratesFeature,
  forecastsFeature,
  webinarsFeature,
  reportFeature,
  sourcingFeature,
  indicatorsFeature,
  goodsFeature,
  namesFeature,
  boardsFeature,
  assistanceFeature,
  favouritesFeature,
  leadsFeature,
];
