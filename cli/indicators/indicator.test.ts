import { execFile } from 'node:child_process';
import { expect, it } from 'vitest';
import { CLI } from '../../server/testing/built-cli.ts';
import { shopServer } from '../../server/testing/shop.ts';

const shipment = (date, exporter, tonnes, price) => ({
  ...{ date, exporter, flow: 'export', reporter: 'BR', hs: '090111' },
  ...{ weightKg: tonnes * 1000, valueUsd: tonnes * 1000 * price },
});

it('prints indicators of a workspace, and of what an account has bought on a platform', async () => {
  const records = [
    shipment('2023-05-02', 'Old', 100, 2),
    shipment('2024-05-31', 'Dear', 60, 3),
    shipment('2024-05-31', 'Cheap', 60, 2),
  ];
  const { url, buyer, buy, workspace } = await shopServer({ records });
  await buy(buyer);
  const run = (...args) =>
    new Promise((resolve) => {
      const env = { ...process.env, PORTOLAN_TOKEN: buyer.token };
      execFile(process.execPath, [CLI, 'indicator', ...args], { env }, (error, stdout) =>
        resolve(args.includes('--json') ? { status: error?.code ?? 0, ...JSON.parse(stdout) } : stdout),
      );
    });
  const [local, remote] = [
    ['--data', workspace.dataDir],
    ['--server', url],
  ];
  expect(await run('change', '--base', '2023', '--year', '2024', ...local, '--json')).toMatchObject({
    status: 0,
    volumeEffectUsd: 45_000,
    priceEffectUsd: 55_000,
    unpricedEffectUsd: 0,
  });
  expect(await run('benchmark', '--company', 'cheap', '--per', 't', ...local)).toMatch(
    /Charged below the market \(USD\): 60,000\.00[^]*Price \(USD\/t\)[^]*2,000\.00/,
  );
  expect(await run('concentration', '--by', 'exporter', ...remote, '--json')).toMatchObject({ status: 0, hhi: 5200 });
  expect(await run('concentration', '--base', '2023', ...local, '--json')).toMatchObject({
    status: 2,
    error: { message: 'The indicator concentration does not take --base.' },
  });
});
