import './routines.css';

export { RoutinesPage } from './RoutinesPage.tsx';
