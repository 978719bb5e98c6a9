import { execFile } from 'node:child_process';
import { expect, it } from 'vitest';
import { KEY, simulatedSources } from '../server/data/sources/testing/fetching.ts';
import { CLI } from '../server/testing/built-cli.ts';
import { temporaryDir } from '../server/testing/workspace.ts';
import { environmentOf } from '../simulators/index.ts';

it('fetches, names a month that fails, mends it by a refresh, and checks the sources', async () => {
  const simulators = await simulatedSources();
  const env = { ...process.env, ...environmentOf({ sources: simulators.config }), PORTOLAN_DATA: temporaryDir() };
  const run = (line) =>
    new Promise((resolve) =>
      execFile(process.execPath, [CLI, ...line.split(' '), '--json'], { env }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, json: JSON.parse(stdout), stderr }),
      ),
    );

  simulators.intercept = ({ query }) => (query.get('period') === '202302' ? { status: 400, body: KEY } : undefined);
  const first = await run('fetch comtrade --reporter Germany --hs 0901 --flow import --from 2023-01 --to 2023-02');
  expect(first).toMatchObject({
    status: 1,
    json: { importId: 1, requests: 3 },
    stderr: expect.stringContaining('Failed: 2023-02 for DE'),
  });
  expect((await run('sources fetched')).json.selections).toMatchObject([{ gaps: [{ periods: ['2023-02'] }] }]);
  simulators.intercept = undefined;
  expect(await run('refresh')).toMatchObject({ status: 0, json: { imports: [{ importId: 2, requests: 2 }] } });

  expect(await run('fetch hmrc --reporter DE --hs 0901 --from 2023-01')).toMatchObject({
    status: 2,
    json: { error: { code: 'sourceLacksReporter' } },
  });
  simulators.intercept = (_asked, service) => (service === 'ecb' ? { status: 200, body: 'Moved' } : undefined);
  const { status, json } = await run('sources check');
  expect([status, json.checks.map((check) => check.status)]).toEqual([1, ['ok', 'ok', 'ok', 'ok', 'ok', 'failed']]);
});
