export { CompanyPage } from './pages/CompanyPage.tsx';
export { CountryPage } from './pages/CountryPage.tsx';
export { MarketPage } from './pages/MarketPage.tsx';
export { PortsPage } from './pages/PortsPage.tsx';
export { ProductsPage } from './pages/ProductsPage.tsx';
export { ManufacturerPage, OriginPlacesPage, TraderPage, TransportPage } from './pages/ranking-pages.tsx';
export { RecordsPage } from './pages/RecordsPage.tsx';
export { TrendPage } from './pages/TrendPage.tsx';
export { AnalysisRoot } from './view/AnalysisRoot.tsx';
