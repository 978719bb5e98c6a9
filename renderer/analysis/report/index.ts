import './report.css';

export { ReportPage } from './view.tsx';
