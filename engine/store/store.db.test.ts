import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { HOUR, MINUTE } from '../runtime/clock.ts';
import { readerOf, stageRecords, storeRecords, totalOf, withChange } from '../../server/testing/records.ts';
import { movableClock, temporaryDir, testWorkspace } from '../../server/testing/workspace.ts';
import { EVERYTHING, Reader, readRecords, runQuery } from '../query/index.ts';

const segmentsOn = ({ dataDir }) => readdirSync(join(dataDir, 'trade', 'records'));
const valueOf = async (workspace) => (await totalOf(workspace)).valueUsd;

async function idsIn(workspace, month) {
  const page = { filter: { from: month, to: month }, sort: [], locale: 'en', offset: 0, limit: 100 };
  return (await readRecords(await readerOf(workspace), page)).rows.map(({ id }) => id);
}

async function withRevision() {
  const workspace = await testWorkspace();
  const first = await storeRecords(workspace, [
    { date: '2024-01', valueUsd: 1 },
    { date: '2024-02', valueUsd: 20 },
  ]);
  const retiring = await idsIn(workspace, '2024-02');
  const revision = await storeRecords(workspace, [{ date: '2024-02', valueUsd: 300 }], { retiring });
  return { workspace, first, revision, retiring };
}

describe('undo', () => {
  it('restores what an import replaced, under the same ids', async () => {
    const { workspace, revision, retiring } = await withRevision();
    expect(await valueOf(workspace)).toBe(301);
    await workspace.store.undo(revision);
    expect(await valueOf(workspace)).toBe(21);
    expect(await idsIn(workspace, '2024-02')).toEqual(retiring);
    await expect(workspace.store.undo(revision)).rejects.toMatchObject({ code: 'importNotFound' });
  });

  it('names a later import that depends on it, and can take both back', async () => {
    const { workspace, first, revision } = await withRevision();
    await expect(workspace.store.undo(first)).rejects.toMatchObject({ code: 'undoHasDependents' });
    expect(await valueOf(workspace)).toBe(301);
    expect(await workspace.store.undo(first, { withDependents: true })).toEqual([first, revision]);
    expect((await totalOf(workspace)).records).toBe(0);
  });
});

describe('a change', () => {
  it('commits only against the version that it saw, and otherwise leaves nothing', async () => {
    const workspace = await testWorkspace();
    const late = withChange(workspace, async (change, connection) => {
      await stageRecords(change, connection, [{ valueUsd: 5 }]);
      expect(await valueOf(workspace)).toBeNull();
      await storeRecords(workspace, [{ valueUsd: 70 }]);
      await change.commit({ userId: null, report: {} });
    });
    await expect(late).rejects.toMatchObject({ code: 'workspaceChanged' });
    expect(await valueOf(workspace)).toBe(70);
    expect(segmentsOn(workspace)).toHaveLength(1);
  });

  it('works in a folder of any name', async () => {
    const workspace = await testWorkspace({ dataDir: join(temporaryDir(), "O'Brien [2024] *? 大豆 segment=1") });
    await storeRecords(workspace, [{ valueUsd: 5, importer: 'Acme' }]);
    expect((await runQuery(await readerOf(workspace), { by: ['importer'] })).rows[0].keys).toEqual(['Acme']);
  });
});

describe('clean-up', () => {
  it('spares an import in the making', async () => {
    const workspace = await testWorkspace();
    await withChange(workspace, async (change, connection) => {
      await stageRecords(change, connection, [{ valueUsd: 5 }]);
      await workspace.store.cleanUp();
      await change.commit({ userId: null, report: {} });
    });
    expect(await valueOf(workspace)).toBe(5);
  });

  it('spares retired records, which an undo may need', async () => {
    const clock = movableClock();
    const workspace = await testWorkspace({ clock });
    await storeRecords(workspace, [{ valueUsd: 1 }]);
    const revision = await storeRecords(workspace, [{ valueUsd: 20 }], { retiring: await idsIn(workspace, '2024-01') });
    clock.advance(HOUR);
    await workspace.store.cleanUp();
    await workspace.store.undo(revision);
    expect(await valueOf(workspace)).toBe(1);
  });

  it('spares undone records while a snapshot holds them, and then deletes them', async () => {
    const clock = movableClock();
    const workspace = await testWorkspace({ clock });
    const id = await storeRecords(workspace, [{ valueUsd: 5 }]);
    await workspace.store.withHeldSnapshot(async (snapshot) => {
      clock.advance(-HOUR);
      await workspace.store.undo(id);
      clock.advance(HOUR + MINUTE);
      await workspace.store.cleanUp();
      expect((await runQuery(new Reader(workspace.engine, snapshot, EVERYTHING), {})).total.valueUsd).toBe(5);
    });
    await workspace.store.cleanUp();
    expect(segmentsOn(workspace)).toEqual([]);
  });
});
