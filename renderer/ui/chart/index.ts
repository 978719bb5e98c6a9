export { BarsOverTime } from './BarsOverTime.tsx';
export { Chart } from './Chart.tsx';
export { PICTURE_FORMATS, saveChart } from './save-chart.ts';
