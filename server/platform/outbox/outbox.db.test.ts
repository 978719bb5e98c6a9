import { expect, it } from 'vitest';
import { HOUR, MINUTE } from '../../../engine/runtime/clock.ts';
import { accountsServer } from '../../testing/accounts.ts';
import { testConfig, testWorkspace } from '../../testing/workspace.ts';
import { queueMail } from './index.ts';

const mail = (number = 0) => ({ to: `n${number}@sample.example`, subject: '主题 <b>', text: 'Line one\n.\nLine two' });
const PATIENCE = { timeout: 30_000 };
const waiting = ({ db }) => db.selectFrom('outbox').select('attempts').execute();

it('tries again later while the mail server is busy, and keeps nothing once the mail is sent', async () => {
  const { workspace, simulators, clock, nextMessage, logged } = await accountsServer();
  simulators.mail.refuseWith = 451;
  await queueMail(workspace, mail());
  await expect.poll(() => logged.length, PATIENCE).toBeGreaterThan(0);
  expect(await waiting(workspace)).toHaveLength(1);
  simulators.mail.refuseWith = undefined;
  clock.advance(3 * MINUTE);
  expect(await nextMessage(mail().to)).toMatchObject(mail());
  await expect.poll(() => waiting(workspace), PATIENCE).toEqual([]);
});

it('gives up on a recipient who does not exist, and sends no mail that is out of date', async () => {
  const { workspace, simulators, clock, nextMessage } = await accountsServer();
  simulators.mail.refuseWith = 550;
  await queueMail(workspace, mail(1));
  await expect.poll(() => waiting(workspace), PATIENCE).toEqual([]);
  simulators.mail.refuseWith = undefined;
  await queueMail({ ...workspace, clock: { now: () => clock.now() - HOUR } }, mail(2), MINUTE);
  await queueMail(workspace, mail(3));
  await nextMessage(mail(3).to);
  expect(simulators.inbox.list()).toHaveLength(1);
});

it('sends what was stored before a restart', async () => {
  const config = await testConfig();
  await queueMail(await testWorkspace(config), mail());
  const { nextMessage } = await accountsServer(config);
  expect(await nextMessage(mail().to)).toMatchObject(mail());
});
