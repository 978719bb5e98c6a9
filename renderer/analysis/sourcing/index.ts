import './sourcing.css';

export { findCompaniesView } from './find-companies.tsx';
export { ShortlistsPage } from './ShortlistsPage.tsx';
