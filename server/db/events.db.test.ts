import { expect, it } from 'vitest';
import { createUser } from '../accounts/auth/index.ts';
import { storeRecords } from '../testing/records.ts';
import { firstTopic, testServer, testWorkspace } from '../testing/workspace.ts';

it('streams an import to an open client', async () => {
  const { owner, workspace } = await testServer();
  const stream = await owner.send('events');
  await storeRecords(workspace, [{ valueUsd: 1 }]);
  expect(await firstTopic(stream)).toBe('trade');
  expect((await owner.call('holdings')).records).toBe(1);
});

it('replays what a client missed', async () => {
  const { owner, workspace } = await testServer();
  await workspace.events.publish('templates');
  expect(await firstTopic(await owner.send('events', {}, { 'last-event-id': '0' }))).toBe('templates');
});

it("tells nobody of another user's event, or of one that was rolled back", async () => {
  const { db, events } = await testWorkspace();
  const [first, second] = await Promise.all(
    ['first', 'second'].map((username) => createUser(db, 0, { username, email: null, roles: [] })),
  );
  const heard = [];
  await events.subscribe(first, ({ topic }) => heard.push(topic));
  await events.publish('jobs', { userId: second });
  const failing = db.transaction().execute(async (transaction) => {
    await events.publish('trade', { db: transaction });
    throw new Error('rolled back');
  });
  await expect(failing).rejects.toThrow('rolled back');
  await events.publish('templates', { userId: first });
  await expect.poll(() => heard, { timeout: 30_000 }).toEqual(['templates']);
});
