import { AppError } from '../contract/catalogue.ts';
import { APP_SCHEME } from './schemes.ts';

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/;

export const APP_ORIGIN = `${APP_SCHEME}://portolan`;

export function isLoopback(url: URL): boolean {
  return LOOPBACK.test(url.hostname);
}

export function isSecure(url: URL): boolean {
  return url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url));
}

/** Reads an address as people type it. It must be https, or http on this computer. */
export function parseSecureAddress(text: string): URL {
  const typed = text.trim();
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+(\/|$))/i.test(typed);
  const url = URL.parse(hasScheme ? typed : `https://${typed}`);
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password || /\s/.test(typed)) {
    throw new AppError('addressInvalid', { address: typed.slice(0, 200) });
  }
  const local = !hasScheme && isLoopback(url) ? new URL(`http://${typed}`) : url;
  if (!isSecure(local)) throw new AppError('addressInsecure', { address: local.origin });
  return local;
}

/** The path, query and fragment of one of the app's own pages, or `undefined` for any other address. */
export function pagePathOf(address: string): string | undefined {
  const url = URL.parse(address);
  if (!url || `${url.protocol}//${url.host}` !== APP_ORIGIN) return undefined;
  if (/^\/(\/|(api|assets|offered)\/)/.test(url.pathname)) return undefined;
  return (url.pathname || '/') + url.search + url.hash;
}

export function withoutLocale(path: string): string {
  return path.replace(/^\/zh(?:\/+|(?=$|[?#]))/i, '/');
}

/** Such a page may hold a one-time code, so it is never saved or shared. */
export function isSignInPage(path: string): boolean {
  return /^\/(sign-in|set-token|reset-password)\b/i.test(withoutLocale(path));
}
