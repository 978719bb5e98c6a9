import './report.css';

export { reportScreen } from './view.tsx';
