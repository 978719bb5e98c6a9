import './sourcing.css';

export { FindCompaniesPage } from './find-companies.tsx';
export { ShortlistsPage } from './ShortlistsPage.tsx';
