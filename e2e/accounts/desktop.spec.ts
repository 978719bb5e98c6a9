import { expect, pageAt, statusBar, test, watchShell } from '../desktop/helpers.ts';
import { answerProvider, button, person, providerPage, register, signInEveryWay, signOut } from './steps.ts';

test('a newcomer registers in the sample, signs in by each of the four ways, and switches accounts @long', async ({
  sample: { app, page },
}) => {
  const who = person(3);
  await signOut(page, 'admin (fictional)');
  await register(page, who);
  await signInEveryWay(page, who, /\/my-database/, (click) => providerPage(app, click));

  const inbox = await app.windowAfter(() => button(page, 'Inbox').click());
  await expect(inbox.getByRole('heading', { name: 'Your Portolan code to register' })).toBeVisible();
  await button(page, 'Switch account').click();
  await page.getByRole('menuitem', { name: 'buyer (fictional)' }).click();
  for (const one of [page, inbox]) await expect(button(one, 'buyer (fictional)')).toBeVisible();
  await expect(statusBar(page)).toContainText('records');
});

test("single sign-on to a platform can go on in the user's own browser, and registers the first time", async ({
  launch,
  signIn,
  page: browser,
}) => {
  const app = await launch();
  const page = await signIn(app);
  const shellCalls = await watchShell(app);
  await signOut(page, 'admin (fictional)');
  await providerPage(app, () => button(page, 'Continue with Sample ID').click());
  const bar = await pageAt(app, 'data:');
  await bar
    .getByText('Continue in my browser')
    .click({ noWaitAfter: true })
    .catch((error) => {
      if (!bar.isClosed()) throw error;
    });
  await expect.poll(shellCalls).toHaveLength(1);
  await browser.goto((await shellCalls())[0][1]);
  await answerProvider(browser, person(4));
  await expect(browser.getByText('go back to Portolan')).toBeVisible();
  await expect(button(page, 'Visitor (fictional)')).toBeVisible();
});
