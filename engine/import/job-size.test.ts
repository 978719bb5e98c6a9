import { truncateSync } from 'node:fs';
import { basename } from 'node:path';
import { DuckDBConnection } from '@duckdb/node-api';
import { expect, it, onTestFinished, vi } from 'vitest';
import { jobSize } from './job-size.ts';
import { holding, lines, writeFiles } from './testing/importing.ts';

const file = (...rows) => lines('date,flow,partner,valueUsd', ...rows.map((row) => `2024-09,import,${row}`));

it.each([
  ['small', 1000],
  ['usual', 1e6],
  ['large', 130e6],
])('previews and replaces alike in a %s job', async (size, bytes) => {
  const { run, records, workspace } = await holding(file('Rest of EU-28,45', 'Germany,55'));
  await run(file('France,30', 'Spain,5'));
  const paths = writeFiles({ 'revised.csv': file('France,35', 'Spain,5'), 'left-out.dat': file().repeat(30) });
  truncateSync(paths[1], bytes);
  const files = paths.map((path) => ({ path, name: basename(path) }));
  expect(await jobSize(files, await workspace.store.snapshot())).toBe(size);

  const overrides = { 'left-out.dat': { skip: true } };
  expect((await run(paths, { overrides, dryRun: true })).files[0].counts).toMatchObject({ imported: 1, duplicates: 1 });
  await run(paths, { overrides, overlap: 'replace' });
  const stored = (await records()).map(({ partner, valueUsd }) => `${partner} ${valueUsd}`);
  expect(stored.sort()).toEqual(['DE 55', 'ES 5', 'FR 35', 'Rest of EU-28 5']);
});

/** The statements that match fail for lack of memory, that many times. Gives all statements that were run. */
function starve(pattern, times) {
  const { run } = DuckDBConnection.prototype;
  const spy = vi.spyOn(DuckDBConnection.prototype, 'run').mockImplementation(function (statement, ...rest) {
    const isStarved = pattern.test(statement) && times-- > 0;
    return isStarved ? Promise.reject(new Error('Out of Memory Error')) : run.call(this, statement, ...rest);
  });
  onTestFinished(() => spy.mockRestore());
  return () => spy.mock.calls.map(([statement]) => statement);
}

it.each([
  ['reading', /^CREATE TABLE grid/],
  ['checking', /^\s*INSERT INTO staged/],
  ['storing', /^\s*COPY.*segment=/s],
])('begins again as a large job if memory runs out while %s', async (_, pattern) => {
  const { run, records } = await holding(file('Germany,55'));
  const statements = starve(pattern, 1);
  await run(file('France,35', 'Spain,5'), { overlap: 'add' });
  expect(statements().filter((statement) => /^ATTACH .* AS tables/.test(statement))).toHaveLength(1);
  const stored = (await records()).map(({ partner, valueUsd }) => `${partner} ${valueUsd}`);
  expect(stored).toEqual(['DE 55', 'FR 35', 'ES 5']);
});

it('stores nothing if a large job lacks memory too', async () => {
  const { run, records } = await holding(file('Germany,55'));
  starve(/^\s*COPY.*segment=/s, 2);
  await expect(run(file('France,35'), { overlap: 'add' })).rejects.toThrow(/memory/i);
  expect(await records()).toMatchObject([{ partner: 'DE', valueUsd: 55 }]);
});
