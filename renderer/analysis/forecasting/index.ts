import './forecasting.css';

export { FigurePanel, type Subject } from './FigurePanel.tsx';
export { trackFigure } from './figures.ts';
export { ForecastButton } from './ForecastButton.tsx';
export { ForecastView } from './ForecastView.tsx';
