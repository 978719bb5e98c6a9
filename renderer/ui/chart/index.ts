export { BarsOverTime } from './BarsOverTime.tsx';
export { Chart, type ChartPoint } from './Chart.tsx';
export { CHART_COLOURS, coloursOf, type ChartColours } from '../../../presentation/chart/colours.ts';
export { amountTicks, axis, baseLayout, mapLayout, placeTicks, type Figure } from '../../../presentation/chart/layout.ts';
export { loadCountryCentres, type Spot } from './outlines.ts';
export { PICTURE_FORMATS, saveChart } from './save-chart.ts';
export { hoverText, plain, shortened } from '../../../presentation/chart/text.ts';
