import { couponCodeResource, couponResource } from './coupons/index.ts';
import {
  enterpriseResource,
  industryResource,
  memberResource,
  membershipResource,
  memberTypeResource,
} from './enterprises/index.ts';
import type { Resource } from './kit/index.ts';
import { leadResources } from './leads/index.ts';
import { webinarResources } from './webinars/index.ts';
import { forecastResources } from './forecasts/index.ts';
import { noticeResource } from './messages/index.ts';
import { newsLabelResource, newsResource, newsTopicResource } from './news/index.ts';
import { auditResource, departmentResource, menuResource, roleResource, userResource } from './office/index.ts';
import { orderResource, shopRateResource, shopSettingsResource, trialResource } from './orders/office.ts';
import { packLineResource, packResource } from './packs/index.ts';
import { faqResource, legalResource } from './pages/index.ts';
import { paymentResource } from './payments/index.ts';
import {
  attributeResource,
  bannerResource,
  categoryResource,
  directoryResource,
  priceResource,
  productResource,
  reviewResource,
} from './products/index.ts';
import { entitlementResource, sharedTemplateResource } from './purchases/index.ts';
import { feedbackResource, leaveMessageResource } from './service/index.ts';

/** Every list of the back office, in the order of the menu. */
export const RESOURCES: readonly Resource[] = [
  productResource,
  priceResource,
  categoryResource,
  directoryResource,
  attributeResource,
  reviewResource,
  bannerResource,
  sharedTemplateResource,
  orderResource,
  paymentResource,
  trialResource,
  entitlementResource,
  couponResource,
  couponCodeResource,
  shopRateResource,
  shopSettingsResource,
  newsResource,
  newsTopicResource,
  newsLabelResource,
  packResource,
  packLineResource,
  ...webinarResources,
  ...forecastResources,
  faqResource,
  legalResource,
  userResource,
  enterpriseResource,
  memberResource,
  industryResource,
  memberTypeResource,
  membershipResource,
  ...leadResources,
  leaveMessageResource,
  feedbackResource,
  noticeResource,
  roleResource,
  departmentResource,
  menuResource,
  auditResource,
];
