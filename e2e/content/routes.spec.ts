import type { Page } from '@playwright/test';
import { AXE, expect, test } from '../support/index.ts';
import { PRIVATE, PUBLIC } from './specified-routes.ts';

/** Through the app's own router, which spares loading it some three hundred times. */
async function open(page: Page, path: string) {
  await page.evaluate((address) => {
    history.pushState(null, '', address);
    dispatchEvent(new PopStateEvent('popstate'));
  }, path);
}

/** Resolves once the page has been without a request and a spinner for a frame. */
function watchRequests(page: Page) {
  const open = new Set();
  page.on('request', (request) => /events|file\/webinar/.test(request.url()) || open.add(request));
  page.on('requestfinished', (request) => open.delete(request));
  page.on('requestfailed', (request) => open.delete(request));
  return async (spins: boolean) => {
    for (let calm = 0, turns = 0; calm < 1; turns++) {
      expect(turns, `${page.url()} keeps loading`).toBeLessThan(1500);
      const spinners = await page.evaluate(async () => {
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 20)));
        return document.querySelectorAll('.state-loading').length;
      });
      calm = open.size === 0 && (spins || spinners === 0) ? calm + 1 : 0;
    }
  };
}

/** Serious findings of axe, raw translation keys, and failed states. */
function inspect(page: Page) {
  return page.evaluate(async () => {
    const { violations } = await window.axe.run({
      resultTypes: ['violations'],
      runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'],
    });
    const labels = [...document.querySelectorAll('[aria-label], [title], [placeholder]')].flatMap((element) =>
      ['aria-label', 'title', 'placeholder'].map((name) => element.getAttribute(name) ?? ''),
    );
    const text = [document.title, document.body.innerText, ...labels].join('\n');
    const keys = text.match(/(?<![\w@./-])[a-z][A-Za-z]+(\.[a-z][A-Za-z]+)+(?![\w@/-])|\{\{\w+\}\}/g) ?? [];
    return [
      ...violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)}`),
      ...keys.filter((found) => !/\.(example|txt)$/.test(found)),
      ...[...document.querySelectorAll('[data-failed]')].map((element) => element.textContent),
    ];
  });
}

for (const user of [undefined, 'buyer']) {
  for (const prefix of ['', '/zh']) {
    // The other two runs already cover both users, both languages and both themes.
    const tag = Boolean(user) === Boolean(prefix) ? '' : ' @long';
    test(`every route shows its own page to ${user ?? 'a visitor'} under "${prefix}/"${tag}`, async ({
      samplePlatform,
      page,
    }) => {
      const faults: string[] = [];
      page.on('pageerror', (error) => faults.push(`${page.url()}: ${error.message}`));
      page.on('console', (message) => message.type() === 'error' && faults.push(`${page.url()}: ${message.text()}`));
      // Each language gets one of the themes, whose contrasts differ.
      await page.emulateMedia({ colorScheme: prefix ? 'dark' : 'light', reducedMotion: 'reduce' });
      await page.addInitScript({ path: AXE });
      if (user) await samplePlatform.signIn(page, user);
      const settled = watchRequests(page);
      await page.goto(`${samplePlatform.url}${prefix}/disclaimer`);
      await expect(page.locator('h1')).toBeVisible();

      const heading = page.locator('main :is(h1, h2)').first();
      for (const [path, headings] of Object.entries({ ...PUBLIC, ...PRIVATE })) {
        // Whoever is signed in is sent on from there.
        if (user && path === '/sign-in') continue;
        await open(page, prefix + path);
        const isRefused = !user && path in PRIVATE;
        if (isRefused) await expect(page, path).toHaveURL(`${samplePlatform.url}${prefix}/sign-in`);
        await expect(heading, path).toHaveText((isRefused ? PUBLIC['/sign-in'] : headings)[prefix ? 1 : 0]);
        if (isRefused) continue;
        await settled(path === '/test/skeleton-test');
        faults.push(...(await inspect(page)).map((fault) => `${path}: ${fault}`));
      }
      expect(faults).toEqual([]);
    });
  }
}
