import './sales.css';

export { OverviewPage } from './OverviewPage.tsx';
