import './shop.css';

export { MemberDialog } from './MemberDialog.tsx';
export { ProductPage } from './ProductPage.tsx';
export { ProductCards, Shelf } from './ProductCards.tsx';
export { SearchForm } from './SearchForm.tsx';
export { ShopPage } from './ShopPage.tsx';
