import './orders.css';

export { CartPage } from './CartPage.tsx';
export { ConfirmationPage } from './ConfirmationPage.tsx';
export { OrderPage } from './OrderPage.tsx';
export { OrdersPage } from './OrdersPage.tsx';
export { LineNotes } from './parts.tsx';
export { PayPage } from './PayPage.tsx';
export { PayResultPage } from './PayResultPage.tsx';
