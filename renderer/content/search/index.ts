export { SearchCentrePage } from './SearchCentrePage.tsx';
