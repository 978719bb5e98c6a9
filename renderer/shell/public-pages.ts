/** These, and the pages below them, open without signing in. */
const PUBLIC_PAGES = [
  '/activity-registration',
  '/collect',
  '/company-news',
  '/contact-us',
  '/cookie-terms-of-use',
  '/coupon/collection-center',
  '/data-collect',
  '/disclaimer',
  '/eShop',
  '/frequently-asked-question',
  '/home',
  '/news',
  '/price-prediction',
  '/privacy-policy',
  '/product/product-details',
  '/product/ProductPayResult',
  '/product/search-for-more-products',
  '/ProductPayResult',
  '/register',
  '/register-v1',
  '/reset-password',
  '/sample-inbox',
  '/schedule',
  '/search-center',
  '/set-token',
  '/sign-in',
  '/term-of-service',
  '/test',
  '/webinar',
];
const PRIVATE_BELOW_THEM = ['/schedule/my-schedule'];

/** `path` has no locale prefix. This only spares a visitor a page of refusals: the server guards every call. */
export function isPublicPage(path: string): boolean {
  const isBelow = (page: string): boolean => `${path}/`.toLowerCase().startsWith(`${page}/`.toLowerCase());
  return path === '/' || (PUBLIC_PAGES.some(isBelow) && !PRIVATE_BELOW_THEM.some(isBelow));
}
