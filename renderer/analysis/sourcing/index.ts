import './sourcing.css';

export { findCompaniesScreen } from './find-companies.tsx';
export { ShortlistsPage } from './ShortlistsPage.tsx';
