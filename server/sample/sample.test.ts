import { describe, expect, it } from 'vitest';
import { readerOf, storeRecords, totalOf } from '../testing/records.ts';
import { testServer, testWorkspace } from '../testing/workspace.ts';
import { runQuery } from '../../engine/query/index.ts';
import { fillSample } from './index.ts';

async function sample(options) {
  const workspace = await testWorkspace();
  await fillSample(workspace, options);
  return workspace;
}

describe('the sample', () => {
  it('is the same for one seed, and another for the next', async () => {
    const totals = [];
    for (const seed of [1, 1, 2]) totals.push(await totalOf(await sample({ rows: 500, seed })));
    expect(totals[0].records).toBe(500);
    expect(totals[1]).toEqual(totals[0]);
    expect(totals[2].valueUsd).not.toBe(totals[0].valueUsd);
  });

  it('looks like trade: many products, six years, a few large traders, gaps and Chinese names', async () => {
    const reader = await readerOf(await sample({ rows: 20_000 }));
    const by = (field) => runQuery(reader, { by: [field] });
    expect((await by('hs')).groupCount).toBeGreaterThanOrEqual(35);
    expect((await by('year')).groupCount).toBe(6);
    const { rows, total } = await by('trader');
    const largestTenth = rows.slice(0, rows.length / 10).reduce((sum, { figures }) => sum + figures.valueUsd, 0);
    expect(largestTenth / total.valueUsd).toBeGreaterThan(0.5);
    expect(rows.some(({ keys }) => /\p{Script=Han}/u.test(keys[0] ?? ''))).toBe(true);
    expect(total.priceCoverage).toBeGreaterThan(0.8);
    expect(total.priceCoverage).toBeLessThan(1);
  });

  it('gives the buyer some of even a few records, and the newcomer none', async () => {
    const server = await testServer();
    await fillSample(server.workspace, { rows: 10 });
    const heldBy = async (username) => (await (await server.as(username)).call('holdings')).records;
    expect(await heldBy('admin')).toBe(10);
    expect(await heldBy('buyer')).toBeGreaterThan(0);
    expect(await heldBy('buyer')).toBeLessThan(10);
    expect(await heldBy('newcomer')).toBe(0);
    expect((await server.visitor.call('workspaceInfo')).sample).toBe(true);
  });

  it("never mixes with a user's records", async () => {
    const workspace = await testWorkspace();
    await storeRecords(workspace, [{ valueUsd: 1 }]);
    await expect(fillSample(workspace, { rows: 10 })).rejects.toMatchObject({ code: 'workspaceNotEmpty' });
    expect((await totalOf(workspace)).records).toBe(1);
  });
});
