import './forecasting.css';

export { FigurePanel, type Subject } from './FigurePanel.tsx';
export { forecastLine, layoutOf, priceLine, type Pen } from './figures.ts';
export { ForecastButton } from './ForecastButton.tsx';
export { ForecastView } from './ForecastView.tsx';
