import { createElement } from 'react';
import type { RouteObject } from 'react-router';
import type { ViewLoader } from '../../analysis/boards/index.ts';
import { VIEW_PATHS, type ViewName } from '../../client/filter/index.ts';
import { page, type Area } from './page.ts';

const views = () => import('../../analysis/views/index.ts');
const goods = () => import('../../analysis/goods/index.ts');
const sourcing = () => import('../../analysis/sourcing/index.ts');
const boards = () => import('../../analysis/boards/index.ts');

const VIEWS: Record<ViewName, ViewLoader> = {
  products: async () => (await views()).productsView,
  records: async () => (await views()).recordsView,
  trend: async () => (await views()).trendView,
  market: async () => (await views()).marketView,
  country: async () => (await views()).countryView,
  trader: async () => (await views()).traderView,
  company: async () => (await views()).companyView,
  manufacturer: async () => (await views()).manufacturerView,
  ports: async () => (await views()).portsView,
  originPlaces: async () => (await views()).originPlacesView,
  transport: async () => (await views()).transportView,
  byField: async () => (await views()).byFieldView,
  balance: async () => (await views()).balanceView,
  flows: async () => (await import('../../analysis/views/flows/index.ts')).flowsView,
  pivot: async () => (await import('../../analysis/pivot/index.ts')).pivotView,
  goods: async () => (await goods()).hsCodesView,
  keywords: async () => (await goods()).keywordsView,
  sourcing: async () => (await sourcing()).findCompaniesView,
  report: async () => (await import('../../analysis/report/index.ts')).reportView,
};

const VIEWS_BY_PATH = Object.entries(VIEWS).map(([name, load]) => [VIEW_PATHS[name as ViewName], load] as const);

const viewPage = (load: ViewLoader): RouteObject['lazy'] => ({
  async element() {
    const [{ View }, view, shop] = await Promise.all([views(), load(), import('../../shop/purchases/index.ts')]);
    return createElement(View, { view, Unheld: shop.LockedPeriods });
  },
});

export const analysisArea = (): Area => ({
  views: [
    { index: true, lazy: viewPage(VIEWS.products) },
    ...VIEWS_BY_PATH.map(([path, load]) => ({ path, lazy: viewPage(load) })),
  ],
  myDatabase: [
    page('bulk-export', () => import('../../analysis/exports/bulk/index.ts'), 'BulkExportPage'),
    page('sql', () => import('../../analysis/statements/index.ts'), 'SqlPage'),
    page('shortlists', sourcing, 'ShortlistsPage'),
    page('boards', () => import('../../analysis/alerts/index.ts'), 'BoardsAndAlertsPage'),
    {
      path: 'boards/:boardId/*',
      lazy: {
        element: async () =>
          createElement((await boards()).BoardPage, { views: new Map([['', VIEWS.products], ...VIEWS_BY_PATH]) }),
      },
    },
  ],
});
