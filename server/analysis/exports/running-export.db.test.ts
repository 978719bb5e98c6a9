import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { exportRequestSchema } from '../../../contract/analysis/exports/index.ts';
import { HOUR, MINUTE } from '../../../engine/runtime/clock.ts';
import { storeRecords } from '../../testing/records.ts';
import { movableClock, temporaryDir, testWorkspace } from '../../testing/workspace.ts';
import { Engine } from '../../../engine/query/index.ts';
import { createUser } from '../../accounts/auth/index.ts';
import { runExport } from './run-export.ts';

it('writes the records that it began with, though they are compacted anew and cleaned up meanwhile', async () => {
  const clock = movableClock();
  const workspace = await testWorkspace({ clock });
  const { store, tempDir, db } = workspace;
  const addAndCompact = async (...values) => {
    for (const valueUsd of values) await storeRecords(workspace, [{ valueUsd }]);
    await store.compact({ tempDir, fewest: 2 });
  };
  await addAndCompact(1, 20);

  const { execute } = Engine.prototype;
  const interlude = vi.spyOn(Engine.prototype, 'execute').mockImplementationOnce(async function (...statement) {
    // The copies that the export reads were dropped long enough ago to be deleted.
    clock.advance(-HOUR);
    await addAndCompact(300);
    clock.advance(HOUR + MINUTE);
    await store.cleanUp();
    return execute.apply(this, statement);
  });
  onTestFinished(() => interlude.mockRestore());

  const path = join(temporaryDir(), 'records.csv');
  const userId = await createUser(db, clock.now(), { username: 'ada', email: null, roles: ['owner'] });
  const request = exportRequestSchema.parse({ kind: 'records', format: 'csv', layout: { columns: ['valueUsd'] } });
  await runExport(workspace, { userId, request, path });
  expect(readFileSync(path, 'utf8').trim().split('\r\n').slice(1).map(Number)).toEqual([1, 20]);
  expect((await store.snapshot()).segments.map(({ records }) => records)).toEqual([3]);
});
