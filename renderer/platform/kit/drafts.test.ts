import { expect, it } from 'vitest';
import { both, money, time, words } from '../../../contract/platform/kit/index.ts';
import { userResource } from '../../../contract/accounts/users/index.ts';
import { draftOf, setting, valueOf } from './drafts.ts';

const label = both('', '');

it.each([
  ['1,200.5', 120_050],
  ['0.29', 29],
  [' ', null],
  ['12,50', '12,50'],
  ['1.005', '1.005'],
  ['-3', '-3'],
])('reads the amount %j as %j', (typed, value) => {
  expect(valueOf(money(label), typed)).toBe(value);
});

it('gives back what a row held', () => {
  for (const [field, cell] of [
    [money(label), 5],
    [time(label), 1_800_000_000_000],
    [words(label), ['0901', '绿茶']],
  ]) {
    expect(valueOf(field, draftOf(field, cell))).toEqual(cell);
  }
});

it('starts a lone switch in its other position, and asks any other setting for a change', () => {
  const { changeStatus, authRole, resetPwd } = userResource.actions;
  const row = { status: '0', roleIds: [] };
  expect(setting(changeStatus.fields, row)).toEqual({ needsChange: true, proposed: { status: '1' } });
  expect(setting(changeStatus.fields, { status: '1' }).proposed).toEqual({ status: '0' });
  expect(setting(authRole.fields, row)).toEqual({ needsChange: true, proposed: {} });
  expect(setting(resetPwd.fields, row)).toEqual({});
});
