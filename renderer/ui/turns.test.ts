import { afterEach, expect, test, vi } from 'vitest';
import { nextTurn } from './turns.ts';

afterEach(() => vi.unstubAllGlobals());

const drained = () => new Promise((resolve) => setImmediate(resolve));

test('each turn waits for an idle moment of its own', async () => {
  const waiting = [];
  vi.stubGlobal('requestIdleCallback', (work) => waiting.push(work));
  const done = [];
  for (const name of ['first', 'second']) void nextTurn().then(() => done.push(name));
  for (const expected of [['first'], ['first', 'second']]) {
    await drained();
    expect(waiting).toHaveLength(1);
    waiting.pop()();
    await drained();
    expect(done).toEqual(expected);
  }
});

test('a browser that tells of no idle moments gets its turns too', async () => {
  await expect(nextTurn()).resolves.toBeUndefined();
});
