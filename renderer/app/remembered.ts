import { z } from 'zod';
import { BRIDGE_NAME } from '../../contract/desktop/bridge.ts';
import { withoutLocale } from './locale-path.ts';
import { stored } from './storage.ts';

/** Kept across a browser's tabs, since a login link opens in a new one. Each desktop window has its own. */
export const returnPath = stored(
  'returnPath',
  z.string().startsWith('/'),
  '/',
  BRIDGE_NAME in globalThis ? 'sessionStorage' : 'localStorage',
);

const SIGN_IN_PAGES = [
  '/sign-in',
  '/set-token',
  '/register',
  '/reset-password',
  '/initialize-password',
  '/sample-inbox',
];

/** Remembers the page to come back to after signing in. */
export function rememberPage(fullPath: string): void {
  // A stray `null` is dropped. Inside a word, such as "annulled", it is the user's text.
  const path = withoutLocale(fullPath.replace(/\bnull\b/g, '').replaceAll('null', '%6Eull'));
  if (!SIGN_IN_PAGES.some((page) => path.startsWith(page))) returnPath.write(path);
}

/** `name` is `null` for all datasets. `newest` tells whether another has been imported into since. */
export const lastDataset = stored<{ name: string | null; newest: string } | null>(
  'lastDataset',
  z.object({ name: z.string().nullable(), newest: z.string() }),
  null,
);
