import './purchases.css';

export { PurchasesPage } from './PurchasesPage.tsx';
export { LockedPeriods } from './LockedPeriods.tsx';
