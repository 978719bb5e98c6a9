import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import { expect, it } from 'vitest';
import { CLI } from '../server/testing/built-cli.ts';
import { drop, monthFile } from '../server/testing/folders.ts';
import { temporaryDir } from '../server/testing/workspace.ts';

it('follows a folder, names the file that waits after importing the others, and says that the folder is gone', async () => {
  const [data, inbox] = [temporaryDir(), temporaryDir()];
  const run = (...args) =>
    new Promise((resolve) =>
      execFile(process.execPath, [CLI, ...args, '--data', data, '--json'], (error, stdout) =>
        resolve({ status: error?.code ?? 0, ...JSON.parse(stdout) }),
      ),
    );
  await run('follow', inbox);
  const asking = drop(inbox, 'a.csv', monthFile('2024-01', 400, 'Value'));
  drop(inbox, 'b.csv', monthFile('2024-02', 500));
  expect(await run('refresh')).toMatchObject({
    status: 2,
    imports: [{ file: expect.stringContaining('b.csv'), records: 2 }],
    error: { code: 'noCurrency', message: expect.stringMatching(/a\.csv waits[^]*--set currency/) },
  });
  await run('import', asking, '--set', 'currency=USD');
  expect(await run('refresh')).toEqual({ status: 0, imports: [], selections: [], runs: [] });

  rmSync(inbox, { recursive: true });
  expect(await run('refresh')).toMatchObject({ status: 1, error: { code: 'folderGone' } });
  expect(await run('unfollow', inbox)).toMatchObject({ status: 0 });
});
