import { describe, expect, it } from 'vitest';
import { DAY, MINUTE } from '../../../engine/runtime/clock.ts';
import { accountsServer, outcome, PASSWORD, person, tally } from '../../testing/accounts.ts';
import { LOOKUPS } from './enrolment.ts';
import { createUser } from './index.ts';

const { email } = person();

describe('registering', () => {
  it('refuses each broken rule by name, at its field', async () => {
    const { visitor } = await accountsServer();
    const cases = [
      ['fullName', 'A', 'fullNameLength'],
      ['fullName', 'x'.repeat(21), 'fullNameLength'],
      ['fullName', 'Two\nlines', 'fullNameLength'],
      ['companyName', ' A ', 'companyLength'],
      ['department', '', 'departmentLength'],
      ['email', '', 'emailRequired'],
      ['email', 'no-at.example', 'emailFormat'],
      ['email', 'a@sample.example\nBcc: b@sample.example', 'emailFormat'],
      ['phone', undefined, 'phoneRequired'],
      ['phone', 'call me', 'phoneFormat'],
      ['phone', '1'.repeat(19), 'phoneFormat'],
      ['phone', '12', 'phoneFormat'],
      ['password', '12345', 'passwordTooShort'],
      ['code', '', 'codeRequired'],
      ['code', '123456', 'codeWrong'],
      ['agreed', false, 'mustAgree'],
    ];
    for (const [field, value, code] of cases) {
      const answer = await visitor.envelope('register', { ...person(), code: '123456', [field]: value });
      expect([outcome(answer), answer.params.field]).toEqual([code, field]);
    }
  });

  it('takes no role from the form, and lets two people share a name', async () => {
    const { register } = await accountsServer();
    await register({ ...person(2), fullName: '王伟' });
    const user = await register({ ...person(), fullName: '王伟', roles: ['admin'], userId: 1 });
    expect(await user.call('getInfo')).toMatchObject({
      user: { nickName: '王伟', email, phone: '+12025550101', companyName: 'Fictional Trading', hasPassword: true },
      roles: ['ROLE_DEFAULT'],
      permissions: [],
    });
  });

  it('refuses a taken address, and a taken number however it is written, without spending the code', async () => {
    const { visitor, register, confirmPhone, nextCode } = await accountsServer();
    await confirmPhone(await register());
    expect(outcome(await visitor.envelope('sendEmailRegisterCode', { email: email.toUpperCase() }))).toBe('emailTaken');
    const second = person(2);
    await visitor.call('sendEmailRegisterCode', second);
    const form = { ...second, code: await nextCode(second.email) };
    expect(outcome(await visitor.envelope('register', { ...form, dialCode: '001', phone: '(202) 555-0101' }))).toBe(
      'phoneTaken',
    );
    const answers = await Promise.all([1, 2, 3].map(() => visitor.envelope('register', form)));
    expect(tally(answers).ok).toBe(1);
  });
});

it('tells a visitor only whether a name is taken, under a limit', async () => {
  const { visitor, register, clock } = await accountsServer();
  await register();
  expect((await visitor.envelope('findUserByEmail', { email })).data).toEqual({ taken: true });
  expect((await visitor.envelope('findUserByPhone', { phone: '+1 202 555 0109' })).data).toEqual({ taken: false });
  clock.advance(LOOKUPS.windowMs);
  const answers = await Promise.all(
    Array.from({ length: LOOKUPS.count + 3 }, () => visitor.envelope('findUserByEmail', { email })),
  );
  expect(tally(answers)).toEqual({ ok: LOOKUPS.count, tooManyRequests: 3 });
});

it.each([
  { by: 'e-mail', send: 'sendEmailResetCode', input: { email }, to: email },
  {
    by: 'phone',
    send: 'sendPhoneCodeResetPassword',
    input: { dialCode: '1', phone: '2025550101' },
    to: '+12025550101',
  },
])('resets a password by $by, which ends the lock and every session', async ({ send, input, to }) => {
  const { visitor, register, nextCode, nextMessage, login, confirmPhone } = await accountsServer();
  const user = await register();
  await confirmPhone(user);
  for (let tries = 0; tries < 5; tries++) await login(email, 'wrong');
  await visitor.call(send, input);
  await visitor.call('resetPassword', { ...input, vCode: await nextCode(to), newPassword: 'brand new' });
  expect((await user.envelope('getInfo')).code).toBe(401);
  expect([outcome(await login(email, PASSWORD)), outcome(await login(email, 'brand new'))]).toEqual([
    'loginFailed',
    'ok',
  ]);
  expect((await nextMessage(email)).subject).toBe('Your Portolan password was changed');
});

describe('a migrated user', () => {
  async function migrated(overrides) {
    const server = await accountsServer(overrides);
    await createUser(server.workspace.db, 0, { username: 'moved', email, must_activate: 1, roles: [] });
    const link = async () => {
      await server.visitor.call('migrateUserActivate', { username: 'moved' });
      return new URL(/http\S+/.exec((await server.nextMessage(email, /http/)).text)[0]);
    };
    return { ...server, link };
  }
  const first = (password) => ({ password, confirmPassword: password });

  it('activates the account with a mailed link that works once', async () => {
    const { visitor, login, link } = await migrated({ publicUrl: 'https://trade.example' });
    expect(outcome(await login('moved', 'whatever'))).toBe('notActivated');
    const { origin, searchParams } = await link();
    const k = searchParams.get('k');
    expect(origin).toBe('https://trade.example');
    expect(await visitor.call('getUserByK', { k })).toEqual({ nickName: 'moved', email });
    expect(outcome(await visitor.envelope('initPassword', { k, ...first('x'.repeat(21)) }))).toBe(
      'initialPasswordLength',
    );
    expect(outcome(await visitor.envelope('initPassword', { k, ...first('abcdef'), confirmPassword: 'abcdeg' }))).toBe(
      'passwordsDiffer',
    );
    await visitor.call('initPassword', { k, ...first('abcdef') });
    expect(outcome(await visitor.envelope('initPassword', { k, ...first('stolen') }))).toBe('activationExpired');
    expect(outcome(await login('moved', 'abcdef'))).toBe('ok');
  });

  it('cannot use a link that is a week old, or went to a former address', async () => {
    const { visitor, link, clock, workspace } = await migrated();
    const open = async (url) => outcome(await visitor.envelope('getUserByK', { k: url.searchParams.get('k') }));
    const old = await link();
    clock.advance(7 * DAY + MINUTE);
    expect(await open(old)).toBe('activationExpired');
    const misdirected = await link();
    await workspace.db.updateTable('users').set({ email: 'new@sample.example' }).where('email', '=', email).execute();
    expect(await open(misdirected)).toBe('activationExpired');
  });

  it('who signs in with a code is asked for a first password, and can set it only once', async () => {
    const { visitor, nextCode, clientOf, login } = await migrated();
    await visitor.call('sendEmailLoginCode', { email });
    const signIn = await visitor.call('emailCodeLogin', { email, vCode: await nextCode(email) });
    expect(signIn.needsPassword).toBe(true);
    expect((await visitor.envelope('initPassword', first('abcdef'))).code).toBe(401);
    await clientOf(signIn).call('initPassword', first('abcdef'));
    expect(outcome(await clientOf(signIn).envelope('initPassword', first('ghijkl')))).toBe('passwordAlreadySet');
    expect(outcome(await login(email, 'abcdef'))).toBe('ok');
  });
});
