export { BalancePage } from './pages/BalancePage.tsx';
export { CompanyPage } from './pages/CompanyPage.tsx';
export { CountryPage } from './pages/CountryPage.tsx';
export { MarketPage } from './pages/MarketPage.tsx';
export { PortsPage } from './pages/PortsPage.tsx';
export { ProductsPage } from './pages/ProductsPage.tsx';
export { ManufacturerPage, OriginPlacesPage, TraderPage, TransportPage } from './pages/ranking-pages.tsx';
export { RecordsPage } from './pages/RecordsPage.tsx';
export { TrendPage } from './pages/TrendPage.tsx';
export { AnalysisRoot } from './view/AnalysisRoot.tsx';

export { ChartPanel } from './charts/ChartPanel.tsx';
export * from './charts/drawing.ts';
export * from './charts/ranking.ts';
export { GroupTable } from './tables/GroupTable.tsx';
export * from './view/choices.tsx';
export * from './view/context.ts';
export { Headline, Tile } from './view/Headline.tsx';
export * from './view/metrics.ts';
export { View } from './view/View.tsx';
export { AmountTrendChart, OverTimeChart } from './charts/panels.tsx';
export * from './view/figure-marks.tsx';

export { useLikeChoice } from './indicators/choices.tsx';
export { IndicatorActions } from './indicators/IndicatorActions.tsx';
export { IndicatorPanel } from './indicators/IndicatorPanel.tsx';
export { useFinding, useIndicator, type Found } from './indicators/use-indicator.ts';
export { Facts, WordedTable } from './indicators/WordedTable.tsx';
