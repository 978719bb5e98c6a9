import { expect, it } from 'vitest';
import { MINUTE } from '../../../engine/runtime/clock.ts';
import { outcome, PASSWORD, person } from '../../testing/accounts.ts';
import { officeServer } from '../../testing/office.ts';
import { createUser, hashPassword, userIdOf } from './index.ts';

const { dialCode, phone, email } = person();
const NUMBER = dialCode + phone;

it('lets a number open an account only once its holder has proved it there', async () => {
  const { admin, visitor, register, confirmPhone, nextCode, clientOf, simulators, clock } = await officeServer();
  const texts = () => simulators.inbox.list().filter(({ to }) => to === NUMBER).length;
  const stranger = await register({ ...person(2), phone });
  for (const send of ['sendPhoneCodeLogin', 'sendPhoneCodeResetPassword']) await visitor.call(send, { phone: NUMBER });
  expect([texts(), await visitor.call('findUserByPhone', { phone: NUMBER })]).toEqual([0, { taken: false }]);

  const holder = await register();
  await confirmPhone(holder);
  const { userId, phoneVerified } = await holder.call('profile');
  expect(phoneVerified).toBe(true);
  await stranger.call('updatePhoneAndCompany', { phone: NUMBER, companyName: 'Still mine' });
  expect(
    outcome(await stranger.envelope('updatePhoneAndCompany', { phone: NUMBER, password: PASSWORD, vCode: '123456' })),
  ).toBe('phoneTaken');
  clock.advance(MINUTE);
  await visitor.call('sendPhoneCodeLogin', { phone: NUMBER });
  const signIn = await visitor.call('phoneCodeLogin', { phone: NUMBER, vCode: await nextCode(NUMBER) });
  expect((await clientOf(signIn).call('profile')).userId).toBe(userId);

  await admin.call('userEdit', { userId, phone: NUMBER, nickName: 'Same number' });
  expect((await holder.call('profile')).phoneVerified).toBe(true);
  await admin.call('userEdit', { userId, phone: '+1 202 555 0188' });
  expect((await holder.call('profile')).phoneVerified).toBe(false);
});

it('lets an address that staff typed open nothing, and gives it to whoever proves it', async () => {
  const { admin, visitor, register, login, clientOf, simulators, nextCode } = await officeServer();
  const add = (userName, address) =>
    admin.envelope('userAdd', { userName, nickName: userName, email: address, password: PASSWORD });
  const { userId } = (await add('mistyped', email)).data;
  for (const send of ['sendEmailLoginCode', 'sendEmailResetCode']) await visitor.call(send, { email });
  expect(simulators.inbox.list()).toEqual([]);
  expect(outcome(await add('twin', email))).toBe('emailTaken');
  expect((await (await register()).call('profile')).userId).not.toBe(userId);
  expect(await admin.call('userGet', { userId })).toMatchObject({ email: null });
  expect(outcome(await login('mistyped', PASSWORD))).toBe('ok');

  const own = { email: 'clerk@sample.example' };
  await add('clerk', own.email);
  const clerk = clientOf((await login(own.email, PASSWORD)).data);
  await clerk.call('sendEmailChangeCode', own);
  await clerk.call('updateEmail', { ...own, password: PASSWORD, vCode: await nextCode(own.email) });
  await visitor.call('sendEmailLoginCode', own);
  expect(outcome(await visitor.envelope('emailCodeLogin', { ...own, vCode: await nextCode(own.email) }))).toBe('ok');
});

it('keeps an account open whose user name is the address that it loses', async () => {
  const { workspace, register, login, clientOf } = await officeServer();
  const password_hash = await hashPassword('Admin-secret-1');
  const ops = await createUser(workspace.db, 0, { username: email, email, password_hash, roles: ['admin'] });
  const { userId } = await (await register()).call('profile');
  const opened = async (password) => (await clientOf((await login(email, password)).data).call('profile')).userId;
  expect([await opened('Admin-secret-1'), await opened(PASSWORD)]).toEqual([ops, userId]);
  expect(outcome(await login(email, 'Neither-of-them'))).toBe('loginFailed');
  expect(await userIdOf(workspace.db, email)).toBe(ops);
});

it('says that mail is down, whether or not the address is known, and tells the admins once', async () => {
  const { admin, visitor, simulators } = await officeServer();
  await simulators.mail.close();
  for (const [call, input] of [
    ['sendEmailRegisterCode', { email }],
    ['sendEmailRegisterCode', { email }],
    ['sendEmailLoginCode', { email }],
    ['sendEmailResetCode', { email: 'admin@sample.example' }],
    ['migrateUserActivate', { username: 'nobody' }],
  ])
    expect(outcome(await visitor.envelope(call, input)), call).toBe('mailFailed');
  expect((await admin.call('getMsgNotification')).rows).toMatchObject([{ title: { en: 'E-mail cannot be sent' } }]);
});
