import { join } from 'node:path';
import { expect, ROOT, test } from '../support/index.ts';
import { button, field, person, register } from './steps.ts';

test('an article keeps its pictures while one types, and outlives the end of the sign-in @long', async ({
  page,
  samplePlatform,
}) => {
  await samplePlatform.signIn(page, 'editor');
  await page.goto(`${samplePlatform.url}/admin/news/write`);
  await field(page, 'English title').fill('Unsaved');
  const text = field(page, 'English text');
  async function insertPicture(count: number) {
    await page
      .locator('.rich-editor input[type=file]')
      .first()
      .setInputFiles(join(ROOT, 'resources', 'icon.png'));
    await expect(text.locator('img[src]')).toHaveCount(count);
    await expect(text).toBeFocused();
  }
  await insertPicture(1);
  await insertPicture(2);
  await page.keyboard.type('ad');
  await page.keyboard.press('ArrowLeft');
  await insertPicture(3);
  await page.keyboard.type('c');
  await insertPicture(4);
  await expect(text).toHaveText('acd');

  await page.context().clearCookies();
  await button(page, 'Save').click();
  await expect(page).toHaveURL(/\/sign-in$/);
  const other = await page.context().newPage();
  await samplePlatform.signIn(other, 'editor');
  await expect(field(other, 'English title')).toHaveValue('Unsaved');
  await expect(field(other, 'English text').locator('img[src]')).toHaveCount(4);
  await button(other, 'Save').click();
  await expect(other).toHaveURL(/write\/\d+$/);
  await other.goto(`${samplePlatform.url}/admin/news/write`);
  await expect(field(other, 'English title')).toHaveValue('');
});

test('a tab returns to its own page, and a booking leaves the screen with its user @long', async ({
  page,
  samplePlatform: { url },
}) => {
  const who = person(7);
  await page.goto(`${url}/my-collection`);
  await expect(page).toHaveURL(/\/sign-in$/);
  const other = await page.context().newPage();
  await other.goto(`${url}/term-of-service`);
  await expect(other.getByRole('heading', { level: 1 })).toBeVisible();
  await register(page, who);
  await expect(page).toHaveURL(/\/my-collection$/);

  await page.goto(`${url}/schedule`);
  await page.locator('input[type=datetime-local]').fill(new Date(Date.now() + 3e8).toISOString().slice(0, 16));
  await page.locator('[name=designation]').fill('Buyer');
  await page.locator('[name=description]').fill('A private wish');
  await page.getByRole('checkbox').press('Space');
  await page.locator('.form-submit').click();
  await expect(page.locator('.demo')).toContainText('A private wish');
  await button(page, who.name).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(page).toHaveURL(/\/schedule$/);
  await expect(field(page, 'E-mail address')).toHaveValue('');
});

test('a dialog names its row, and acts only on the version that it showed @long', async ({
  samplePage: page,
  samplePlatform: { url },
}) => {
  const other = await page.context().newPage();
  async function open(on, command: string) {
    await on.goto(`${url}/admin/user?userName=newcomer`);
    await button(on, 'Actions').click();
    await on.getByRole('menuitem', { name: command }).click();
    await expect(on.getByRole('dialog')).toContainText('newcomer');
    return on.getByRole('dialog');
  }
  const dialog = await open(page, 'Edit');
  await button(dialog, 'Save').click();
  await expect(dialog).toContainText('This is how it is already');
  await field(page, 'Full name').fill('Typed first');
  for (const status of ['Disabled', 'Active']) {
    await button(await open(other, 'Enable or disable'), 'Enable or disable').click();
    await expect(other.getByRole('cell', { name: status })).toBeVisible();
    if (status === 'Active') break;
    await button(dialog, 'Save').click();
    await expect(dialog.getByRole('alert')).toContainText('This changed in the meantime');
    await button(dialog, 'Go on from this version').click();
    await button(dialog, 'Save').click();
    await expect(page.getByRole('cell', { name: 'Typed first' })).toBeVisible();
  }
});
