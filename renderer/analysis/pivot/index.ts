export { PivotPage } from './PivotPage.tsx';
