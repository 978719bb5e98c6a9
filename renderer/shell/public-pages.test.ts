import { expect, it } from 'vitest';
import { isPublicPage } from './public-pages.ts';

it.each(['/', '/register', '/news/news-detail/7', '/eShop/detail', '/schedule', '/collect/submit'])(
  'opens %s to visitors',
  (path) => {
    expect(isPublicPage(path)).toBe(true);
  },
);

it.each(['/initialize-password', '/schedule/my-schedule', '/coupon/my-coupon', '/newsletter', '/prediction', '/trial'])(
  'keeps %s for users',
  (path) => {
    expect(isPublicPage(path)).toBe(false);
  },
);
