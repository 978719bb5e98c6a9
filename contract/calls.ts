import { authCalls } from './accounts/auth/index.ts';
import { enterpriseCalls } from './accounts/enterprises/index.ts';
import { favouriteCallsWith } from './accounts/favourites/index.ts';
import { profileCalls } from './accounts/profile/index.ts';
import { ssoCalls } from './accounts/sso/index.ts';
import { userCalls } from './accounts/users/index.ts';
import { alertCalls } from './analysis/alerts/index.ts';
import { boardCalls } from './analysis/boards/index.ts';
import { companyCalls } from './analysis/companies/index.ts';
import { documentCalls, exportCalls } from './analysis/exports/index.ts';
import { forecastingCalls } from './analysis/forecasting/index.ts';
import { goodsCalls } from './analysis/goods/index.ts';
import { indicatorCalls } from './analysis/indicators/index.ts';
import { marketCalls } from './analysis/markets/index.ts';
import { pivotCalls } from './analysis/pivot/index.ts';
import { reportCalls } from './analysis/report/index.ts';
import { routineCalls } from './analysis/routines/index.ts';
import { sourcingCalls } from './analysis/sourcing/index.ts';
import { statementCalls } from './analysis/statements/index.ts';
import { viewCalls } from './analysis/views/index.ts';
import { forecastCalls } from './content/forecasts/index.ts';
import { leadCalls } from './content/leads/index.ts';
import { newsCalls, newsCardSchema, newsroomCalls } from './content/news/index.ts';
import { packCalls } from './content/packs/index.ts';
import { pageCalls } from './content/pages/index.ts';
import { serviceCalls } from './content/service/index.ts';
import { webinarCalls } from './content/webinars/index.ts';
import { codeCalls } from './data/codes/index.ts';
import { countryCalls } from './data/countries/index.ts';
import { fieldCalls } from './data/fields/index.ts';
import { folderCalls } from './data/folders/index.ts';
import { importCalls } from './data/imports/index.ts';
import { nameCalls } from './data/names/index.ts';
import { rateCalls } from './data/rates/index.ts';
import { sourceCalls } from './data/sources/index.ts';
import { assistanceCalls } from './platform/assistance/index.ts';
import { jobCalls } from './platform/jobs/index.ts';
import { callsOf, pictureCalls } from './platform/kit/index.ts';
import { messageCalls } from './platform/messages/index.ts';
import { systemCalls } from './platform/system/index.ts';
import { RESOURCES } from './resources.ts';
import { sampleCalls } from './sample/index.ts';
import { couponCalls } from './shop/coupons/index.ts';
import { orderCalls } from './shop/orders/index.ts';
import { salesCalls } from './shop/orders/office.ts';
import { paymentCalls } from './shop/payments/index.ts';
import { productCalls } from './shop/products/index.ts';
import { purchaseCalls } from './shop/purchases/index.ts';

/** These have no types of their own: only the back office's kit makes them. */
const resourceCalls: object = Object.fromEntries(RESOURCES.flatMap((resource) => Object.entries(callsOf(resource))));

/** Every HTTP call. The server does not start unless it handles exactly these. */
export const calls = {
  ...authCalls,
  ...ssoCalls,
  ...profileCalls,
  ...sampleCalls,
  ...systemCalls,
  ...jobCalls,
  ...viewCalls,
  ...exportCalls,
  ...importCalls,
  ...rateCalls,
  ...sourceCalls,
  ...fieldCalls,
  ...codeCalls,
  ...userCalls,
  ...enterpriseCalls,
  ...messageCalls,
  ...serviceCalls,
  ...newsCalls,
  ...newsroomCalls,
  ...packCalls,
  ...pageCalls,
  ...pictureCalls,
  ...productCalls,
  ...orderCalls,
  ...couponCalls,
  ...paymentCalls,
  ...purchaseCalls,
  ...salesCalls,
  ...leadCalls,
  ...favouriteCallsWith(newsCardSchema.shape),
  ...assistanceCalls,
  ...boardCalls,
  ...documentCalls,
  ...nameCalls,
  ...goodsCalls,
  ...indicatorCalls,
  ...sourcingCalls,
  ...marketCalls,
  ...countryCalls,
  ...reportCalls,
  ...webinarCalls,
  ...forecastCalls,
  ...forecastingCalls,
  ...pivotCalls,
  ...alertCalls,
  ...folderCalls,
  ...routineCalls,
  ...statementCalls,
  ...companyCalls,
  ...resourceCalls,
};
export type Calls = typeof calls;
export type CallName = keyof Calls;
