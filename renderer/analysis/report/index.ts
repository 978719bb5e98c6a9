import './report.css';

export { reportView } from './view.tsx';
