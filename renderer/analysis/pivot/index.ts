export { pivotScreen } from './view.tsx';
