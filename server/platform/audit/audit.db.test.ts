import { expect, it } from 'vitest';
import { RESOURCES } from '../../../contract/resources.ts';
import { outcome } from '../../testing/accounts.ts';
import { named, officeServer } from '../../testing/office.ts';

it('says who did what to whom, in words that a search finds, refusals included', async () => {
  const { admin, user, logged } = await officeServer();
  const [{ userId }, seller] = [await user('customer'), await user('seller', 'sales')];
  await admin.call('userChangeStatus', { userId, status: '1' });
  await seller.envelope('userAuthRole', { userId, roleIds: ['admin'] });
  await seller.envelope('auditList');
  await admin.envelope('userEdit', { userId, nickName: 'x', email: { nested: ['\0'] } });
  await admin.envelope('userResetPwd', { userId, password: 'short' });
  await admin.call('userRemove', { userId });
  await admin.call('saveSignInSettings', { ...(await admin.call('signInSettings')), tokenMinutes: 600 });

  const found = async (keyword) => (await admin.call('auditList', { keyword })).rows;
  const disabled = {
    userId: admin.userId,
    actionEn: 'Users: Enable or disable',
    targetEn: 'customer · customer@sample.example',
    detailsEn: 'Status: Active → Disabled',
    detailsZh: '状态: 正常 → 停用',
    resultEn: 'Done',
  };
  expect(await found('admin disabled customer')).toMatchObject([disabled]);
  expect(await found('停用')).toMatchObject([disabled]);
  expect(await found('seller refused')).toMatchObject([
    { actionEn: 'Audit log: List', outcome: 'forbidden' },
    {
      actionEn: 'Users: Assign roles',
      targetEn: disabled.targetEn,
      detailsEn: expect.stringMatching(/^Roles: – → Admin/),
      resultEn: 'Refused: You do not have access rights.',
    },
  ]);
  expect((await found('customer@sample.example')).map((row) => row.outcome)).toEqual([
    'ok',
    'passwordTooShort',
    'fullNameLength',
    'forbidden',
    'ok',
  ]);
  expect(JSON.stringify(await found(''))).not.toContain('"short');
  expect(await found('sign-in settings')).toMatchObject([{ detailsEn: expect.stringContaining('token minutes: 600') }]);
  expect(logged).toEqual([]);
});

it('changes only the version of a row that was shown', async () => {
  const { admin, user, workspace } = await officeServer();
  const { userId } = await user('customer');
  const { version } = await admin.call('userGet', { userId });
  await workspace.db.updateTable('users').set({ signed_in_at: 1 }).execute();
  await admin.call('userEdit', { userId, version, nickName: 'Renamed' });
  for (const [call, input] of [
    ['userEdit', { nickName: 'Stale' }],
    ['userChangeStatus', { status: '1' }],
    ['userRemove', {}],
  ])
    expect(outcome(await admin.envelope(call, { userId, version, ...input })), call).toBe('changedMeanwhile');
  const [listed] = (await admin.call('userList', { keyword: 'renamed' })).rows;
  expect(listed).toMatchObject({ nickName: 'Renamed', status: '0' });
  await admin.call('userRemove', listed);
});

it('exports no list to staff who are barred from downloads, and keeps the way to the menus', async () => {
  const { admin, user } = await officeServer();
  const barred = await user('barred', 'admin');
  expect((await barred.send('customerExport')).status).toBe(200);
  await admin.call('userChangeDownloadStatus', { userId: barred.userId, downloadStatus: '1' });
  for (const { name } of RESOURCES)
    expect(outcome(await barred.envelope(`${name}Export`)), name).toBe('downloadsBarred');

  expect(outcome(await admin.envelope('menuEdit', { menuId: 'admin-menu', hidden: true }))).toBe('menusEntryStays');
  await admin.call('roleAdd', { roleKey: 'nobody', ...named('Nobody') });
  await admin.call('menuEdit', { menuId: 'admin-menu', roleIds: ['nobody'] });
  await admin.call('menuEdit', { menuId: 'System', hidden: true });
  const { children } = (await admin.call('getRouters')).find(({ name }) => name === 'System');
  expect(children.map(({ meta }) => meta.title)).toEqual(['Menus']);
});
