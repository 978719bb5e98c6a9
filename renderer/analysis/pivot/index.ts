export { pivotView } from './view.tsx';
