import './markets.css';

export { marketFinderScreen } from './screen.tsx';
