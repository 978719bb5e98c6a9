import { describe, expect, it } from 'vitest';
import { MINUTE } from '../../../engine/runtime/clock.ts';
import { accountsServer, outcome, person } from '../../testing/accounts.ts';
import { createUser, updateAccount } from '../auth/index.ts';

const { email } = person();
const VERIFIED = { email, name: 'From Provider', verified: 'on' };

/** Goes through the provider's pages as a browser would, and gives the address that it sends the user back to. */
async function visitProvider(start, form) {
  const cookies = new Map();
  let url = new URL(start);
  while (url.origin === new URL(start).origin) {
    const posting = url.pathname.startsWith('/interaction/') ? { method: 'POST', body: new URLSearchParams(form) } : {};
    const headers = { cookie: [...cookies.values()].join('; ') };
    const response = await fetch(url, { ...posting, headers, redirect: 'manual' });
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split('=')[0], cookie.split(';')[0]);
    expect(response.status, await response.text()).toBe(303);
    url = new URL(response.headers.get('location'), url);
  }
  return url;
}

const follow = async (url) => new URL((await fetch(url, { redirect: 'manual' })).headers.get('location'), url);

function changed(url, name, value) {
  const copy = new URL(url);
  if (value === undefined) copy.searchParams.delete(name);
  else copy.searchParams.set(name, value);
  return copy;
}

async function ssoServer() {
  const server = await accountsServer();
  const start = (input) => server.visitor.call('ssoStart', input);
  const prove = async (form = VERIFIED) => {
    const { url, verifier } = await start();
    return { verifier, code: (await follow(await visitProvider(url, form))).searchParams.get('sso') };
  };
  const signIn = async (form) => server.visitor.envelope('ssoRegisterAndLogin', await prove(form));
  const userAfter = async (form) => (await server.clientOf((await signIn(form)).data).call('getInfo')).user;
  return { ...server, start, prove, signIn, userAfter };
}

it('registers at the first sign-in, and finds the same account at the next', async () => {
  const { visitor, prove, userAfter } = await ssoServer();
  const proof = await prove();
  expect(await visitor.call('ssoIdentity', proof)).toEqual({ registered: false, name: 'From Provider', email });
  expect(outcome(await visitor.envelope('ssoLogin', proof))).toBe('ssoNotRegistered');
  const user = await userAfter();
  expect(user).toMatchObject({ nickName: 'From Provider', email, hasPassword: false });
  expect((await userAfter()).userId).toBe(user.userId);
  expect(outcome(await visitor.envelope('ssoLogin', await prove()))).toBe('ok');
});

it("returns to our own page, or to the desktop app's port, and tells of a refusal at the provider", async () => {
  const { start, url } = await ssoServer();
  const end = async (input, form) => (await follow(await visitProvider((await start(input)).url, form))).href;
  expect(await end({ locale: 'zh' }, { decline: 'yes' })).toBe(`${url}/zh/set-token?error=ssoDeclined`);
  expect(await end({ returnPort: 50_123 }, VERIFIED)).toMatch(/^http:\/\/127\.0\.0\.1:50123\/signed-in\?sso=\w{64}$/);
});

describe("the provider's answer", () => {
  const refused = async (answer) => expect((await follow(answer)).search).toBe('?error=ssoRefused');

  it.each([
    ['state', 'made-up'],
    ['state', undefined],
    ['iss', 'https://other.example'],
    ['iss', undefined],
    ['code', 'made-up'],
  ])('is refused with %s as %s', async (name, value) => {
    const { start } = await ssoServer();
    await refused(changed(await visitProvider((await start()).url, VERIFIED), name, value));
  });

  it('is refused with another nonce, and its code stays out of the log', async () => {
    const { start, logged } = await ssoServer();
    const answer = await visitProvider(changed((await start()).url, 'nonce', 'another'), VERIFIED);
    await refused(answer);
    expect(logged.join()).toContain('nonce');
    expect(logged.join()).not.toContain(answer.searchParams.get('code'));
  });

  it("is refused a second time, under another attempt's state, and after 10 minutes", async () => {
    const { start, clock } = await ssoServer();
    const answer = await visitProvider((await start()).url, VERIFIED);
    expect((await follow(answer)).searchParams.has('sso')).toBe(true);
    await refused(answer);
    await refused(changed(answer, 'state', new URL((await start()).url).searchParams.get('state')));
    const late = await visitProvider((await start()).url, VERIFIED);
    clock.advance(10 * MINUTE);
    await refused(late);
  });
});

it('takes its one-time code once, and only with the verifier', async () => {
  const { visitor, prove, start } = await ssoServer();
  const use = async (proof) => outcome(await visitor.envelope('ssoRegisterAndLogin', proof));
  const proof = await prove();
  expect(outcome(await visitor.envelope('setToken', proof))).toBe('loginLinkInvalid');
  expect([await use(proof), await use(proof)]).toEqual(['ok', 'ssoRefused']);
  expect(await use({ ...(await prove()), verifier: (await start()).verifier })).toBe('ssoRefused');
});

describe('an account with the same address', () => {
  it('is joined when both sides verified it', async () => {
    const { register, userAfter } = await ssoServer();
    const { userId } = await (await register()).call('profile');
    expect((await userAfter()).userId).toBe(userId);
  });

  it('is not joined when the provider did not', async () => {
    const { register, signIn } = await ssoServer();
    await register();
    expect(outcome(await signIn({ email }))).toBe('ssoAddressUnverified');
  });

  it('is not joined when we did not, nor keeps the address from its holder', async () => {
    const { workspace, userAfter } = await ssoServer();
    const ops = await createUser(workspace.db, 0, { username: 'ops', email, roles: [] });
    const holder = await userAfter();
    expect([holder.email, holder.userId === ops]).toEqual([email, false]);
  });

  it('keeps an unconfirmed address if it is staff, and is joined once that is confirmed', async () => {
    const { workspace, signIn, userAfter } = await ssoServer();
    const ops = await createUser(workspace.db, 0, { username: 'ops', email, roles: ['admin'] });
    expect(outcome(await signIn())).toBe('ssoAddressUnconfirmed');
    await updateAccount(workspace.db, ops, { email, email_verified: 1 });
    expect((await userAfter()).userId).toBe(ops);
  });

  it('can still be registered after someone claimed the address unverified', async () => {
    const { register, userAfter } = await ssoServer();
    const stranger = await userAfter({ email });
    expect(stranger.email).toBeNull();
    expect((await (await register()).call('profile')).userId).not.toBe(stranger.userId);
  });
});

it("revokes the token at a federated logout, and gives the provider's page", async () => {
  const { signIn, clientOf, simulators } = await ssoServer();
  const user = clientOf((await signIn()).data);
  expect((await user.call('getInfo')).signedInBySso).toBe(true);
  const { url } = await user.call('ssoLogout');
  expect(url).toContain(`${simulators.config.sso.issuer}/session/end`);
  expect((await fetch(url)).status).toBe(200);
  expect((await user.envelope('getInfo')).code).toBe(401);
});

it('signs in at a provider that takes the secret only in the header', async () => {
  const { simulators, signIn } = await ssoServer();
  simulators.sso.habits.headerOnly = true;
  expect([outcome(await signIn()), outcome(await signIn())]).toEqual(['ok', 'ok']);
});

it("joins an Entra ID user to the account with their address only by its mailbox's code, or by xms_edov", async () => {
  const { simulators, register, signIn, userAfter, visitor, nextCode, clientOf } = await ssoServer();
  simulators.sso.habits.entra = 'plain';
  expect((await userAfter({ email: 'new@sample.example' })).email).toBeNull();
  const { userId } = await (await register()).call('profile');
  const [asked, again] = [await signIn(), await signIn()];
  expect([outcome(asked), outcome(again), asked.data]).toEqual(['ssoCodeRequired', 'ssoCodeRequired', undefined]);
  const vCode = await nextCode(email);
  const join = (more) => visitor.envelope('ssoJoin', { ticket: asked.params.ticket, vCode, ...more });
  expect(outcome(await join({ vCode: vCode === '000000' ? '000001' : '000000' }))).toBe('codeWrong');
  expect(outcome(await visitor.envelope('emailCodeLogin', { email, vCode }))).toBe('codeWrong');
  expect((await clientOf((await join()).data).call('profile')).userId).toBe(userId);
  expect([outcome(await join()), (await userAfter()).userId]).toEqual(['signInExpired', userId]);

  simulators.sso.habits.entra = 'xms_edov';
  const [owned, typed] = [person(2), person(3)];
  const holder = await (await register(owned)).call('profile');
  await register(typed);
  expect((await userAfter({ email: owned.email, verified: 'on' })).userId).toBe(holder.userId);
  expect(outcome(await signIn({ email: typed.email }))).toBe('ssoCodeRequired');
});
