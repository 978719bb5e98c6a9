import { expect, it, vi } from 'vitest';
import { jobSize } from './job-size.ts';
import { holding, lines } from './testing/importing.ts';

vi.mock('./job-size.ts');

const file = (...rows) => lines('date,flow,partner,valueUsd', ...rows.map((row) => `2024-09,import,${row}`));

it.each(['small', 'usual', 'large'])('previews and replaces alike in a %s job', async (size) => {
  jobSize.mockResolvedValue(size);
  const { run, records } = await holding(file('Rest of EU-28,45', 'Germany,55'));
  await run(file('France,30', 'Spain,5'));
  const revised = file('France,35', 'Spain,5');
  expect((await run(revised, { dryRun: true })).files[0].counts).toMatchObject({ imported: 1, duplicates: 1 });
  await run(revised, { overlap: 'replace' });
  const stored = (await records()).map(({ partner, valueUsd }) => `${partner} ${valueUsd}`);
  expect(stored.sort()).toEqual(['DE 55', 'ES 5', 'FR 35', 'Rest of EU-28 5']);
  expect(jobSize).toHaveBeenCalled();
});
