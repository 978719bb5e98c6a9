import { VIEW_PATHS } from '../../client/filter/index.ts';
import { page, type Area } from './page.ts';

const statistics = () => import('../../analysis/views/index.ts');
const imports = () => import('../../data/imports/index.ts');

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
    page(VIEW_PATHS.flows, () => import('../../analysis/views/flows/FlowsPage.tsx'), 'FlowsPage'),
  ],
  myDatabase: [
    page('import', imports, 'ImportPage'),
    page('imports', imports, 'HistoryPage'),
    page('rates', () => import('../../data/rates/index.ts'), 'RatesPage'),
    page('bulk-export', () => import('../../analysis/exports/bulk/index.ts'), 'BulkExportPage'),
  ],
});
