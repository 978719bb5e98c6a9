import { test as base, expect } from '../support/index.ts';

export { expect };

export const csv = (name, content) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(content) });

/** The import page of an empty platform, as its owner. */
export const test = base.extend({
  async wizard({ page, platform }, use) {
    await platform.signIn(page, 'owner');
    const open = (path) => page.goto(`${platform.url}/my-database/${path}`);
    await open('import');
    const drop = (files) => page.getByTestId('import-files').setInputFiles(files);
    const done = page.getByRole('heading', { name: /records? imported/ });
    await use({
      open,
      drop,
      choose: (name, content) => drop(csv(name, content)),
      questions: page.getByTestId('import-question'),
      value: page.getByTestId('import-value'),
      done,
      async finish() {
        await page.getByTestId('start-import').click();
        await expect(done).toBeVisible();
      },
      stored: async (...options) => (await platform.cli('stats', ...options)).total,
    });
  },
});
