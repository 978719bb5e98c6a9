import { createElement, lazy, type ComponentType } from 'react';
import { VIEW_PATHS } from '../../client/filter/index.ts';
import { page, type Area } from './page.ts';

const views = () => import('../../analysis/views/index.ts');
const goods = () => import('../../analysis/goods/index.ts');
const sourcing = () => import('../../analysis/sourcing/index.ts');
const boards = () => import('../../analysis/boards/index.ts');

/** Every analysis view, by its path. A board draws them as its tiles. */
function viewComponents(): Map<string, ComponentType> {
  const components = new Map<string, ComponentType>();
  for (const route of analysisArea().views ?? []) {
    const load = typeof route.lazy === 'object' ? route.lazy.Component : undefined;
    const path = route.path ? `/my-database/${route.path}` : '/my-database';
    if (load)
      components.set(
        path,
        lazy(async () => ({ default: (await load()) ?? (() => null) })),
      );
  }
  return components;
}

export const analysisArea = (): Area => ({
  views: [
    { index: true, lazy: { Component: async () => (await views()).ProductsPage } },
    page(VIEW_PATHS.products, views, 'ProductsPage'),
    page(VIEW_PATHS.records, views, 'RecordsPage'),
    page(VIEW_PATHS.trend, views, 'TrendPage'),
    page(VIEW_PATHS.market, views, 'MarketPage'),
    page(VIEW_PATHS.country, views, 'CountryPage'),
    page(VIEW_PATHS.trader, views, 'TraderPage'),
    page(VIEW_PATHS.company, views, 'CompanyPage'),
    page(VIEW_PATHS.manufacturer, views, 'ManufacturerPage'),
    page(VIEW_PATHS.ports, views, 'PortsPage'),
    page(VIEW_PATHS.originPlaces, views, 'OriginPlacesPage'),
    page(VIEW_PATHS.transport, views, 'TransportPage'),
    page(VIEW_PATHS.balance, views, 'BalancePage'),
    page(VIEW_PATHS.flows, () => import('../../analysis/views/flows/index.ts'), 'FlowsPage'),
    page(VIEW_PATHS.pivot, () => import('../../analysis/pivot/index.ts'), 'PivotPage'),
    page(VIEW_PATHS.goods, goods, 'HsCodesPage'),
    page(VIEW_PATHS.keywords, goods, 'KeywordsPage'),
    page(VIEW_PATHS.sourcing, sourcing, 'FindCompaniesPage'),
    page(VIEW_PATHS.report, () => import('../../analysis/report/index.ts'), 'ReportPage'),
  ],
  myDatabase: [
    page('bulk-export', () => import('../../analysis/exports/bulk/index.ts'), 'BulkExportPage'),
    page('shortlists', sourcing, 'ShortlistsPage'),
    page('boards', boards, 'BoardsPage'),
    {
      path: 'boards/:boardId/*',
      lazy: { element: async () => createElement((await boards()).BoardPage, { views: viewComponents() }) },
    },
  ],
});
