import type { Locale } from '../../contract/core/messages.ts';
import { text } from '../texts.ts';

export const BAR_HEIGHT = 48;

/** The bar has no script. Its buttons are links, and the main process sees which was followed. */
export const BAR_LINKS = { browser: 'https://bar.invalid/browser', cancel: 'https://bar.invalid/cancel' };

const STYLE = `
  :root { color-scheme: light dark; font: 13px system-ui, sans-serif; }
  body { margin: 0; background: light-dark(#f2f4f7, #171c25); color: light-dark(#1a2230, #e4e9f1); }
  header { display: flex; align-items: center; gap: 8px; height: ${BAR_HEIGHT - 1}px; padding: 0 10px;
    border-bottom: 1px solid #8884; }
  /* A long name loses its start, since its end says whose it is. */
  strong { flex: 1; padding: 6px 10px; border-radius: 6px; background: #8882; overflow: hidden; white-space: nowrap;
    text-overflow: ellipsis; direction: rtl; text-align: left; }
  a { padding: 6px 10px; border: 1px solid #8886; border-radius: 6px; color: inherit; text-decoration: none; }
  a:hover { background: #8882; }
  p { margin: 96px 32px; text-align: center; }`;

const escapeHtml = (value: string): string => value.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** The frame of the controlled window: whose page it shows, the ways out, and what went wrong if anything did. */
export function barAddress(origin: string, problem: string | undefined, locale: Locale): string {
  const page = `<!doctype html><html lang="${locale}"><meta charset="utf-8">
    <meta http-equiv="content-security-policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <title>${escapeHtml(origin)}</title><style>${STYLE}</style>
    <header>
      <strong><bdi dir="ltr">${escapeHtml(origin)}</bdi></strong>
      <a href="${BAR_LINKS.browser}">${text('continueInBrowser', locale)}</a>
      <a href="${BAR_LINKS.cancel}">${text('cancel', locale)}</a>
    </header>
    ${problem ? `<p role="alert">${escapeHtml(problem)}</p>` : ''}`;
  return `data:text/html;charset=utf-8,${encodeURIComponent(page)}`;
}
