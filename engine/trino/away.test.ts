import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { readerOf, storeRecords } from '../../server/testing/records.ts';
import { exported, line, shopServer } from '../../server/testing/shop.ts';
import { testWorkspace } from '../../server/testing/workspace.ts';
import { countRecords } from '../query/index.ts';
import { TrinoClient } from './client.ts';

async function standIn(answer) {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, user: 'portolan', catalog: 'hive', schema: 'portolan' };
}

const json = (response, body) => response.setHeader('content-type', 'application/json').end(JSON.stringify(body));

it('names an engine that is away, and the shop sells without it', async () => {
  const server = await shopServer({ trino: await standIn((request) => request.destroy()) });
  const { buyer, workspace } = server;
  const { orderNo } = await server.buy(buyer, [{ item: line() }]);
  expect(
    (await workspace.db.selectFrom('orders').select('delivered_at').where('order_no', '=', orderNo).execute())[0]
      .delivered_at,
  ).not.toBeNull();
  expect((await buyer.envelope('query', {})).msg).toBe('apiMsg.engineUnreachable');
  expect(await exported(buyer)).toBe('engineUnreachable');
  expect((await fetch(`${server.url}/readyz`)).status).toBe(200);
});

it.each([
  ['a proxy without it', (_, response) => response.writeHead(503).end(), 'HTTP 503'],
  ['a wrong password', (_, response) => response.writeHead(401).end(), 'HTTP 401'],
  [
    'a cluster with no worker',
    (_, response) => json(response, { error: { errorName: 'NO_NODES_AVAILABLE' } }),
    'NO_NODES_AVAILABLE',
  ],
])('names the cause with %s', async (_, answer, reason) => {
  const workspace = await testWorkspace({ trino: await standIn(answer) });
  await storeRecords(workspace, [{ valueUsd: 1 }]);
  await expect(countRecords(await readerOf(workspace), {})).rejects.toMatchObject({
    code: 'engineUnreachable',
    params: { reason },
  });
});

it('cancels a query that nobody waits for', async () => {
  const [controller, canceled] = [new AbortController(), Promise.withResolvers()];
  const config = await standIn(({ method, url }, response) => {
    if (method === 'POST') json(response, { nextUri: `${config.url}/v1/statement/1` });
    else if (method === 'GET') controller.abort();
    else canceled.resolve(`${method} ${url}`);
  });
  await expect(Array.fromAsync(new TrinoClient(config).pages('SELECT 1', controller.signal))).rejects.toThrow(
    'aborted',
  );
  expect(await canceled.promise).toBe('DELETE /v1/statement/1');
});
