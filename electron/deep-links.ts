import { AppError } from '../contract/catalogue.ts';
import type { Workspace } from '../contract/desktop/index.ts';
import { APP_ORIGIN, isSignInPage, pagePathOf, parseSecureAddress, withoutLocale } from './addresses.ts';
import { LINK_SCHEME } from './schemes.ts';

const PLATFORM_HOST = 'platform';

export type DeepLink = { path: string } & ({ workspaceId: string } | { origin: string });

/** `portolan://<workspace>/<page>`. A platform goes by its address, which means the same on every computer. */
export function linkTo({ id, kind, location }: Workspace, path: string): string {
  const place = kind === 'platform' ? `${PLATFORM_HOST}/${encodeURIComponent(location)}` : id;
  return `${LINK_SCHEME}://${place}${withoutLocale(path)}`;
}

/** Any web page can send such a link, so it can only show a view. It never signs anybody in. */
export function parseLink(link: string): DeepLink {
  const url = URL.parse(link);
  if (url?.protocol !== `${LINK_SCHEME}:` || !url.host) throw new AppError('linkInvalid');
  const host = url.host.toLowerCase();
  const [, address = '', rest = ''] = /^\/([^/]*)(.*)$/.exec(url.pathname) ?? [];
  const page = (host === PLATFORM_HOST ? rest : url.pathname) || '/';
  const path = pagePathOf(APP_ORIGIN + page + url.search + url.hash);
  // The router reads an escaped letter as the letter.
  if (path === undefined || page.includes('%') || isSignInPage(path)) throw new AppError('linkInvalid');
  if (host !== PLATFORM_HOST) return { workspaceId: host, path: withoutLocale(path) };
  const typed = new URLSearchParams(`address=${address}`).get('address') ?? '';
  return { origin: parseSecureAddress(typed).origin, path: withoutLocale(path) };
}
