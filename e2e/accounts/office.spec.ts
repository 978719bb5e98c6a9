import ExcelJS from 'exceljs';
import { expect, test } from '../support/index.ts';
import { button, field } from './steps.ts';

test('staff add, find, edit and export with the kit, and the audit log has it @long', async ({
  samplePage: page,
  samplePlatform,
}) => {
  await page.goto(`${samplePlatform.url}/admin/enterprise`);
  const dialog = page.getByRole('dialog');
  await button(page, 'Add').click();
  await button(page, 'Save').click();
  await expect(field(dialog, 'English name')).toHaveAccessibleDescription('Fill this in.');
  const name = '<i>Tea</i> & Co (fictional)';
  await field(dialog, 'English name').fill(name);
  await page.keyboard.press('Escape');
  await field(dialog, 'Industry (optional)').fill('food');
  await page.getByRole('option', { name: 'Food and agriculture' }).click();
  await button(page, 'Save').click();
  await page.getByRole('searchbox').fill('tea');
  await expect(page.locator('tbody tr')).toHaveText([/<i>Tea<\/i> & Co.*Food and agriculture/]);

  await button(page, 'Actions').click();
  await page.getByRole('menuitem', { name: 'Edit' }).click();
  await field(dialog, 'Seats').fill('12');
  await button(page, 'Save').click();
  await expect(page.getByRole('cell', { name: '12', exact: true })).toBeVisible();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()]);
  const [sheet] = (await new ExcelJS.Workbook().xlsx.readFile(await download.path())).worksheets;
  expect([sheet.rowCount, sheet.getCell('A2').value, sheet.getCell('D2').value]).toEqual([2, name, 12]);

  await button(page, 'System').click();
  await page.getByRole('link', { name: 'Audit log' }).click();
  await expect(page.getByRole('cell', { name: 'Enterprises: Edit' })).toBeVisible();
  await page.getByRole('link', { name: 'API', exact: true }).click();
  await page.getByText('POST /api/auth/login', { exact: true }).click();
  await expect(page.locator('pre').first()).toContainText('username: string');
});

test("feedback reaches staff, and their answer shows at once in the sender's bell", async ({
  samplePage: staff,
  samplePlatform,
  browser,
}) => {
  const page = await (await browser.newContext()).newPage();
  await samplePlatform.signIn(page, 'newcomer');
  await page.goto(`${samplePlatform.url}/feedback`);
  await field(page, 'Description').fill('<script>alert(1)</script>');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('notes') });
  await button(page, 'Send').click();
  await expect(page.getByRole('article')).toContainText('<script>alert(1)</script>');
  await expect(page.getByRole('link', { name: 'Messages: 1 unread' })).toBeVisible();

  await staff.goto(`${samplePlatform.url}/admin/feedback`);
  await button(staff, 'Details').first().click();
  await expect(button(staff, 'notes.txt (5 B)')).toBeVisible();
  await button(staff, 'Edit').click();
  await field(staff.getByRole('dialog', { name: 'Edit' }), 'Status').selectOption('Processed');
  await button(staff, 'Save').click();

  await page.getByRole('link', { name: 'Messages: 2 unread' }).click();
  await button(page, 'Mark all as read').click();
  await expect(page.getByRole('link', { name: 'Messages: 0 unread' })).toBeVisible();
  await page.goto(`${samplePlatform.url}/admin/user`);
  await expect(page.getByText('You do not have access rights.')).toBeVisible();
  await page.context().close();
});
