import './pages.css';

export { FaqPage } from './FaqPage.tsx';
export { LegalPage } from './LegalPage.tsx';
