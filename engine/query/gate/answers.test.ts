import { expect, it, vi } from 'vitest';
import { readerOf } from '../../../server/testing/records.ts';
import { testWorkspace } from '../../../server/testing/workspace.ts';
import { sql } from '../../sql/index.ts';

it('runs a repeated short statement once for a reader, and keeps no long answer and no failure', async () => {
  const workspace = await testWorkspace();
  const reader = await readerOf(workspace);
  const execute = vi.spyOn(reader.engine, 'execute');
  const runsOf = async (ask) => {
    execute.mockClear();
    await ask();
    await ask();
    return execute.mock.calls.length;
  };
  const echo = (text, own = reader) => own.rows(sql`SELECT ${sql.text(text)} AS text`);

  expect(await runsOf(() => echo('a'))).toBe(1);
  expect([await echo('a'), await echo('b')]).toEqual([[{ text: 'a' }], [{ text: 'b' }]]);
  expect(await echo('c', await readerOf(workspace))).toEqual([{ text: 'c' }]);
  expect(await runsOf(() => reader.rows(sql`FROM range(1000)`))).toBe(2);
  expect(await runsOf(() => expect(reader.rows(sql`SELECT error('no')`)).rejects.toThrow('no'))).toBe(2);
});
