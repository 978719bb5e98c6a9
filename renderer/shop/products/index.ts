import './shop.css';

export { HomePage, StartPage } from '../../content/home/HomePage.tsx';
export { MemberDialog } from './MemberDialog.tsx';
export { ProductPage } from './ProductPage.tsx';
export { ProductCards } from './ProductCards.tsx';
export { SearchForm } from './SearchForm.tsx';
export { ShopPage } from './ShopPage.tsx';
