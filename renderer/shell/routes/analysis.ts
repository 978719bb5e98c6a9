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
  products: async () => (await views()).SCREENS.products,
  records: async () => (await views()).SCREENS.records,
  trend: async () => (await views()).SCREENS.trend,
  market: async () => (await views()).SCREENS.market,
  country: async () => (await views()).SCREENS.country,
  trader: async () => (await views()).SCREENS.trader,
  company: async () => (await views()).SCREENS.company,
  manufacturer: async () => (await views()).SCREENS.manufacturer,
  ports: async () => (await views()).SCREENS.ports,
  originPlaces: async () => (await views()).SCREENS.originPlaces,
  transport: async () => (await views()).SCREENS.transport,
  byField: async () => (await views()).SCREENS.byField,
  balance: async () => (await views()).SCREENS.balance,
  flows: async () => (await views()).SCREENS.flows,
  pivot: async () => (await import('../../analysis/pivot/index.ts')).pivotScreen,
  goods: async () => (await goods()).hsCodesScreen,
  keywords: async () => (await goods()).keywordsScreen,
  sourcing: async () => (await sourcing()).findCompaniesScreen,
  markets: async () => (await import('../../analysis/markets/index.ts')).marketFinderScreen,
  report: async () => (await import('../../analysis/report/index.ts')).reportScreen,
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
    page('boards/routines', () => import('../../analysis/routines/index.ts'), 'RoutinesPage'),
    {
      path: 'boards/:boardId/*',
      lazy: {
        element: async () => createElement((await boards()).BoardPage, { views: VIEWS }),
      },
    },
  ],
});
