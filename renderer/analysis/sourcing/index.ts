import './sourcing.css';

export { FindCompaniesPage } from './FindCompaniesPage.tsx';
export { ShortlistsPage } from './ShortlistsPage.tsx';
