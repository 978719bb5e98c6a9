import type { Page } from '@playwright/test';
import { pageAt } from '../desktop/helpers.ts';
import { expect } from '../support/index.ts';

/** A fictional person. Each number gives another. */
export const person = (number: number) => ({
  name: `Tester ${number}`,
  email: `tester${number}@sample.example`,
  phone: `202555011${number}`,
  password: 'correct horse',
});

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
/** A tab's panel has its title for a label, and one tab is called "Password". */
export const field = (page: Page, label: string) =>
  page.getByLabel(label, { exact: true }).and(page.locator(':not([role=tabpanel])'));

/** Asks for a code, reads it from what the mail server or the SMS simulator received, and types it. */
export async function enterSentCode(page: Page, to: string) {
  const inbox = () =>
    page.evaluate(async (to) => {
      const { data } = await (await fetch('/api/system/sample/inbox')).json();
      return data.filter((message) => message.to === to).flatMap(({ text }) => /\b\d{6}\b/.exec(text) ?? []);
    }, to);
  const before = (await inbox()).length;
  await button(page, 'Send a code').click();
  await expect(page.getByRole('button', { name: /Again in/ })).toBeDisabled();
  await expect.poll(inbox).toHaveLength(before + 1);
  await field(page, 'Verification code').fill((await inbox())[0]);
}

export async function register(page: Page, who) {
  await page.getByRole('link', { name: 'Create an account' }).click();
  await field(page, 'Full name').fill(who.name);
  await field(page, 'E-mail address').fill(who.email);
  await enterSentCode(page, who.email);
  await field(page, 'Phone number').fill(who.phone);
  await field(page, 'Company name').fill('Fictional Trading');
  await field(page, 'Department').fill('Buying');
  await field(page, 'Password').fill(who.password);
  await page.getByRole('checkbox').press('Space');
  await button(page, 'Register').click();
  await expect(button(page, who.name)).toBeVisible();
}

/** Proves the number that was given at registration, and comes back to the page. */
export async function confirmPhone(page: Page, who) {
  await button(page, who.name).click();
  await page.getByRole('menuitem', { name: 'Personal information' }).click();
  await page.getByRole('group', { name: 'Phone number' }).getByRole('button', { name: 'Confirm' }).click();
  await enterSentCode(page, `+1${who.phone}`);
  await field(page, 'Current password').fill(who.password);
  await page.getByRole('dialog').getByRole('button', { name: 'Confirm' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.evaluate(() => history.back());
}

export async function signOut(page: Page, name: string) {
  await button(page, name).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(page).toHaveURL(/\/sign-in$/);
}

export async function enterPassword(page: Page, { email, password }) {
  await field(page, 'E-mail address or user name').fill(email);
  await field(page, 'Password').fill(password);
  await button(page, 'I cannot see the picture').click();
  await button(page, 'Sign in').click();
}

export async function answerProvider(provider: Page, { email }) {
  await field(provider, 'E-mail address').fill(email);
  // In the desktop app, the page is gone before the click is over.
  await button(provider, 'Continue')
    .click()
    .catch((error) => {
      if (!provider.isClosed()) throw error;
    });
}

/** Signs in and out by each of the four ways. `openProvider` gives the page that shows the provider. */
export async function signInEveryWay(page: Page, who, returnsTo: RegExp, openProvider: (click) => Promise<Page>) {
  const ways = [
    async () => {
      await expect(page.getByRole('img', { name: 'Show another picture' })).toHaveJSProperty('naturalWidth', 240);
      await enterPassword(page, who);
    },
    async () => {
      await page.getByRole('tab', { name: 'E-mail code' }).click();
      await field(page, 'E-mail address').fill(who.email);
      await enterSentCode(page, who.email);
      await button(page, 'Sign in').click();
    },
    async () => {
      await page.getByRole('tab', { name: 'Phone code' }).click();
      await field(page, 'Phone number').fill(who.phone);
      await enterSentCode(page, `+1${who.phone}`);
      await button(page, 'Sign in').click();
    },
    async () => answerProvider(await openProvider(() => button(page, 'Continue with Sample ID').click()), who),
  ];
  await confirmPhone(page, who);
  await expect(page).toHaveURL(returnsTo);
  for (const signIn of ways) {
    await signOut(page, who.name);
    await signIn();
    await expect(button(page, who.name)).toBeVisible({ timeout: 60_000 });
    await expect(page).toHaveURL(returnsTo);
  }
}

/** The simulator's page that a click opens in the desktop app's controlled window. */
export async function providerPage(app, click) {
  await click();
  return pageAt(app, 'http://127.0.0.1');
}
