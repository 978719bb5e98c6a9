import './forecasts.css';

export { ForecastGrid } from './cards.tsx';
export { CataloguePage } from './CataloguePage.tsx';
export { ForecastButton } from '../../analysis/forecasting/ForecastButton.tsx';
export { HeldForecastsPage } from './HeldForecastsPage.tsx';
