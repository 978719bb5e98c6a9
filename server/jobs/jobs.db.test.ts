import { once } from 'node:events';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { AppError } from '../../contract/catalogue.ts';
import { createUser, userIdOf } from '../accounts/auth/index.ts';
import { movableClock, testWorkspace } from '../testing/workspace.ts';
import { JobRunner, LEASE_MS } from './runner.ts';

const SOON = { timeout: 30_000 };

async function setUp(overrides) {
  const workspace = await testWorkspace(overrides);
  const userId = await userIdOf(workspace.db, 'owner');
  return {
    workspace,
    userId,
    enqueue: async (input = null) => (await workspace.jobs.enqueue({ kind: 'work', title: 'Work', userId, input })).id,
    get: (id) => workspace.jobs.get(id, userId),
    finished: (id) => workspace.jobs.finished(id, userId),
    runWith(run, restartable = false) {
      const runner = new JobRunner(workspace, { work: { restartable, run } });
      onTestFinished(() => runner.close());
    },
  };
}

async function untilAborted(signal) {
  if (!signal.aborted) await once(signal, 'abort');
  signal.throwIfAborted();
}

describe('a job', () => {
  it('outlasts any number of graceful stops', async () => {
    const { workspace, enqueue, finished, runWith } = await setUp();
    const id = await enqueue();
    for (let stops = 0; stops < 6; stops++) {
      const started = Promise.withResolvers();
      const run = (_input, { signal }) => untilAborted(started.resolve() ?? signal);
      const runner = new JobRunner(workspace, { work: { restartable: true, run } });
      await Promise.race([started.promise, finished(id)]);
      await runner.close();
    }
    runWith(async () => 'whole');
    expect(await finished(id)).toMatchObject({ status: 'done', result: 'whole' });
  });

  it('runs once when two runners compete for it', async () => {
    const { enqueue, finished, runWith } = await setUp();
    const ran = [];
    const ids = await Promise.all([1, 2, 3, 4, 5, 6].map(enqueue));
    const work = async (input) => ran.push(input) && input * 10;
    runWith(work);
    runWith(work);
    const jobs = await Promise.all(ids.map(finished));
    expect(jobs.map(({ result }) => result)).toEqual([10, 20, 30, 40, 50, 60]);
    expect(ran.sort()).toEqual([1, 2, 3, 4, 5, 6]);
  });

  it('changes nothing more once another run has taken it over', async () => {
    const { workspace, enqueue, runWith } = await setUp();
    const outcome = Promise.withResolvers();
    const changes = [];
    runWith(async (_input, { whileHeld }) => {
      await whileHeld(async () => changes.push('held'));
      await workspace.db.updateTable('jobs').set({ attempt: 2 }).execute();
      outcome.resolve(whileHeld(async () => changes.push('lost')));
    });
    await enqueue();
    await expect(outcome.promise).rejects.toMatchObject({ code: 'jobInterrupted' });
    expect(changes).toEqual(['held']);
  });

  it('shows its progress, and stops when cancelled', async () => {
    const { workspace, userId, enqueue, get, finished, runWith } = await setUp();
    runWith((_input, { report, signal }) => {
      report(0.4, 'reading');
      return untilAborted(signal);
    });
    const id = await enqueue();
    await expect.poll(() => get(id), SOON).toMatchObject({ status: 'running', progress: 0.4, stage: 'reading' });
    await workspace.jobs.cancel(id, userId);
    expect((await finished(id)).status).toBe('canceled');
  });

  it('keeps a known cause of failure, and hides an unknown one', async () => {
    const log = vi.fn();
    const { enqueue, finished, runWith } = await setUp({ log });
    runWith((known) => Promise.reject(known ? new AppError('nothingHeld') : new Error('internal detail')));
    expect((await finished(await enqueue(true))).error).toEqual({ code: 'nothingHeld', params: {} });
    expect((await finished(await enqueue(false))).error).toEqual({ code: 'serverError', params: {} });
    expect(log).toHaveBeenCalledOnce();
  });

  it.each([
    { restartable: true, ends: { status: 'done', result: 'again' } },
    { restartable: false, ends: { status: 'failed', error: { code: 'jobInterrupted' } } },
  ])('whose process died ends as $ends.status once its lease is over', async ({ restartable, ends }) => {
    const clock = movableClock();
    const { workspace, enqueue, finished, runWith } = await setUp({ clock });
    const id = await enqueue();
    const claimed = { status: 'running', attempt: 1, lease_expires_at: clock.now() + LEASE_MS };
    await workspace.db.updateTable('jobs').set(claimed).execute();
    runWith(async () => 'again', restartable);
    clock.advance(LEASE_MS + 1000);
    expect(await finished(id)).toMatchObject(ends);
  });

  it('is as good as absent to another user', async () => {
    const { workspace, enqueue } = await setUp();
    const other = await createUser(workspace.db, 0, { username: 'other', email: null, roles: [] });
    const id = await enqueue();
    await expect(workspace.jobs.get(id, other)).rejects.toMatchObject({ code: 'notFound' });
    await expect(workspace.jobs.cancel(id, other)).rejects.toMatchObject({ code: 'notFound' });
    expect(await workspace.jobs.active(other)).toEqual([]);
  });
});

it('lets users take turns, and keeps a place free of any one user', async () => {
  const { workspace, userId: greedy } = await setUp();
  const [keen, modest] = [
    await createUser(workspace.db, 0, { username: 'keen', email: null, roles: [] }),
    await createUser(workspace.db, 0, { username: 'modest', email: null, roles: [] }),
  ];
  const started = [];
  const add = (userId, input) => workspace.jobs.enqueue({ kind: 'work', title: 'Work', userId, input });
  const run = (name, { signal }) =>
    new Promise((finish) => (started.push({ name, finish }), signal.addEventListener('abort', finish)));
  const names = () => started.map(({ name }) => name);
  for (const name of ['g1', 'g2', 'g3']) await add(greedy, name);
  const runner = new JobRunner(workspace, { work: { restartable: false, run } }, { isShared: true });
  onTestFinished(() => runner.close());
  await expect.poll(names, SOON).toHaveLength(1);
  await add(keen, 'k');
  await add(keen, 'k');
  await expect.poll(() => names()[1], SOON).toBe('k');
  await add(modest, 'm');
  started[0].finish();
  await expect.poll(() => names()[2], SOON).toBe('m');
});
