import { expect, it } from 'vitest';
import { line, PATIENCE, shopServer } from '../../testing/shop.ts';

it('hands a file out only while all that it was made from is held', async () => {
  const { admin, buyer, buy, refund, user } = await shopServer();
  async function linkOf(client, filter) {
    const { id } = await client.call('startExport', {
      request: { kind: 'records', format: 'csv', filter },
      fileName: 'x',
    });
    await expect.poll(async () => (await client.call('job', { id })).status, PATIENCE).toBe('done');
    return async () => (await client.send('exportFile', { id })).status;
  }
  const coffee = await buy(buyer);
  await buy(buyer, [{ item: line({ productId: 2 }) }]);
  const analyst = await user('analyst', 'owner');
  const links = [
    await linkOf(buyer, {}),
    await linkOf(buyer, { include: { hs: ['0902'] } }),
    await linkOf(analyst, {}),
  ];
  const statuses = () => Promise.all(links.map((status) => status()));
  expect(await statuses()).toEqual([200, 200, 200]);
  await refund(coffee);
  await admin.call('userAuthRole', { userId: analyst.userId, roleIds: [] });
  expect(await statuses()).toEqual([403, 200, 403]);
});
