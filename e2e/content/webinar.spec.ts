import { readFileSync } from 'node:fs';
import { button } from '../accounts/steps.ts';
import { approve, link } from '../shop/steps.ts';
import { expect, test } from '../support/index.ts';

test.use({ timezoneId: 'Asia/Shanghai' });

test('a user buys a webinar and plays it, and puts another into their calendar @long', async ({
  samplePlatform,
  page,
}) => {
  await samplePlatform.signIn(page, 'colleague');
  await page.goto(`${samplePlatform.url}/webinar?state=replay`);
  await link(page, 'Finding a second supplier in an hour').click();
  await expect(page.getByText('Unlock it to watch')).toBeVisible();
  await button(page, 'Unlock the replay').click();
  await button(page, 'Bank card').click();
  await button(page, 'Continue to pay').click();
  await approve(page);
  await expect(page.getByText('Paid. Thank you.')).toBeVisible();

  await link(page, 'Open the webinar').click();
  const video = page.locator('video');
  await expect(video).toHaveJSProperty('duration', 30);
  await video.evaluate((player: HTMLVideoElement) => Object.assign(player, { currentTime: 20, muted: true }).play());
  await expect.poll(() => video.evaluate((player: HTMLVideoElement) => player.currentTime)).toBeGreaterThan(20.2);

  await link(page, 'All webinars').click();
  await link(page, 'From lithium carbonate to batteries').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Add to my calendar').click()]);
  const hourInUtc = Number(/^DTSTART:\d{8}T(\d\d)0000Z/m.exec(readFileSync(await download.path(), 'utf8'))[1]);
  await expect(page.locator('.listing-purchase')).toContainText(
    new RegExp(`· ${String((hourInUtc + 8) % 24).padStart(2, '0')}:00.*GMT\\+8`),
  );
});
