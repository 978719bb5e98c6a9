export { BarsOverTime } from './BarsOverTime.tsx';
export { Chart, type ChartPoint } from './Chart.tsx';
export { CHART_COLOURS, coloursOf, type ChartColours } from './colours.ts';
export { amountTicks, axis, baseLayout, mapLayout, placeTicks, type Figure } from './layout.ts';
export { loadCountryCentres, type Spot } from './outlines.ts';
export { PICTURE_FORMATS, saveChart } from './save-chart.ts';
export { hoverText, plain, shortened } from './text.ts';
