import { expect, test } from 'vitest';
import { firstLocalWorkspace } from './first-local.ts';

const workspaces = [
  { id: 'vendor', kind: 'platform' },
  { id: 'coffee', kind: 'local' },
];
const leftOn = (...ids) => JSON.stringify({ workspaces, windows: ids.map((workspaceId) => ({ workspaceId })) });

test.each([
  [leftOn('default', 'coffee'), 'default'],
  [leftOn('vendor', 'coffee'), 'coffee'],
  [leftOn('vendor'), undefined],
  [leftOn(), undefined],
  [leftOn(7), undefined],
  ['{"windows":[{"workspaceId":"sample"}]}', 'sample'],
  ['{"windows":[null],"workspaces":3}', undefined],
  ['{"windows":', undefined],
  ['null', undefined],
])('the settings %s start the server of %s', (settings, id) => {
  expect(firstLocalWorkspace(() => settings)).toBe(id);
});

test('a first start has no settings to read', () => {
  const missing = () => {
    throw new Error('ENOENT');
  };
  expect(firstLocalWorkspace(missing)).toBeUndefined();
});
