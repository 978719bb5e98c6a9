export { AnalysisRoot } from './AnalysisRoot.tsx';
export { overTimePanel } from './charts/panels.tsx';
export { balanceView } from './pages/balance.tsx';
export { byFieldView } from './pages/by-field.tsx';
export { companyView } from './pages/company.tsx';
export { marketView } from './pages/market.tsx';
export { productsView } from './pages/products.tsx';
export {
  countryView,
  manufacturerView,
  originPlacesView,
  portsView,
  traderView,
  transportView,
} from './pages/rankings.tsx';
export { recordsView } from './pages/records.tsx';
export { trendView } from './pages/trend.tsx';
export { View } from './View.tsx';
export { RecordsLink } from './RecordsLink.tsx';
