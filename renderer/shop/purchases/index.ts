import './purchases.css';

export { PurchasesPage } from './PurchasesPage.tsx';
