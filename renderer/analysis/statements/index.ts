import './statements.css';

export { SqlPage } from './SqlPage.tsx';
