import { authCalls } from './auth/index.ts';
import { enterpriseCalls } from './enterprises/index.ts';
import { exportCalls } from './exports/index.ts';
import { importCalls } from './imports/index.ts';
import { jobCalls } from './jobs/index.ts';
import { couponCalls } from './coupons/index.ts';
import { orderCalls } from './orders/index.ts';
import { salesCalls } from './orders/office.ts';
import { paymentCalls } from './payments/index.ts';
import { productCalls } from './products/index.ts';
import { purchaseCalls } from './purchases/index.ts';
import { leadCalls } from './leads/index.ts';
import { favouriteCalls } from './favourites/index.ts';
import { assistanceCalls } from './assistance/index.ts';
import { boardCalls } from './boards/index.ts';
import { nameCalls } from './names/index.ts';
import { goodsCalls } from './goods/index.ts';
import { indicatorCalls } from './indicators/index.ts';
import { sourcingCalls } from './sourcing/index.ts';
import { reportCalls } from './report/index.ts';
import { webinarCalls } from './webinars/index.ts';
import { forecastCalls } from './forecasts/index.ts';
import { callsOf, pictureCalls } from './kit/index.ts';
import { messageCalls } from './messages/index.ts';
import { newsCalls, newsroomCalls } from './news/index.ts';
import { officeCalls } from './office/index.ts';
import { packCalls } from './packs/index.ts';
import { pageCalls } from './pages/index.ts';
import { rateCalls } from './rates/index.ts';
import { profileCalls } from './profile/index.ts';
import { RESOURCES } from './resources.ts';
import { sampleCalls } from './sample/index.ts';
import { serviceCalls } from './service/index.ts';
import { ssoCalls } from './sso/index.ts';
import { statisticsCalls } from './statistics/index.ts';
import { systemCalls } from './system/index.ts';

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
  ...statisticsCalls,
  ...exportCalls,
  ...importCalls,
  ...rateCalls,
  ...officeCalls,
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
  ...favouriteCalls,
  ...assistanceCalls,
  ...boardCalls,
  ...nameCalls,
  ...goodsCalls,
  ...indicatorCalls,
  ...sourcingCalls,
  ...reportCalls,
  ...webinarCalls,
  ...forecastCalls,
  ...resourceCalls,
};
export type Calls = typeof calls;
export type CallName = keyof Calls;
