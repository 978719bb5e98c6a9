import { request } from 'node:http';
import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';
import { startServer } from './app.ts';
import { MINUTE } from '../engine/runtime/clock.ts';
import { platformLog } from './logging.ts';
import { outcome, tally } from './testing/accounts.ts';
import { storeRecords } from './testing/records.ts';
import { apiClient, firstTopic, movableClock, testConfig, testServer } from './testing/workspace.ts';

it('refuses simulators unless it is a sandbox, which says so and can take simulated payments', async () => {
  await expect(testServer({ simulatedBy: 'STRIPE_URL' })).rejects.toThrow(/PORTOLAN_STRIPE_URL.*--sandbox/);
  const { visitor } = await testServer({ simulatedBy: 'SMS_URL', sandbox: true });
  expect(await visitor.call('workspaceInfo')).toMatchObject({ sandbox: true, sample: false, sampleTools: false });
  expect((await visitor.call('payTypes', { currencyCode: 'CNY' })).map(({ payType }) => payType)).toContain('alipay');
});

it('tells its health and figures, and logs each request under its id, without its query', async () => {
  const lines = [];
  const { log, onAnswered } = platformLog('debug', { write: (line) => lines.push(JSON.parse(line)) });
  const { url, visitor, workspace } = await testServer({
    log,
    onAnswered,
    metricsToken: 'scraper',
    publicUrl: 'https://trade.example',
    queryMs: 1,
  });
  const answer = await visitor.send(
    'findUserByEmail',
    { email: 'private@sample.example' },
    { 'x-request-id': 'from-the-proxy' },
  );
  expect(Object.fromEntries(answer.headers)).toMatchObject({
    'x-request-id': 'from-the-proxy',
    'strict-transport-security': 'max-age=31536000',
    'x-frame-options': 'DENY',
  });
  await answer.text();
  await expect
    .poll(() => lines)
    .toMatchObject([{ requestId: 'from-the-proxy', route: '/api/system/user/findUserByEmail', status: 200 }]);
  expect(JSON.stringify(lines)).not.toContain('private');

  await visitor.envelope('getInfo');
  await storeRecords(workspace, [{ date: '2024-01', valueUsd: 1 }]);
  expect((await fetch(`${url}/metrics`)).status).toBe(401);
  const metrics = await (await fetch(`${url}/metrics`, { headers: { authorization: 'Bearer scraper' } })).text();
  for (const line of [
    'portolan_request_failures_total{code="unauthorized"} 1',
    'portolan_records 1',
    'process_cpu_seconds_total',
  ])
    expect(metrics).toContain(line);

  const statuses = () =>
    Promise.all(['healthz', 'readyz'].map(async (probe) => (await fetch(`${url}/${probe}`)).status));
  expect(await statuses()).toEqual([200, 200]);
  await workspace.db.schema.alterTable('counters').renameTo('elsewhere').execute();
  expect(await statuses()).toEqual([200, 503]);
  await workspace.db.schema.alterTable('elsewhere').renameTo('counters').execute();
});

it('gives its figures to a scraper that has the token and asks the node by its own address', async () => {
  const statusOf = async ({ url }, authorization) => {
    const asked = request(`${url}/metrics`, { headers: { host: 'node-2.example', authorization } });
    const [response] = await once(asked.end(), 'response');
    return response.resume().statusCode;
  };
  const guarded = await testServer({ allowedHosts: ['trade.example'], metricsToken: 'scraper' });
  expect(await statusOf(guarded, 'Bearer scraper')).toBe(200);
  expect(await statusOf(guarded, 'Bearer wrong')).toBe(401);
  expect(await statusOf(await testServer(), '')).not.toBe(200);
});

it('stops a query that takes too long, and says so', async () => {
  const { owner, workspace } = await testServer({ queryMs: 1 });
  await storeRecords(workspace, [{ date: '2024-01', valueUsd: 1 }]);
  expect(outcome(await owner.envelope('selection', { filter: {} }))).toBe('queryTooSlow');
});

it('shares sign-ins, live updates and the request limit between two nodes', async () => {
  const clock = movableClock();
  const config = await testConfig({ clock, requestsPerMinute: 150 });
  const [first, second] = await Promise.all([testServer(config), testServer(config)]);
  const elsewhere = apiClient(second.url, first.owner.token);
  const heard = firstTopic(await elsewhere.send('events'));
  await first.owner.call('saveExportTemplate', { name: 'Shared', columns: ['date'], language: 'en', summaries: [] });
  expect(await heard).toBe('templates');

  const answers = [];
  for (let turn = 0; turn < 130; turn++)
    for (const { visitor } of [first, second]) answers.push(await visitor.envelope('workspaceInfo'));
  // The limit, and the one batch that the second node lets through before it books any.
  expect(tally(answers)).toEqual({ ok: 200, tooManyRequests: 60 });
  expect(outcome(await elsewhere.envelope('getInfo'))).toBe('ok');
  clock.advance(MINUTE);
  expect(outcome(await second.visitor.envelope('workspaceInfo'))).toBe('ok');
});

it('answers the calls in hand before it closes, and takes no new ones', async () => {
  const server = await startServer({ mode: 'platform', port: 0, shutdownMs: MINUTE, ...(await testConfig()) });
  onTestFinished(() => server.close());
  const headers = { 'content-type': 'application/json', expect: '100-continue' };
  const slow = request(`${server.url}/api/business/news/searchNewsFromEs`, { method: 'POST', headers });
  await once(slow, 'continue');
  const closing = server.close();
  await expect(fetch(`${server.url}/healthz`)).rejects.toThrow();
  const [response] = await once(slow.end('{"keyword":"tea"}'), 'response');
  expect(JSON.parse(Buffer.concat(await response.toArray()))).toMatchObject({ code: 200, total: 0 });
  await closing;
});
