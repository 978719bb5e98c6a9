import { expect, it, onTestFinished } from 'vitest';
import { temporaryDir } from '../../server/testing/workspace.ts';
import { Scratch } from './scratch.ts';
import { ASIDE, createStaging, setAside, STAGED, unstage } from './staging.ts';

it('leaves no row both staged and aside when a large job’s checkpoint renumbers the rows', async () => {
  const scratch = await Scratch.open(temporaryDir(), 'large');
  onTestFinished(() => scratch.close());
  await createStaging(scratch);
  await scratch.run(
    `INSERT INTO ${ASIDE} BY NAME SELECT least(n % 10, 1) AS file_no, -n AS row_no FROM range(250000) AS t(n);
     INSERT INTO ${STAGED} BY NAME SELECT 2 AS file_no, n + 1 AS row_no FROM range(300000) AS t(n)`,
  );
  await unstage(scratch, 1);
  await scratch.run(`SET checkpoint_threshold = '1b'`);
  for (const last of [100_000, 200_000, 300_000]) {
    expect(await setAside(scratch, `row_no <= ${last}`, 'duplicate', 'duplicateRow')).toBe(100_000);
    expect([await scratch.count(STAGED), await scratch.count(ASIDE)]).toEqual([300_000 - last, 25_000 + last]);
  }
});
