import { expect, sampleServerPid, test } from './helpers.ts';

test('a panel that opens over another dialog takes the typing, and keeps it', async ({ sample: { app, page } }) => {
  const palette = page.getByRole('combobox', { name: 'Go to a view' });
  const find = page.getByRole('textbox', { name: 'Find in page' });
  const address = page.getByLabel('Address or login link');
  const dialogs = page.locator('.bp6-dialog');
  const exportButton = page.getByRole('button', { name: 'Export records' });

  const settled = async (openDialogs: number) => {
    await expect(dialogs).toHaveCount(openDialogs);
    await expect(page.locator('.bp6-overlay-enter, .bp6-overlay-appear')).toHaveCount(0);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  };
  const expectTypingIn = async (field, openDialogs: number) => {
    await expect(field).toBeVisible();
    await settled(openDialogs);
    await page.keyboard.type('ports');
    await expect(field).toHaveValue('ports');
    await page.keyboard.press('Escape');
    await expect(field).toBeHidden();
  };

  // The second time, since a dialog that has never been open is drawn a moment later.
  for (const [action, field, openDialogs] of [
    ['palette', palette, 1],
    ['palette', palette, 1],
    ['find', find, 0],
  ]) {
    await exportButton.focus();
    await app.menu(page, 'shortcuts');
    await settled(1);
    await app.menu(page, action);
    await expectTypingIn(field, openDialogs);
  }

  await test.step('one panel leads to the next, and the focus comes back after both', async () => {
    await exportButton.focus();
    await app.menu(page, 'workspaces');
    await settled(1);
    await dialogs.getByRole('button', { name: /^Connect/ }).click();
    await expectTypingIn(address, 1);
    await expect(exportButton).toBeFocused();
  });

  await test.step("over a page's own dialog, open or closing", async () => {
    await exportButton.click();
    await settled(1);
    await app.menu(page, 'palette');
    await expectTypingIn(palette, 2);
    await settled(1);
    await page.keyboard.press('Escape');
    await app.menu(page, 'palette');
    await expectTypingIn(palette, 1);
  });
});

test('an Enter that comes before the entries of the palette waits for them @long', async ({
  sample: { app, page },
}) => {
  test.skip(process.platform === 'win32', 'Windows cannot pause a process');
  const pid = await sampleServerPid(app);
  const palette = page.getByRole('combobox', { name: 'Go to a view' });
  const entries = page.getByRole('listbox', { name: 'Go to a view' }).getByRole('option');
  const pressWhileServerWaits = async (typed: string, ...keys: string[]) => {
    process.kill(pid, 'SIGSTOP');
    try {
      await app.menu(page, 'palette');
      await palette.fill(typed);
      await expect(entries).toHaveCount(0);
      for (const key of keys) await palette.press(key);
    } finally {
      process.kill(pid, 'SIGCONT');
    }
  };

  await pressWhileServerWaits('traders', 'Enter');
  await expect(page).toHaveURL(/trader$/);
  await pressWhileServerWaits('0901', 'Enter');
  await expect(page).toHaveURL(/market-trend\?hs=0901/);

  await test.step('typing on takes the Enter back', async () => {
    await pressWhileServerWaits('120', 'Enter', '1');
    await expect(entries.first()).toContainText('1201');
    await palette.press('Escape');
    await expect(palette).toBeHidden();
    await expect(page).toHaveURL(/market-trend\?hs=0901/);
  });
});
