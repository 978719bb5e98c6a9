import type { Locale } from '../contract/core/messages.ts';
import { TEXTS } from '../contract/texts/index.ts';

const STYLE = `
  :root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
  body { max-width: 380px; margin: 8vh auto; padding: 0 20px }
  h1 { font-size: 22px; margin-bottom: 4px }
  label { display: block; margin: 14px 0 }
  input:not([type=checkbox]) { box-sizing: border-box; width: 100%; margin-top: 4px; padding: 8px; font: inherit }
  button { margin: 6px 8px 0 0; padding: 8px 18px; font: inherit }
  aside { padding: 8px 12px; border-radius: 6px; background: #fdf3df; color: #8a5300; font-size: 13px }`;

export const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** A simulator's page. `body` is HTML. */
export function simulatorPage(title: string, body: string, locale: Locale): string {
  return `<!doctype html><html lang="${locale}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${escapeHtml(title)}</title><style>${STYLE}</style>
<aside>${TEXTS.simulators.notice[locale]}</aside><h1>${escapeHtml(title)}</h1>${body}</html>`;
}
