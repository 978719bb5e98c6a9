import { describe, expect, it } from 'vitest';
import { outcome, tally } from '../../testing/accounts.ts';
import { named, officeServer } from '../../testing/office.ts';

describe('users', () => {
  it('are made with a password, or get an activation link', async () => {
    const { admin, login, nextMessage } = await officeServer();
    await admin.call('userAdd', { userName: 'clerk', nickName: 'Clerk', password: 'first one', roleIds: ['sales'] });
    expect(outcome(await login('clerk', 'first one'))).toBe('ok');
    expect(outcome(await admin.envelope('userAdd', { userName: 'CLERK', nickName: 'Twin', password: 'second' }))).toBe(
      'nameTaken',
    );
    const email = 'moved@sample.example';
    const { userId } = await admin.call('userAdd', { userName: 'moved', nickName: 'Moved', email });
    expect((await nextMessage(email)).text).toContain('/reset-password?k=');
    expect(await admin.call('checkActivate', { userId })).toEqual({ activated: false });
    await admin.call('userActivatedByUserId', { userId });
    expect(await admin.call('getUsersByEmail', { email })).toMatchObject([{ userId, activated: true, status: '0' }]);
    expect(await admin.call('getUserByName', { name: 'Clerk' })).toMatchObject({ roleIds: ['sales'] });
  });

  it('lose a role, their downloads or their session at once', async () => {
    const { admin, user } = await officeServer();
    const clerk = await user('clerk', 'sales');
    const { userId } = clerk;
    expect((await clerk.envelope('userList')).code).toBe(200);
    await admin.call('userAuthRole', { userId, roleIds: [] });
    expect((await clerk.envelope('userList')).code).toBe(403);
    await admin.call('userChangeDownloadStatus', { userId, downloadStatus: 1 });
    expect(
      outcome(await clerk.envelope('startExport', { request: { kind: 'records', format: 'csv' }, fileName: 'x' })),
    ).toBe('downloadsBarred');
    await admin.call('userChangeStatus', { userId, status: '1' });
    await admin.call('userChangeStatus', { userId, status: '0' });
    expect((await clerk.envelope('getInfo')).code).toBe(401);
  });

  it('always include one admin, and the owner as it is', async () => {
    const { admin } = await officeServer();
    const { userId } = admin;
    for (const [call, input] of [
      ['userChangeStatus', { status: '1' }],
      ['userAuthRole', { roleIds: [] }],
      ['userEdit', { roleIds: ['sales'] }],
      ['userRemove', {}],
    ]) {
      expect(outcome(await admin.envelope(call, { userId, ...input })), call).toBe('lastAdmin');
    }
    expect(outcome(await admin.envelope('userResetPwd', { userId: 1, password: 'taken over' }))).toBe('ownerIsFixed');
  });
});

it('lets no member of staff reach beyond their own permissions', async () => {
  const { admin, user } = await officeServer();
  await admin.call('roleAdd', {
    roleKey: 'people',
    ...named('People'),
    permissions: ['system:user:*', 'system:role:*'],
  });
  const [clerk, customer] = [await user('clerk', 'people'), await user('customer')];
  const attempts = [
    ['userAuthRole', { userId: clerk.userId, roleIds: ['admin'] }],
    ['userEdit', { userId: customer.userId, roleIds: ['owner'] }],
    ['userAdd', { userName: 'mine', nickName: 'Mine', password: 'secret', roleIds: ['finance'] }],
    ['userResetPwd', { userId: admin.userId, password: 'taken over' }],
    ['userEdit', { userId: admin.userId, email: 'mine@sample.example' }],
    ['roleEdit', { roleKey: 'people', permissions: ['system:*:*'] }],
    ['roleAdd', { roleKey: 'mine', ...named('Mine'), permissions: ['*:*:*'] }],
    ['roleEdit', { roleKey: 'sales', permissions: [] }],
  ];
  for (const [call, input] of attempts)
    expect(outcome(await clerk.envelope(call, input)), call).toBe('beyondYourPermissions');
  expect(await admin.call('getUserByName', { name: 'mine' })).toBeNull();
  await clerk.call('userAuthRole', { userId: customer.userId, roleIds: ['people'] });
});

it('nests departments, but none below itself', async () => {
  const { admin } = await officeServer();
  const top = await admin.call('deptAdd', named('Top'));
  const below = await admin.call('deptAdd', { ...named('Below'), parentId: top.deptId });
  expect(outcome(await admin.envelope('deptEdit', { ...top, parentId: below.deptId }))).toBe('belowItself');
  expect(await admin.call('deptTree')).toMatchObject([
    { label: { en: 'Top' }, children: [{ label: { en: 'Below' } }] },
  ]);
});

it('gives each role its menu in its language, with the changes that staff made', async () => {
  const { admin, user } = await officeServer();
  const [editor, plain] = [await user('ed', 'editor'), await user('plain')];
  const titles = async (who, locale) =>
    (await who.call('getRouters', { locale })).flatMap(({ children }) => children.map(({ meta }) => meta.title));
  await admin.call('menuEdit', { menuId: 'Ports', nameEn: 'Harbours' });
  await admin.call('menuEdit', { menuId: 'Transport', hidden: true });
  await admin.call('menuAdd', {
    ...named('Coffee'),
    folder: 'MyDatabase',
    path: '/my-database/country?hs=0901',
    roleIds: ['editor'],
  });
  expect(
    outcome(await admin.envelope('menuAdd', { ...named('Away'), folder: 'MyDatabase', path: '//other.example' })),
  ).toBe('pagePathFormat');
  expect(await titles(editor, 'zh')).toEqual(expect.arrayContaining(['Coffee（中）', '问题反馈', '口岸']));
  const seen = await titles(plain, 'en');
  expect(seen).toContain('Harbours');
  expect(seen.filter((title) => ['Transport', 'Coffee', 'Users', 'Feedback'].includes(title))).toEqual([]);
});

it('records what staff do and what was refused, without passwords', async () => {
  const { admin, user } = await officeServer();
  const { userId } = await user('customer');
  await admin.call('userResetPwd', { userId, password: 'very secret' });
  await admin.envelope('userRemove', { userId: admin.userId });
  await admin.call('userList');
  expect((await admin.call('auditList')).rows).toMatchObject([
    { operation: 'DELETE /system/user/:userId', outcome: 'lastAdmin' },
    {
      operation: 'PUT /system/user/resetPwd',
      outcome: 'ok',
      userId: admin.userId,
      input: `{"password":"…","userId":${userId}}`,
    },
  ]);
});

it('lets only one of two departments go below the other, even in parallel', async () => {
  const { admin } = await officeServer();
  for (const round of [1, 2, 3, 4, 5]) {
    const pair = [await admin.call('deptAdd', named(`A${round}`)), await admin.call('deptAdd', named(`B${round}`))];
    const moves = pair.map((one, index) => admin.envelope('deptEdit', { ...one, parentId: pair[1 - index].deptId }));
    expect(tally(await Promise.all(moves))).toEqual({ ok: 1, belowItself: 1 });
  }
});

it('tells a user by mail that staff changed their number', async () => {
  const { admin, user, nextMessage } = await officeServer();
  await admin.call('userEdit', { userId: (await user('customer')).userId, phone: '+1 202 555 0109' });
  expect((await nextMessage('customer@sample.example')).subject).toBe('Your Portolan phone number was changed');
});
