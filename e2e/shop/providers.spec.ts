import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { answerProvider, button, field } from '../accounts/steps.ts';
import { expect, portolan, ROOT, test as base } from '../support/index.ts';
import { approve, link, orderCoffee } from './steps.ts';

/** The sample, served in this process so that a test can act as its providers. */
const test = base.extend<{ sample }>({
  async sample({ folder }, use) {
    await portolan(folder, 'sample', '--rows', '20000');
    // Loaded late, so that a run that skips these tests does not compile the server.
    const { startServer } = await import('../../server/app.ts');
    const { simulators: onDemand } = await import('../../simulators/on-demand.ts');
    let simulators;
    const server = await startServer({
      mode: 'platform',
      port: 0,
      dataDir: folder,
      rendererDir: join(ROOT, 'out', 'renderer'),
      simulators: { ...onDemand, startAll: async (platformUrl) => (simulators = await onDemand.startAll(platformUrl)) },
    });
    async function signIn(page: Page, user: string) {
      await page.goto(server.url + (await portolan(folder, 'login-link', user)).path);
      await page.waitForURL(({ pathname }) => !pathname.endsWith('/set-token'));
    }
    await use({ ...server, simulators, signIn });
    await server.close();
  },
});

test('a buyer sees a decline, a dispute and its ends as they happen, and so do staff @long', async ({
  page,
  sample,
}) => {
  const { paypal } = sample.simulators.payments;
  async function pay() {
    await button(page, 'PayPal').click();
    await button(page, 'Continue to pay').click();
    await approve(page);
  }
  await sample.signIn(page, 'colleague');
  await page.goto(`${sample.url}/eShop`);
  await orderCoffee(page, 'USD');
  paypal.declinesCaptures = true;
  await pay();
  await expect(page.getByText('The payment was declined', { exact: true })).toBeVisible();
  paypal.declinesCaptures = false;
  await link(page, 'Back to the payment').click();
  await expect(page.getByText(/declined the payment/)).toBeVisible();
  await pay();
  await expect(page.getByText('Paid. Thank you.')).toBeVisible();

  const { reference, order_no: orderNo } = await sample.workspace.db
    .selectFrom('payments')
    .innerJoin('orders', 'orders.id', 'order_id')
    .select(['reference', 'order_no'])
    .orderBy('payments.id', 'desc')
    .executeTakeFirst();
  await page.goto(`${sample.url}/order/order-details/${orderNo}`);
  await paypal.refundInDashboard(reference, 1000);
  await expect(page.getByText('Partly refunded')).toBeVisible();
  await paypal.dispute(reference);
  await expect(page.getByText('Suspended', { exact: true })).toBeVisible();
  await expect(link(page, 'Open the data')).toBeHidden();
  await paypal.dispute(reference, 'won');
  await expect(link(page, 'Open the data')).toBeVisible();
  await paypal.dispute(reference, 'lost');
  await expect(page.getByText(/taken back in a dispute/).first()).toBeVisible();

  await sample.signIn(page, 'finance');
  await page.goto(`${sample.url}/admin/payment?keyword=${orderNo}`);
  await expect(page.getByRole('row', { name: new RegExp(orderNo) })).toContainText('Charged back');
  await page.goto(`${sample.url}/admin/overview`);
  await expect(page.getByRole('row', { name: /^USD/ })).toContainText('10.00');
});

test('an Entra ID user joins their account with a mailed code @long', async ({ page, sample }) => {
  const { sso, inbox } = sample.simulators;
  sso.habits.entra = 'plain';
  const { email, nickname } = await sample.workspace.db
    .selectFrom('users')
    .selectAll()
    .where('username', '=', 'colleague')
    .executeTakeFirst();
  await page.goto(`${sample.url}/sign-in`);
  await button(page, 'Continue with Sample ID').click();
  await answerProvider(page, { email });
  await expect(page.getByText(`An account already uses ${email}.`)).toBeVisible();
  await field(page, 'Verification code').fill(/\d{6}/.exec(inbox.list().findLast(({ to }) => to === email).text)[0]);
  await button(page, 'Sign in').click();
  await expect(button(page, nickname)).toBeVisible();
});
