export { BarsOverTime } from './BarsOverTime.tsx';
export { Chart } from './Chart.tsx';
export { chartImage, copyChart, PICTURE_FORMATS, saveChart, type Captioned } from './save-chart.ts';
