export { AnalysisRoot } from './AnalysisRoot.tsx';
export { overTimePanel } from '../../../presentation/views/charts.ts';
export { balanceView } from '../../../presentation/views/balance.ts';
export { byFieldView } from '../../../presentation/views/by-field.ts';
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
} from '../../../presentation/views/rankings.ts';
export { recordsView } from './pages/records.tsx';
export { trendView } from '../../../presentation/views/trend.ts';
export { View } from './View.tsx';
export { RecordsLink } from './RecordsLink.tsx';
