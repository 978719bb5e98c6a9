import type { ComponentType } from 'react';
import { redirect, type RouteObject } from 'react-router';
import { LOCALES, type Locale } from '../../contract/core/messages.ts';
import { LEGAL_PAGES } from '../../contract/pages/index.ts';
import { host } from '../host/index.ts';
import { LoadingState } from '../ui/states.tsx';
import { VIEW_PATHS } from './filter/index.ts';
import { DefaultLayout, EmptyLayout, MyDatabaseLayout, OtherLayout, SignInGuard } from './layouts/layouts.tsx';
import { withLocale } from './locale-path.ts';
import { LocaleRoot } from './LocaleRoot.tsx';
import { ErrorPage, NotFoundPage } from './pages/ErrorPage.tsx';

/** A page whose code is fetched when it is first opened. */
function page<Name extends string>(
  path: string,
  load: () => Promise<Record<NoInfer<Name>, ComponentType>>,
  name: Name,
): RouteObject {
  return { path, lazy: { Component: async () => (await load())[name] } };
}

const auth = () => import('../features/auth/index.ts');
const imports = () => import('../features/imports/index.ts');
const coupons = () => import('../features/coupons/index.ts');
const orders = () => import('../features/orders/index.ts');
const shop = () => import('../features/shop/index.ts');
const news = () => import('../features/news/index.ts');
const newsroom = async () => (await news()).loadNewsroom();
const packs = () => import('../features/packs/index.ts');
const pages = () => import('../features/pages/index.ts');
const profile = () => import('../features/profile/index.ts');
const service = () => import('../features/service/index.ts');
const statistics = () => import('../features/statistics/index.ts');

const analysisViews = (): RouteObject[] => [
  { index: true, lazy: { Component: async () => (await statistics()).ProductsPage } },
  page(VIEW_PATHS.products, statistics, 'ProductsPage'),
  page(VIEW_PATHS.records, statistics, 'RecordsPage'),
  page(VIEW_PATHS.trend, statistics, 'TrendPage'),
  page(VIEW_PATHS.market, statistics, 'MarketPage'),
  page(VIEW_PATHS.country, statistics, 'CountryPage'),
  page(VIEW_PATHS.trader, statistics, 'TraderPage'),
  page(VIEW_PATHS.company, statistics, 'CompanyPage'),
  page(VIEW_PATHS.manufacturer, statistics, 'ManufacturerPage'),
  page(VIEW_PATHS.ports, statistics, 'PortsPage'),
  page(VIEW_PATHS.originPlaces, statistics, 'OriginPlacesPage'),
  page(VIEW_PATHS.transport, statistics, 'TransportPage'),
];

/** Under /my-database: signed in, with the whole window. */
const myDatabasePages = (): RouteObject[] => [
  { lazy: { Component: async () => (await statistics()).AnalysisRoot }, children: analysisViews() },
  page('my-news', news, 'MyNewsPage'),
  page('import', imports, 'ImportPage'),
  page('imports', imports, 'HistoryPage'),
  page('rates', () => import('../features/rates/index.ts'), 'RatesPage'),
  page('my-purchases', () => import('../features/purchases/index.ts'), 'PurchasesPage'),
  page('bulk-export', () => import('../features/bulk-export/index.ts'), 'BulkExportPage'),
];

/** Elsewhere, in the same frame: one's own account, and the back office. */
const sidebarPages = (): RouteObject[] => [
  page('personal-information', profile, 'ProfilePage'),
  page('personal-information/index_v1', profile, 'ProfilePage'),
  page('message-center', () => import('../features/messages/index.ts'), 'MessageCentrePage'),
  page('feedback', service, 'FeedbackPage'),
  page('my-collection', news, 'FavouritesPage'),
  page('admin/news', newsroom, 'ArticlesPage'),
  page('admin/news/write/:newsId?', newsroom, 'EditorPage'),
  page('admin/pack-files', packs, 'PackFilesPage'),
  page('api-docs', () => import('../features/api-docs/index.ts'), 'ApiDocsPage'),
  page('admin/overview', () => import('../features/sales/index.ts'), 'OverviewPage'),
  page('admin/sign-in', auth, 'SignInSettingsPage'),
  page('admin/:name', () => import('../features/kit/index.ts'), 'ResourcePage'),
];

/** In the 1280 px column, under the top bar. */
const defaultPages = (): RouteObject[] => [
  page('home', shop, 'HomePage'),
  ...['eShop', 'trial', 'product/search-for-products', 'product/search-for-more-products'].map((path) =>
    page(path, shop, 'ShopPage'),
  ),
  ...['eShop/detail', 'product/product-details'].map((path) => page(path, shop, 'ProductPage')),
  page('coupon/collection-center', coupons, 'CollectionCentrePage'),
  page('coupon/my-coupon', coupons, 'MyCouponsPage'),
  page('shopping-cart', orders, 'CartPage'),
  page('order/order-confirmations', orders, 'ConfirmationPage'),
  page('order/my-order', orders, 'OrdersPage'),
  page('order/order-details/:id?', orders, 'OrderPage'),
  page('product/ProductPay', orders, 'PayPage'),
  ...['product/ProductPayResult', 'ProductPayResult'].map((path) => page(path, orders, 'PayResultPage')),

  page('sample-inbox', () => import('../features/sample/index.ts'), 'InboxPage'),
  page('news', news, 'NewsPage'),
  page('news/search-for-news', news, 'NewsPage'),
  page('news/news-detail/:newsId?', news, 'ArticlePage'),
  page('company-news', news, 'CompanyNewsPage'),
  page('company-news/company-news-details/:newsId?', news, 'ArticlePage'),
  page('data-collect', packs, 'PacksPage'),
  page('data-collect/details/:id?', packs, 'PackPage'),
  page('frequently-asked-question', pages, 'FaqPage'),
  ...LEGAL_PAGES.map((slug) => page(slug, pages, 'LegalPage')),
];

/** A card under the top bar. */
const otherPages = (): RouteObject[] => [
  page('sign-in', auth, 'SignInPage'),
  page('set-token', auth, 'SetTokenPage'),
  page('contact-us', service, 'ContactPage'),
  page('register', auth, 'RegisterPage'),
  page('register-v1', auth, 'RegisterPage'),
  page('reset-password', auth, 'ResetPasswordPage'),
  page('initialize-password', auth, 'InitializePasswordPage'),
];

/** With no frame at all. */
const emptyPages = (): RouteObject[] => [];

/** The desktop app is a workstation first, and a browser a shop. */
function startPage(locale: Locale): RouteObject {
  if (host.kind === 'desktop')
    return { index: true, loader: () => redirect(withLocale('/my-database', locale)), element: null };
  return { index: true, lazy: { Component: async () => (await shop()).StartPage } };
}

function localeRoute(locale: Locale): RouteObject {
  // A page that fails is replaced inside its layout, so that the way to other pages stays.
  const guarded = (children: RouteObject[]): RouteObject[] => [{ ErrorBoundary: ErrorPage, children }];
  const listed = (children: RouteObject[]): RouteObject[] => guarded([{ Component: SignInGuard, children }]);
  return {
    path: withLocale('/', locale),
    element: <LocaleRoot locale={locale} />,
    hydrateFallbackElement: <LoadingState />,
    children: guarded([
      { path: 'my-database', Component: MyDatabaseLayout, children: guarded(myDatabasePages()) },
      { Component: MyDatabaseLayout, children: guarded(sidebarPages()) },
      { Component: OtherLayout, children: listed(otherPages()) },
      { Component: EmptyLayout, children: listed(emptyPages()) },
      {
        Component: DefaultLayout,
        children: [...listed([startPage(locale), ...defaultPages()]), { path: '*', Component: NotFoundPage }],
      },
    ]),
  };
}

export const routes = LOCALES.map(localeRoute);
