export { BarsOverTime } from './BarsOverTime.tsx';
export { Chart, type ChartPoint } from './Chart.tsx';
export { CHART_COLOURS, coloursOf, type ChartColours } from './colours.ts';
export { amountTicks, axis, baseLayout, mapLayout, placeTicks, type Figure } from './layout.ts';
export { PICTURE_FORMATS, saveChart, type PictureFormat } from './save-chart.ts';
export { hoverText, plain, shortened } from './text.ts';
