import { describe, expect, it } from 'vitest';
import { LANDLINE } from '../../../simulators/sms.ts';
import { MINUTE, SECOND } from '../../../engine/runtime/clock.ts';
import { accountsServer, outcome, PASSWORD, person, solvePuzzle, tally } from '../../testing/accounts.ts';
import { testServer } from '../../testing/workspace.ts';
import { SENDS_PER_ADDRESS, SENDS_PER_CLIENT } from './courier.ts';
import { createUser } from './index.ts';

const { email, dialCode, phone } = person();
const NUMBER = '+12025550101';
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const otherThan = (code) => (code === '000000' ? '000001' : '000000');

async function registered() {
  const server = await accountsServer();
  return { ...server, user: await server.register() };
}

describe('a password', () => {
  it('is stored as argon2id, and signs in by address in any case, trimmed', async () => {
    const { workspace, login, clientOf } = await registered();
    const row = await workspace.db.selectFrom('users').selectAll().where('email', '=', email).executeTakeFirst();
    expect(row.password_hash).toMatch(/^\$argon2id\$/);
    const { data } = await login(` ${email.toUpperCase()} `, PASSWORD);
    expect(data.expires_in).toBe(720);
    expect((await clientOf(data).call('getInfo')).roles).toEqual(['ROLE_DEFAULT']);
  });

  it('locks after 5 wrong entries for 10 minutes, which tries during the lock do not extend', async () => {
    const { login, clock } = await registered();
    for (let tries = 0; tries < 5; tries++) {
      clock.advance(9 * MINUTE);
      expect(outcome(await login(email, 'wrong'))).toBe('loginFailed');
    }
    clock.advance(9 * MINUTE);
    expect(outcome(await login(email, PASSWORD))).toBe('accountLocked');
    clock.advance(MINUTE + SECOND);
    expect(outcome(await login(email, PASSWORD))).toBe('ok');
  });

  it('gets 5 guesses even in parallel, and a name without an account behaves the same', async () => {
    const { login } = await registered();
    for (const name of [email, 'nobody']) {
      expect(tally(await times(20, (index) => login(name, `guess ${index}`)))).toEqual({
        loginFailed: 5,
        accountLocked: 15,
      });
    }
  });

  it('starts its count again after a success, and wrong captchas do not count', async () => {
    const { login, visitor, captcha } = await registered();
    for (let round = 0; round < 2; round++) {
      await times(4, () => login(email, 'wrong'));
      await times(6, async () =>
        visitor.envelope('login', { username: email, password: 'x', ...(await captcha()), code: 'no' }),
      );
      expect(outcome(await login(email, PASSWORD))).toBe('ok');
    }
  });

  it('is refused, by name, for an account that has none or is disabled', async () => {
    const { login, workspace } = await registered();
    expect(outcome(await login('owner', 'anything'))).toBe('passwordNotSet');
    await workspace.db.updateTable('users').set({ disabled: 1 }).execute();
    expect([outcome(await login(email, 'wrong')), outcome(await login(email, PASSWORD))]).toEqual([
      'loginFailed',
      'accountDisabled',
    ]);
  });
});

describe('a captcha', () => {
  it('is a JPEG at the top level of the answer', async () => {
    const answer = await (await testServer()).visitor.envelope('captcha');
    expect(answer).toMatchObject({ code: 200, captchaEnabled: true, uuid: expect.any(String) });
    expect(Buffer.from(answer.img, 'base64').subarray(0, 3).toString('hex')).toBe('ffd8ff');
  });

  it('works once, for 2 minutes, and a wrong answer spends it', async () => {
    const { visitor, clock } = await registered();
    const solved = async () => {
      const { uuid, puzzle } = await visitor.call('captcha', { kind: 'puzzle' });
      return { uuid, code: solvePuzzle(puzzle) };
    };
    const login = (captcha) => visitor.envelope('login', { username: email, password: PASSWORD, ...captcha });
    const [used, spoilt, old] = await times(3, solved);
    expect(tally(await times(4, () => login(used)))).toEqual({ ok: 1, captchaWrong: 3 });
    await login({ ...spoilt, code: 'x' });
    expect(outcome(await login(spoilt))).toBe('captchaWrong');
    clock.advance(2 * MINUTE);
    expect(outcome(await login(old))).toBe('captchaWrong');
  });
});

describe.each([
  { way: 'mailed', to: email, input: { email }, send: 'sendEmailLoginCode', use: 'emailCodeLogin' },
  { way: 'texted', to: NUMBER, input: { dialCode, phone }, send: 'sendPhoneCodeLogin', use: 'phoneCodeLogin' },
])('a $way code', ({ to, input, send, use }) => {
  async function withCode() {
    const server = await registered();
    await server.confirmPhone(server.user);
    const fresh = async () => {
      server.clock.advance(MINUTE);
      await server.visitor.call(send, input);
      return server.nextCode(to);
    };
    return {
      ...server,
      fresh,
      code: await fresh(),
      enter: (vCode) => server.visitor.envelope(use, { ...input, vCode }),
    };
  }

  it('works once, even in parallel, and for 15 minutes', async () => {
    const { code, enter, fresh, clock } = await withCode();
    clock.advance(14 * MINUTE);
    expect(tally(await times(4, () => enter(code)))).toEqual({ ok: 1, codeWrong: 3 });
    const late = await fresh();
    clock.advance(15 * MINUTE);
    expect(outcome(await enter(late))).toBe('codeWrong');
  });

  it('survives 4 wrong tries and dies after 5', async () => {
    const { code, enter, fresh } = await withCode();
    await times(4, () => enter(otherThan(code)));
    expect(outcome(await enter(code))).toBe('ok');
    const second = await fresh();
    await times(5, () => enter(otherThan(second)));
    expect(outcome(await enter(second))).toBe('codeWrong');
  });

  it('is sent once a minute, even in parallel, and resets no password', async () => {
    const { visitor, clock, nextCode } = await withCode();
    clock.advance(MINUTE);
    expect(tally(await times(5, () => visitor.envelope(send, input)))).toEqual({ ok: 1, codeTooSoon: 4 });
    const reset = { ...input, vCode: await nextCode(to), newPassword: 'another one' };
    expect(outcome(await visitor.envelope('resetPassword', reset))).toBe('codeWrong');
  });
});

describe('sending', () => {
  it('is limited for an address, whether or not it has an account, and the unknown one gets nothing', async () => {
    const { visitor, clock, workspace, simulators } = await accountsServer();
    const answers = [];
    for (let sent = 0; sent <= SENDS_PER_ADDRESS.count; sent++) {
      answers.push(await visitor.envelope('sendEmailLoginCode', { email }));
      clock.advance(MINUTE);
    }
    expect(tally(answers)).toEqual({ ok: SENDS_PER_ADDRESS.count, tooManyRequests: 1 });
    expect([...(await workspace.db.selectFrom('outbox').selectAll().execute()), ...simulators.inbox.list()]).toEqual(
      [],
    );
    clock.advance(60 * MINUTE);
    expect(outcome(await visitor.envelope('sendEmailLoginCode', { email }))).toBe('ok');
  });

  it('is limited for a client, which a forwarding header names only behind a trusted proxy', async () => {
    const { count } = SENDS_PER_CLIENT;
    const flood = ({ visitor }) =>
      times(count + 5, (index) =>
        visitor.envelope(
          'sendEmailLoginCode',
          { email: `n${index}@sample.example` },
          { 'x-forwarded-for': `192.0.2.${index}` },
        ),
      );
    expect(tally(await flood(await accountsServer()))).toEqual({ ok: count, tooManyRequests: 5 });
    expect(tally(await flood(await accountsServer({ trustedProxies: ['127.0.0.1'] })))).toEqual({ ok: count + 5 });
  });

  it('tells of a number that takes no texts, and of a service that is not set up', async () => {
    const { visitor, workspace } = await accountsServer();
    await createUser(workspace.db, 0, { username: 'desk', email: null, phone: LANDLINE, phone_verified: 1, roles: [] });
    expect(outcome(await visitor.envelope('sendPhoneCodeLogin', { phone: LANDLINE }))).toBe('smsRefused');
    const bare = (await testServer()).visitor;
    expect(await bare.call('signInWays')).toEqual({ email: false, phone: false, sso: null });
    expect(outcome(await bare.envelope('sendEmailRegisterCode', { email }))).toBe('mailNotOffered');
  });

  it("speaks the account's language unless asked for another", async () => {
    const { visitor, register, nextMessage } = await accountsServer();
    await register({ ...person(), locale: 'zh' });
    await visitor.call('sendEmailLoginCode', { email });
    expect((await nextMessage(email)).subject).toBe('Portolan 验证码：登录');
    await visitor.call('sendEmailResetCode', { email, locale: 'en' });
    expect((await nextMessage(email)).subject).toBe('Your Portolan code to reset your password');
  });
});

it('writes no password, code or token to the log, even when every service fails', async () => {
  const server = await registered();
  const { visitor, simulators, logged, user, nextCode, clock } = server;
  await server.confirmPhone(user);
  simulators.mail.refuseWith = 451;
  expect(await visitor.call('sendEmailResetCode', { email })).toMatchObject({ delayed: true });
  await expect.poll(() => logged.length, { timeout: 30_000 }).toBe(1);
  simulators.mail.refuseWith = undefined;
  clock.advance(MINUTE);
  const code = await nextCode(email);
  await simulators.close();
  await visitor.envelope('sendPhoneCodeLogin', { dialCode, phone });
  await visitor.envelope('ssoStart');
  await server.workspace.db.schema.dropTable('challenges').execute();
  await visitor.envelope('emailCodeLogin', { email, vCode: code });
  await visitor.envelope('login', { username: email, password: PASSWORD, code, uuid: 'any' });
  await user.envelope('updatePwd', { oldPassword: PASSWORD, newPassword: 'a new secret' });

  expect(logged).toHaveLength(6);
  for (const secret of [PASSWORD, 'a new secret', code, user.token, simulators.config.sms.authToken]) {
    expect(logged.join('\n')).not.toContain(secret);
  }
});
