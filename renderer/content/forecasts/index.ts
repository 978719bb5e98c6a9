export { ForecastGrid } from './cards.tsx';
export { CataloguePage } from './CataloguePage.tsx';
export { HeldForecastsPage } from './HeldForecastsPage.tsx';
