import { execFile } from 'node:child_process';
import { expect, it } from 'vitest';
import { CLI } from '../server/testing/built-cli.ts';
import { storeRecords } from '../server/testing/records.ts';
import { temporaryDir } from '../server/testing/workspace.ts';
import { openWorkspace } from '../server/storage/open-workspace.ts';

it('suggests names as they were imported, merges them for stats, and takes that back', async () => {
  const dataDir = temporaryDir();
  const json = (...args) =>
    new Promise((resolve) =>
      execFile(process.execPath, [CLI, ...args, '--data', dataDir, '--json'], (_error, stdout) =>
        resolve(JSON.parse(stdout)),
      ),
    );
  const workspace = await openWorkspace({ dataDir });
  const spellings = ['ACME CO., LTD.', 'ACME CO LTD.', 'Acme Company Limited'];
  const exporters = [...spellings, spellings[0], 'Acme Textiles'];
  await storeRecords(
    workspace,
    exporters.map((exporter) => ({ exporter, valueUsd: 1 })),
  );
  await workspace.close();

  expect(await json('names')).toEqual({
    suggestions: [{ names: spellings, mentions: 4, reasons: ['legalForm'], sure: true }],
  });
  const { step } = await json('names', '--accept');
  expect((await json('stats', '--by', 'exporter')).rows[0]).toMatchObject({ exporter: 'ACME CO., LTD.', valueUsd: 4 });
  expect(await json('names', '--undo-step', String(step))).toEqual({ merges: 1 });
});
