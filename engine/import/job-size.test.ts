import { truncateSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, it } from 'vitest';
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
