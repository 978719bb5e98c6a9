import { randomUUID } from 'node:crypto';
import { BrowserWindow, session, WebContentsView } from 'electron';
import type { Locale } from '../../contract/core/messages.ts';
import type { ControlledOutcome } from '../../contract/desktop/index.ts';
import { isLoopback, parseSecureAddress } from '../addresses.ts';
import { openExternally } from '../external.ts';
import { LOCKED_DOWN } from '../hardening.ts';
import { text } from '../texts.ts';
import { BAR_HEIGHT, BAR_LINKS, barAddress } from './controlled-bar.ts';

const SIZE = { width: 720, height: 780, minWidth: 560, minHeight: 420 };
/** Chromium's codes for a load that was given up or that we refused. */
const NOT_A_FAILURE = [-3, -20];

/** Loopback is for simulators: only a flow that began there may go there. */
function mayLoad(url: URL, start: URL): boolean {
  if (['data:', 'blob:', 'about:'].includes(url.protocol)) return true;
  if (isLoopback(url)) return isLoopback(start) && /^(http|ws)s?:$/.test(url.protocol);
  return url.protocol === 'https:' || url.protocol === 'wss:';
}

/** Shows another party's sign-in or payment page, until it sends the user to `returnUrl` or the user leaves it. */
export function openControlledWindow(
  parent: BrowserWindow,
  addresses: { url: string; returnUrl: string },
  locale: Locale,
): Promise<ControlledOutcome> {
  const start = parseSecureAddress(addresses.url);
  const end = parseSecureAddress(addresses.returnUrl);
  const { promise, resolve } = Promise.withResolvers<ControlledOutcome>();

  const barPreferences = { ...LOCKED_DOWN, javascript: false, partition: 'controlled-bar' };
  const window = new BrowserWindow({ ...SIZE, parent, modal: true, webPreferences: barPreferences });
  window.removeMenu();
  // With no `persist:` it lives in memory, and no other window has its name.
  const storage = session.fromPartition(`controlled-${randomUUID()}`);
  const view = new WebContentsView({ webPreferences: { ...LOCKED_DOWN, session: storage, safeDialogs: true } });
  const page = view.webContents;
  window.contentView.addChildView(view);
  const fit = (): void => {
    const { width, height } = window.getContentBounds();
    view.setBounds({ x: 0, y: BAR_HEIGHT, width, height: height - BAR_HEIGHT });
  };
  fit();
  window.on('resize', fit);

  const finish = (outcome: ControlledOutcome): void => {
    resolve(outcome);
    setImmediate(() => !window.isDestroyed() && window.destroy());
  };
  let bar: string | undefined;
  const show = (origin: string, problem?: string): void => {
    const wanted = barAddress(origin, problem, locale);
    if (window.isDestroyed() || wanted === bar) return;
    bar = wanted;
    view.setVisible(problem === undefined);
    window.loadURL(bar).catch(() => undefined);
  };
  const load = (url: string): void => void page.loadURL(url).catch(() => undefined);
  const isWebPage = (url: string): boolean => /^https?:/.test(url);

  window.once('closed', () => {
    resolve({ outcome: 'canceled' });
    page.close();
    void storage.clearStorageData();
  });
  window.webContents.on('will-navigate', (event) => {
    event.preventDefault();
    // The browser has none of this window's cookies, so it starts from the beginning.
    if (event.url === BAR_LINKS.browser) openExternally(start.href);
    finish({ outcome: event.url === BAR_LINKS.browser ? 'browser' : 'canceled' });
  });

  // Sees redirects and form posts too, before anything is sent.
  storage.webRequest.onBeforeRequest(({ url, resourceType }, answer) => {
    const target = new URL(url);
    const isPage = resourceType === 'mainFrame';
    const hasReturned = isPage && target.origin === end.origin && target.pathname === end.pathname;
    const isAllowed = mayLoad(target, start);
    answer({ cancel: hasReturned || !isAllowed });
    if (hasReturned) finish({ outcome: 'returned', url });
    else if (isPage && !isAllowed) show(target.origin, text('pageBlocked', locale, { address: target.origin }));
  });
  page.on('will-navigate', (event) => {
    if (!isWebPage(event.url)) event.preventDefault();
  });
  page.setWindowOpenHandler(({ url }) => {
    if (isWebPage(url)) load(url);
    return { action: 'deny' };
  });
  page.on('did-navigate', (_event, url) => show(new URL(url).origin));
  page.on('did-fail-load', (_event, code, reason, url, isMainFrame) => {
    if (!isMainFrame || NOT_A_FAILURE.includes(code)) return;
    show(URL.parse(url)?.origin ?? start.origin, text('pageFailed', locale, { reason }));
  });

  show(start.origin);
  load(start.href);
  page.focus();
  return promise;
}
