import { copyFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { segmentFile } from '../store/index.ts';
import { holding, lines } from './testing/importing.ts';

const file = (name, month, value) => ({ [name]: lines('date,flow,hs,valueUsd', `${month}-05,import,0901,${value}`) });

it('does not look for duplicates in a damaged segment, where it would miss them', async () => {
  const into = await holding(file('january.csv', '2024-01', 1));
  await into.run(file('february.csv', '2024-02', 20));
  const { dir, segments } = await into.workspace.store.snapshot();
  const [january, february] = segments.map(({ id }) => segmentFile(dir, id, 'records'));
  // Damage that still decodes.
  copyFileSync(february, january);
  await expect(into.run(file('again.csv', '2024-01', 1))).rejects.toMatchObject({ code: 'segmentUnreadable' });
  // A new month can have no duplicates, so it is compared with nothing.
  expect((await into.run(file('march.csv', '2024-03', 300))).summary).toMatchObject({ records: 1, valueUsd: 300 });
});
