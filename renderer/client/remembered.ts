import { z } from 'zod';
import { withoutLocale } from '../../contract/core/locale-path.ts';
import { stored } from './storage.ts';

/** Each tab or window has its own. */
export const returnPath = stored('returnPath', z.string().startsWith('/'), '/', 'sessionStorage');

const SIGN_IN_PAGES = [
  '/sign-in',
  '/set-token',
  '/register',
  '/reset-password',
  '/initialize-password',
  '/sample-inbox',
];

/** What the forms for signing in link to. Reading it from there is a detour, and no new place to return to. */
const LEGAL_PAGES = ['/term-of-service', '/privacy-policy', '/cookie-terms-of-use', '/disclaimer'];
/** Null in a tab that has shown nothing yet. */
const isSigningIn = stored<boolean | null>('isSigningIn', z.boolean(), null, 'sessionStorage');
/** A login link opens in a new tab, which goes on from the one that last asked to sign in. */
const awaitedPath = stored('awaitedPath', z.string().startsWith('/'), '/');

/** Remembers the page to come back to after signing in. */
export function rememberPage(fullPath: string): void {
  // A stray `null` is dropped. Inside a word, such as "annulled", it is the user's text.
  const path = withoutLocale(fullPath.replace(/\bnull\b/g, '').replaceAll('null', '%6Eull'));
  const isAmong = (pages: string[]): boolean => pages.some((page) => path.startsWith(page));
  if (isAmong(['/sign-in'])) awaitedPath.write(returnPath.read());
  if (isAmong(['/set-token']) && isSigningIn.read() === null) returnPath.write(awaitedPath.read());
  const isOnTheWay = isAmong(SIGN_IN_PAGES) || (isSigningIn.read() === true && isAmong(LEGAL_PAGES));
  isSigningIn.write(isOnTheWay);
  if (!isOnTheWay) returnPath.write(path);
}

/** `name` is `null` for all datasets. `newest` tells whether another has been imported into since. */
export const lastDataset = stored<{ name: string | null; newest: string } | null>(
  'lastDataset',
  z.object({ name: z.string().nullable(), newest: z.string() }),
  null,
);

/** The month in which the user's fiscal years begin. */
export const usualFiscalStart = stored('fiscalStart', z.int().min(1).max(12), 1);

/** Whether the user emptied the filter in this window, which then opens on no selection of its own accord. */
export const isFilterCleared = stored('isFilterCleared', z.boolean(), false, 'sessionStorage');

export const areChartsFolded = stored('areChartsFolded', z.boolean(), false);
