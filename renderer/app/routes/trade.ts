import { VIEW_PATHS } from '../filter/index.ts';
import { page, type Area } from './page.ts';

const statistics = () => import('../../features/statistics/index.ts');
const imports = () => import('../../features/imports/index.ts');

export const tradeArea = (): Area => ({
  views: [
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
    page(VIEW_PATHS.flows, () => import('../../features/statistics/flows/FlowsPage.tsx'), 'FlowsPage'),
  ],
  myDatabase: [
    page('import', imports, 'ImportPage'),
    page('imports', imports, 'HistoryPage'),
    page('rates', () => import('../../features/rates/index.ts'), 'RatesPage'),
    page('bulk-export', () => import('../../features/bulk-export/index.ts'), 'BulkExportPage'),
  ],
});
