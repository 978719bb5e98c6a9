import { readFileSync } from 'node:fs';
import { TOTP } from 'otpauth';
import { describe, expect, it } from 'vitest';
import { DEFAULT_SIGN_IN_SETTINGS } from '../../../contract/accounts/auth/index.ts';
import { MAX_AVATAR_BYTES } from '../../../contract/accounts/profile/index.ts';
import { DAY, MINUTE } from '../../../engine/runtime/clock.ts';
import { accountsServer, outcome, PASSWORD, person, tally, uploadTo } from '../../testing/accounts.ts';
import { apiClient } from '../../testing/workspace.ts';
import { createUser } from '../auth/index.ts';

const { email } = person();
const password = PASSWORD;
const PICTURE = readFileSync(new URL('../../../resources/icon.png', import.meta.url));

async function registered() {
  const server = await accountsServer();
  const user = await server.register();
  const secondDevice = async () => server.clientOf((await server.login(email, password)).data);
  return { ...server, user, secondDevice };
}

async function addAdmin(server, username = 'ops') {
  await createUser(server.workspace.db, 0, { username, email: null, roles: ['admin'] });
  return server.as(username);
}

it('changes only the named fields of its own profile, and never a role', async () => {
  const { user, owner } = await registered();
  const before = await user.call('getInfo');
  const extra = {
    userId: 1,
    roles: ['admin'],
    roleIds: [1],
    email: 'x@sample.example',
    password_hash: '',
    disabled: 1,
  };
  await user.call('updateProfile', { nickName: 'Renamed', locale: 'zh', ...extra });
  await user.call('updateProfile', {});
  expect(await user.call('getInfo')).toEqual({
    ...before,
    user: { ...before.user, nickName: 'Renamed', locale: 'zh' },
  });
  expect((await owner.call('profile')).nickName).toBe('owner');
});

it('changes the password by the rules, and signs every other device out', async () => {
  const { user, secondDevice, login } = await registered();
  const other = await secondDevice();
  const change = async (oldPassword, newPassword, confirmPassword = newPassword) =>
    outcome(await user.envelope('changePassword', { oldPassword, newPassword, confirmPassword }));
  expect(await change('wrong', 'new one')).toBe('oldPasswordWrong');
  expect(await change(password, password)).toBe('passwordUnchanged');
  expect(await change(password, 'new one', 'new two')).toBe('passwordsDiffer');
  expect(await change(password, 'new one')).toBe('ok');
  expect([(await user.envelope('getInfo')).code, (await other.envelope('getInfo')).code]).toEqual([200, 401]);
  expect(outcome(await login(email, 'new one'))).toBe('ok');
});

it('changes address and number only with the password and a code sent to the new one', async () => {
  const { user, register, nextCode, nextMessage, clock } = await registered();
  const other = await register(person(2));
  const moved = { email: 'moved@sample.example' };
  expect(outcome(await user.envelope('sendEmailChangeCode', person(2)))).toBe('emailTaken');
  await user.call('sendEmailChangeCode', moved);
  const vCode = await nextCode(moved.email);
  expect(outcome(await user.envelope('updateEmail', { ...moved, vCode, password: 'wrong' }))).toBe('passwordWrong');
  await user.call('updateEmail', { ...moved, vCode, password });
  expect((await nextMessage(email)).subject).toContain('e-mail address was changed');

  const number = { dialCode: '+44', phone: '07700 900123' };
  expect(outcome(await user.envelope('updatePhoneAndCompany', { ...number, password }))).toBe('codeRequired');
  await other.call('sendPhoneChangeCode', number);
  const theirs = { ...number, password, vCode: await nextCode('+447700900123') };
  await other.call('updatePhoneAndCompany', theirs);
  expect(outcome(await user.envelope('updatePhoneAndCompany', theirs))).toBe('phoneTaken');
  await user.call('updatePhoneAndCompany', { phone: '+12025550101', companyName: 'Renamed Ltd' });
  expect(await user.call('profile')).toMatchObject({ ...moved, phone: '+12025550101', companyName: 'Renamed Ltd' });
  // The name that the account registered under does not keep the address from its next holder.
  clock.advance(MINUTE);
  expect((await (await register({ ...person(3), email })).call('profile')).email).toBe(email);
});

it('takes a picture by its content and size, and serves it to its owner alone', async () => {
  const { user, url, owner } = await registered();
  const upload = async (name, content) =>
    outcome(await uploadTo(`${url}/api/system/user/profile/avatar`, user, name, content));
  expect(await upload('page.png', '<svg xmlns="http://www.w3.org/2000/svg"/>')).toBe('imageType');
  expect(await upload('empty.png', '')).toBe('fileMissing');
  expect(await upload('large.png', Buffer.concat([PICTURE, Buffer.alloc(MAX_AVATAR_BYTES)]))).toBe('uploadTooLarge');
  expect(await upload('../me.txt', PICTURE)).toBe('ok');
  const v = new URL((await user.call('profile')).avatar, url).searchParams.get('v');
  const response = await user.send('avatar', { v });
  expect(response.headers.get('content-type')).toBe('image/png');
  expect(Buffer.from(await response.arrayBuffer())).toEqual(PICTURE);
  expect((await owner.send('avatar', { v })).status).toBe(404);
  await user.call('deleteAvatar');
  expect((await user.call('profile')).avatar).toBe('');
});

it('lists and revokes its own devices and API tokens, which end on their day', async () => {
  const { user, owner, secondDevice, url, clock } = await registered();
  const other = await secondDevice();
  const script = apiClient(url, (await user.call('createApiToken', { name: 'Script', days: 30, password })).token);
  const tokens = await user.call('myTokens');
  expect(tokens.map(({ kind, current }) => [kind, current])).toEqual([
    ['api', false],
    ['device', false],
    ['device', true],
  ]);
  expect(outcome(await owner.envelope('revokeMyToken', tokens[1]))).toBe('notFound');
  await user.call('revokeMyToken', { id: tokens[1].id });
  expect((await other.envelope('getInfo')).code).toBe(401);
  expect((await apiClient(url, tokens[0].id).envelope('getInfo')).code).toBe(401);
  clock.advance(30 * DAY - MINUTE);
  expect((await script.envelope('getInfo')).code).toBe(200);
  clock.advance(2 * MINUTE);
  expect((await script.envelope('getInfo')).code).toBe(401);
});

describe('two-step sign-in', () => {
  async function enrol({ clock }, user) {
    const totp = new TOTP({ secret: (await user.call('beginTotp')).secret });
    const nextTotp = () => {
      clock.advance(MINUTE / 2);
      return totp.generate({ timestamp: clock.now() });
    };
    await user.call('enableTotp', { code: nextTotp(), password });
    return nextTotp;
  }

  it('stands behind the password and the codes, and takes each of its own codes once', async () => {
    const server = await registered();
    const { visitor, user, login, nextCode } = server;
    const nextTotp = await enrol(server, user);
    await visitor.call('sendEmailLoginCode', { email });
    const firstSteps = [
      await login(email, password),
      await visitor.envelope('emailCodeLogin', { email, vCode: await nextCode(email) }),
    ];
    expect(tally(firstSteps)).toEqual({ totpRequired: 2 });
    const code = nextTotp();
    const secondSteps = await Promise.all(
      firstSteps.map(({ params }) => visitor.envelope('totpLogin', { ...params, code })),
    );
    expect(tally(secondSteps)).toEqual({ ok: 1, totpWrong: 1 });
    await user.call('disableTotp', { code: nextTotp() });
    expect(outcome(await login(email, password))).toBe('ok');
  });

  it('locks after 5 wrong codes, whatever the ticket', async () => {
    const server = await registered();
    const nextTotp = await enrol(server, server.user);
    const step = async (code) =>
      server.visitor.envelope('totpLogin', { ...(await server.login(email, password)).params, code });
    for (let tries = 0; tries < 5; tries++) expect(outcome(await step('000000'))).toBe('totpWrong');
    expect(outcome(await step(nextTotp()))).toBe('accountLocked');
  });

  it('can be required of staff, who have no permission until they set it up', async () => {
    const server = await registered();
    const admin = await addAdmin(server);
    await admin.call('saveSignInSettings', { ...DEFAULT_SIGN_IN_SETTINGS, staffNeedTotp: true });
    expect(await admin.call('getInfo')).toMatchObject({ permissions: [], mustSetUpTotp: true });
    expect((await admin.envelope('signInSettings')).code).toBe(403);
    expect((await server.user.call('getInfo')).mustSetUpTotp).toBe(false);
    await enrol(server, admin);
    expect((await admin.call('signInSettings')).staffNeedTotp).toBe(true);
  });
});

it('gives a copy of its data without any secret', async () => {
  const { user } = await registered();
  await user.call('createApiToken', { name: 'Script', password });
  const text = await (await user.send('myData')).text();
  expect(JSON.parse(text)).toMatchObject({ account: { email, company: 'Fictional Trading' }, tokens: [{}, {}] });
  expect(text).not.toMatch(/argon2|[\da-f]{64}/);
});

describe('closing an account', () => {
  it('erases it, ends its sessions and frees its address', async () => {
    const { user, workspace, register, clock } = await registered();
    expect(outcome(await user.envelope('closeAccount', { userName: 'other', password }))).toBe('userNameDiffers');
    expect(outcome(await user.envelope('closeAccount', { userName: email }))).toBe('passwordRequired');
    await user.call('closeAccount', { userName: email, password });
    expect((await user.envelope('getInfo')).code).toBe(401);
    expect(JSON.stringify(await workspace.db.selectFrom('users').selectAll().execute())).not.toMatch(
      /tester|2025550|Fictional|argon/i,
    );
    clock.advance(MINUTE);
    expect((await (await register()).call('profile')).email).toBe(email);
  });

  it('is refused to the owner, and leaves one admin even when two leave at once', async () => {
    const server = await accountsServer();
    expect(outcome(await server.owner.envelope('closeAccount', { userName: 'owner' }))).toBe('ownerIsFixed');
    const admins = { one: await addAdmin(server, 'one'), two: await addAdmin(server, 'two') };
    const answers = await Promise.all(
      Object.entries(admins).map(([userName, admin]) => admin.envelope('closeAccount', { userName })),
    );
    expect(tally(answers)).toEqual({ ok: 1, lastAdmin: 1 });
  });
});
