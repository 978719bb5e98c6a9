export { BalancePage } from './pages/balance.tsx';
export { CompanyPage } from './pages/company.tsx';
export { CountryPage } from './pages/CountryPage.tsx';
export { MarketPage } from './pages/market.tsx';
export { PortsPage } from './pages/PortsPage.tsx';
export { ProductsPage } from './pages/products.tsx';
export { ManufacturerPage, OriginPlacesPage, TraderPage, TransportPage } from './pages/ranking-pages.tsx';
export { RecordsPage } from './pages/records.tsx';
export { TrendPage } from './pages/trend.tsx';
export { AnalysisRoot } from './AnalysisRoot.tsx';

export { ChartPanel } from '../panels/ChartPanel.tsx';
export * from '../panels/drawing.ts';
export * from './charts/ranking.ts';
export { GroupTable } from './tables/GroupTable.tsx';
export * from '../panels/options.tsx';
export * from '../panels/context.ts';
export { Headline, Tile } from '../panels/Headline.tsx';
export * from '../panels/metrics.ts';
export { View } from './View.tsx';
export { AmountTrendChart, OverTimeChart } from './charts/panels.tsx';
export * from '../panels/figure-marks.tsx';

export { useLikeChoice } from '../indicators/options.tsx';
export { IndicatorActions } from '../indicators/IndicatorActions.tsx';
export { IndicatorPanel } from '../indicators/IndicatorPanel.tsx';
export { useFinding, useIndicator, type Found } from '../indicators/use-indicator.ts';
export { Facts, WordedTable } from '../indicators/WordedTable.tsx';
