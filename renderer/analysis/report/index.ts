import './report.css';

export { ReportPage } from './ReportPage.tsx';
