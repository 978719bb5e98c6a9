import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, it, vi } from 'vitest';
import { HOUR } from '../../../engine/runtime/clock.ts';
import { backUp, checkWorkspace, restore } from '../../storage/index.ts';
import { readerOf, storeRecords, totalOf } from '../../testing/records.ts';
import { COLD, movableClock, temporaryDir, testConfig, testServer, testWorkspace } from '../../testing/workspace.ts';
import { segmentFile } from '../../../engine/store/index.ts';
import { MIN_ROLLED_UP_RECORDS } from '../../../engine/store/roll-ups.ts';
import { sql } from '../../../engine/sql/index.ts';

it('interrupts the statement of a call that nobody waits for any more', async () => {
  const { workspace, owner } = await testServer();
  await storeRecords(workspace, [{ valueUsd: 1 }]);
  const { engine } = workspace;
  const execute = engine.execute.bind(engine);
  const begun = Promise.withResolvers();
  vi.spyOn(engine, 'execute').mockImplementationOnce((snapshot, statement, signal) =>
    execute(snapshot, statement, signal, (connection) => {
      const endless = connection.run('SELECT sum(hash(n)) FROM range(1000000000000000) AS numbers(n)');
      begun.resolve({ endless });
      return endless;
    }),
  );

  const replaced = new AbortController();
  const call = owner.send('query', {}, {}, { signal: replaced.signal }).catch((error) => error.name);
  const { endless } = await begun.promise;
  replaced.abort();
  await expect(endless).rejects.toThrow(/interrupt/i);
  expect(await call).toBe('AbortError');
  expect((await owner.call('query', {})).total.records).toBe(1);
});

it('spills to disk what does not fit its memory', async () => {
  const reader = await readerOf(await testWorkspace({ queryMemory: 100 }));
  const [row] = await reader.rows(
    sql`WITH wide AS MATERIALIZED (SELECT n, n::VARCHAR || repeat('x', 1000) AS text FROM range(200000) AS numbers(n))
     SELECT sum(length(text))::DOUBLE AS bytes, (SELECT count(*) FROM wide)::DOUBLE AS records,
       current_setting('memory_limit') AS "limit" FROM wide`,
  );
  expect(row).toEqual({ bytes: 201_088_890, records: 200_000, limit: '95.3 MiB' });
});

it('backs roll-ups up, rebuilds them when damaged or missing, does without them, and cleans them up', async () => {
  const config = await testConfig({ ...COLD, clock: movableClock() });
  const workspace = await testWorkspace(config);
  const importId = await storeRecords(workspace, Array(MIN_ROLLED_UP_RECORDS).fill({ valueUsd: 2 }));
  const { dir, segments } = await workspace.store.snapshot();
  const file = segmentFile(dir, segments[0].id, 'rollups');
  const faults = async () => (await checkWorkspace(config)).faults;
  const total = { records: MIN_ROLLED_UP_RECORDS, valueUsd: 2 * MIN_ROLLED_UP_RECORDS };

  const [backup, copy] = [join(temporaryDir(), 'backup.zip'), await testConfig()];
  await backUp(config, backup);
  await restore(copy, backup);
  expect(await totalOf(await testWorkspace(copy))).toMatchObject(total);

  writeFileSync(file, readFileSync(file).subarray(0, -10));
  const damaged = { file: relative(config.dataDir, file), problem: 'damaged' };
  expect(await checkWorkspace(config)).toMatchObject({ faults: [], mended: [damaged] });
  const [mended] = (await workspace.store.snapshot()).segments;
  rmSync(segmentFile(dir, mended.id, 'rollups'));
  expect(await workspace.store.mending(() => totalOf(workspace))).toMatchObject(total);

  // As an earlier format left it.
  await workspace.store.amend((db) => db.updateTable('trade_segments').set({ roll_ups_sha256: null }).execute());
  expect(await faults()).toEqual([]);
  expect(await totalOf(workspace)).toMatchObject(total);

  await workspace.store.undo(importId);
  config.clock.advance(HOUR);
  await workspace.store.cleanUp();
  expect(existsSync(file)).toBe(false);
});
