export { PivotPage } from './view.tsx';
