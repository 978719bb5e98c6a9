import './coupons.css';

export { useCouponWorth } from './CouponCard.tsx';
export { CodeButton, CollectionCentrePage, MyCouponsPage } from './pages.tsx';
