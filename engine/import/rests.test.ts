import { describe, expect, it } from 'vitest';
import { holding, importer, lines } from './testing/importing.ts';

const file = (...rows) => lines('date,flow,partner,valueUsd', ...rows.map((row) => `2024-09,import,${row}`));
const GROUP = file('Rest of EU-28,45', 'Germany,55');
const FRANCE = file('France,30');
const NETTED = { DE: 55, FR: 30, 'Rest of EU-28': 15 };

const byPartner = async ({ records }) =>
  (await records()).reduce(
    (sums, { partner, valueUsd }) => ({ ...sums, [partner]: (sums[partner] ?? 0) + valueUsd }),
    {},
  );

describe('the rest of a total', () => {
  it('gives up a member that comes later, until that is undone', async () => {
    const into = await holding(GROUP);
    const { importId, files, summary } = await into.run(FRANCE);
    expect(summary).toMatchObject({ records: 1, valueUsd: 30 });
    expect(files[0].warnings).toContainEqual({ code: 'restsAdjusted', params: { count: 1 } });
    expect(await byPartner(into)).toEqual(NETTED);
    await into.workspace.store.undo(importId);
    expect(await byPartner(into)).toEqual({ DE: 55, 'Rest of EU-28': 45 });
  });

  it.each([
    ['later', [GROUP, FRANCE]],
    ['earlier', [FRANCE, GROUP]],
    ['in the same import', [{ 'a.csv': GROUP, 'b.csv': FRANCE }]],
    ['with the total again', [GROUP, file('Rest of EU-28,70', 'France,30')]],
  ])('counts a member once that comes %s, and then finds only duplicates', async (_name, imports) => {
    const into = await importer();
    for (const files of imports) expect((await into.run(files)).overlap).toBeNull();
    expect(await byPartner(into)).toEqual(NETTED);
    for (const files of imports)
      expect(await into.run(files)).toMatchObject({ overlap: null, summary: { records: 0 } });
    expect(await byPartner(into)).toEqual(NETTED);
  });

  it('follows revisions of its member and of its total', async () => {
    const into = await holding(GROUP);
    await into.run(FRANCE);
    await into.run(file('France,35'), { overlap: 'replace' });
    expect(await byPartner(into)).toEqual({ DE: 55, FR: 35, 'Rest of EU-28': 10 });
    await into.run(file('Rest of EU-28,50', 'Germany,60'), { overlap: 'replace' });
    expect(await byPartner(into)).toEqual({ DE: 60, FR: 35, 'Rest of EU-28': 15 });
  });

  it('is the narrowest that holds the member, and goes when nothing is left', async () => {
    const into = await holding(file('Rest of World,200', 'Rest of EU-28,45', 'Germany,55'));
    const { files } = await into.run(file('France,50', 'Peru,21', 'Rest of ASEAN,9'));
    expect(await byPartner(into)).toEqual({ DE: 55, FR: 50, PE: 21, 'Rest of ASEAN': 9, 'Rest of World': 170 });
    expect(files[0].warnings).toContainEqual({ code: 'restsExceeded', params: { count: 1 } });
  });

  it.each([
    ['reporters', '2024,Rest of EU-28,85,,,45', '2024,France,85,,,30'],
    ['goods', '2024,Spain,85,Rest of 85,,45', '2024,Spain,8501,,,30'],
    ['all goods', '2024,Spain,,Rest of all goods,,45', '2024,Spain,0901,,,30'],
    ['months', '2024,Spain,85,,Rest of 2024,45', '2024-02,Spain,85,,,30'],
  ])('is kept right over %s', async (_name, rest, member) => {
    const wide = (row) => lines('flow,date,reporter,hs,product,description,valueUsd', `import,${row}`);
    const { run, records } = await holding(wide(rest));
    expect((await run(wide(member))).overlap).toBeNull();
    expect((await records()).map(({ valueUsd }) => valueUsd)).toEqual([30, 15]);
  });
});
