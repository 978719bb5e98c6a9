import { couponCodeResource, couponResource } from './shop/coupons/index.ts';
import {
  enterpriseResource,
  industryResource,
  memberResource,
  membershipResource,
  memberTypeResource,
} from './accounts/enterprises/index.ts';
import type { Resource } from './platform/kit/index.ts';
import { leadResources } from './content/leads/index.ts';
import { webinarResources } from './content/webinars/index.ts';
import { forecastResources } from './content/forecasts/index.ts';
import { noticeResource } from './platform/messages/index.ts';
import { newsLabelResource, newsResource, newsTopicResource } from './content/news/index.ts';
import { menuResource } from './platform/menus/index.ts';
import { auditResource } from './platform/audit/index.ts';
import { departmentResource, roleResource, userResource } from './accounts/users/index.ts';
import { orderResource, shopRateResource, shopSettingsResource, trialResource } from './shop/orders/office.ts';
import { packLineResource, packResource } from './content/packs/index.ts';
import { faqResource, legalResource } from './content/pages/index.ts';
import { paymentResource } from './shop/payments/index.ts';
import {
  attributeResource,
  bannerResource,
  categoryResource,
  directoryResource,
  priceResource,
  productResource,
  reviewResource,
} from './shop/products/index.ts';
import { sharedTemplateResource } from './analysis/exports/index.ts';
import { entitlementResource } from './shop/purchases/index.ts';
import { feedbackResource, leaveMessageResource } from './content/service/index.ts';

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
