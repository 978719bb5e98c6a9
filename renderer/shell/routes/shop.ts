import { page, type Area } from './page.ts';

const shop = () => import('../../shop/products/index.ts');
const coupons = () => import('../../shop/coupons/index.ts');
const orders = () => import('../../shop/orders/index.ts');

export const shopArea = (): Area => ({
  myDatabase: [page('my-purchases', () => import('../../shop/purchases/index.ts'), 'PurchasesPage')],
  sidebar: [page('admin/overview', () => import('../../shop/sales/index.ts'), 'OverviewPage')],
  column: [
    ...['eShop', 'product/search-for-products', 'product/search-for-more-products'].map((path) =>
      page(path, shop, 'ShopPage'),
    ),
    ...['eShop/detail', 'product/product-details'].map((path) => page(path, shop, 'ProductPage')),
    page('coupon/collection-center', coupons, 'CollectionCentrePage'),
    page('coupon/my-coupon', coupons, 'MyCouponsPage'),
    page('shopping-cart', orders, 'CartPage'),
    page('order/order-confirmations', orders, 'ConfirmationPage'),
    page('order/my-order', orders, 'OrdersPage'),
    page('order/order-details/:id?', orders, 'OrderPage'),
    page('product/ProductPay', orders, 'PayPage'),
    ...['product/ProductPayResult', 'ProductPayResult'].map((path) => page(path, orders, 'PayResultPage')),
  ],
});
