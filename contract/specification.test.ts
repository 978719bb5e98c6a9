import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { calls } from './calls.ts';

const SPECIFICATION = join(import.meta.dirname, '..', '..', 'shared', 'spec.md');
const ROUTES = Object.values(calls).map(({ method, path }) => `${method} ${path}`);

const under = (prefix, tails) => tails.split(' ').map((tail) => `${prefix}/${tail}`);

/** The calls whose method and path the specification gives. */
const GIVEN = [
  'GET /code',
  'DELETE /auth/logout',
  ...under('POST /auth', 'login register sso/getUserByOtherPlatformAuth sso/login sso/registerAndLogin'),
  ...under('GET /system/user', 'getInfo getUserByK findUserByEmail list :userId profile deptTree checkActivate'),
  ...under('POST /system/user', 'initPassword resetPassword migrateUserActivate activatedByUserId'),
  ...under('POST /system/user/profile', 'avatar changePassword updatePhoneAndCompany'),
  ...under('PUT /system/user', 'resetPwd changeDownloadStatus changeStatus profile profile/updatePwd authRole'),
  ...['POST /system/user', 'PUT /system/user', 'DELETE /system/user/:userId', 'GET /msg/emailMsg/sendEmailResetCode'],
  ...under(
    'GET /business',
    'sendEmailLoginCode sendPhoneCodeLogin phoneCodeLogin emailCodeLogin sendPhoneCodeResetPassword user/findUserByPhone',
  ),
  ...under(
    'GET /msg/message',
    'getMsgNotification deleteMsgById unreadMsgCount changeStateByMsgId updateStateByUserId deleteAllMsgByUserId',
  ),
  ...under('POST /msg/leaveMsg', 'sendLeaveMsg updateLeaveMsgById'),
  'GET /msg/leaveMsg/getLeaveMsg',
  ...under('POST /business', 'problem-feedback/add news/searchNewsFromEs order/createOrder'),
  ...under('POST /business/shoppingCart', 'editProduct editProductBuyNow selectShoppingCarts deleteShoppingCartByIds'),
  ...under(
    'POST /business/shoppingCart',
    'getShoppingCartProductByCartIds getConfirmProductDetails deleteCartDetailsByCartDetailsId',
  ),
  ...under('POST /business/pay', 'createNative capturePayPal computePrice'),
];

/** Those that it only describes, with the call that does each job. */
const DESCRIBED = {
  'product options, currency options': 'shopOptions',
  'product preview': 'productPreview',
  'product details and attributes': 'productDetails',
  'prices by product, and frequencies': 'priceDetails',
  'trending products': 'trendingProducts',
  'product search, conditional page and counts': 'searchProducts',
  'prices for staff': 'productCreateByYear',
  'pay types by currency': 'payTypes',
  'member prices and benefits': 'memberOffers',
  'download count': 'myPurchases',
  'total price of downloads, coupons of the cart': 'confirmation',
  'news for staff': 'newsList',
  'news status': 'newsPublish',
  'news label': 'newsLabel',
  'news order': 'newsSort',
  'news units': 'newsUnits',
  'picture upload': 'uploadPicture',
  'top news': 'topNews',
  'news by topic': 'newsByTopic',
  'news details': 'newsDetails',
  favourites: 'saveFavorite',
  'list of favourites': 'myFavorites',
  'orders for staff': 'orderList',
  'coupons for staff': 'couponAdd',
  'opening a coupon': 'couponOpenReceive',
  'coupon codes': 'couponCode',
  'coupon pool': 'couponPool',
  'my coupons': 'myCoupons',
  'trade data': 'records',
  'statistics of markets, trends, countries, companies, ports, places and transport': 'query',
  'keyword statistics': 'keywordStat',
  enterprises: 'enterpriseList',
  industries: 'industryList',
  'regions and countries': 'regions',
  'export settings': 'saveExportTemplate',
  trial: 'applyForTrial',
  'webinars on sale': 'webinars',
  'webinar into the cart': 'addWebinarToCart',
  'my webinars': 'myWebinars',
  'webinar dashboard': 'webinarDashboard',
  'unlock price': 'webinarUnlockPrice',
  'quick order': 'quickOrderWebinar',
  'company news': 'companyNews',
  FAQ: 'questions',
  demo: 'bookDemo',
  'product packages': 'topPacks',
  activities: 'activities',
  'entry blank': 'enterActivity',
  carousel: 'carousel',
  'help topics': 'helpTopics',
  'price prediction': 'forecasts',
  'customer information': 'customerList',
  recommendations: 'recommendedProducts',
  'page access log': 'logPageAccess',
  'menu routers': 'getRouters',
  translation: 'translate',
  'IP location': 'assistance',
};

it('has every call whose method and path the specification gives', () => {
  expect(GIVEN.filter((route) => !ROUTES.includes(route))).toEqual([]);
});

it('has a call for each that the specification only describes', () => {
  expect(Object.entries(DESCRIBED).filter(([, name]) => !(name in calls))).toEqual([]);
});

it.skipIf(!existsSync(SPECIFICATION))(
  "has each name of the specification's list of calls in a path or an input",
  () => {
    const section = readFileSync(SPECIFICATION, 'utf8')
      .split(/^## 7\./m)[1]
      .split(/^## 8\./m)[0];
    const names = new Set(section.match(/\b[a-z]+[A-Z][A-Za-z]*/g));
    const known = new Set([
      ...ROUTES.flatMap((route) => route.split('/')),
      ...Object.values(calls).flatMap(({ input }) => Object.keys(input.shape ?? {})),
    ]);
    expect(names.size).toBeGreaterThan(50);
    expect([...names].filter((name) => !known.has(name))).toEqual([]);
  },
);
