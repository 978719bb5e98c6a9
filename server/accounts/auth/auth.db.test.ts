import { get } from 'node:http';
import { describe, expect, it } from 'vitest';
import { TOKEN_MINUTES } from '../../../contract/accounts/auth/index.ts';
import { calls } from '../../../contract/calls.ts';
import { CLIENT_HEADER } from '../../../contract/core/call.ts';
import { MINUTE } from '../../../engine/runtime/clock.ts';
import { createHttpServer } from '../../http/index.ts';
import { apiClient, movableClock, testServer } from '../../testing/workspace.ts';
import { createLoginLink, createUser, LOGIN_LINK_MINUTES, userIdOf } from './index.ts';

const ANY_ID = { payType: 'card', id: '00000000-0000-4000-8000-000000000000' };

async function loginCode({ workspace }) {
  const path = await createLoginLink(workspace, await userIdOf(workspace.db, 'owner'));
  return new URL(path, 'http://localhost').searchParams.get('code');
}

async function codesOf(client, names) {
  const codes = {};
  for (const name of names) codes[name] = (await client.envelope(name, ANY_ID)).code;
  return codes;
}

const callsWhere = (test) => Object.keys(calls).filter((name) => test(calls[name].access));
const each = (names, code) => Object.fromEntries(names.map((name) => [name, code]));

describe('access', () => {
  it('is refused to a visitor on every call that is not public', async () => {
    const { visitor, url } = await testServer();
    const guarded = callsWhere((access) => access !== 'public');
    expect(await codesOf(visitor, guarded)).toEqual(each(guarded, 401));
    expect(await codesOf(apiClient(url, 'made-up'), guarded)).toEqual(each(guarded, 401));
    expect(await visitor.call('workspaceInfo')).toMatchObject({ mode: 'platform', sample: false });
  });

  it('needs a token even for public calls in a local workspace', async () => {
    const { visitor, owner } = await testServer({ mode: 'local' });
    expect(await codesOf(visitor, Object.keys(calls))).toEqual(each(Object.keys(calls), 401));
    expect((await owner.call('getInfo')).user.userName).toBe('owner');
  });

  it('must be stated, or the server does not start', async () => {
    const routes = {
      calls: { open: { ...calls.workspaceInfo, access: undefined } },
      features: [{ handlers: { open: () => null } }],
    };
    await expect(createHttpServer({ mode: 'platform', port: 0 }, routes)).rejects.toThrow('states no access');
  });

  it('is refused under a host name that is not ours', async () => {
    const { url, owner } = await testServer({ mode: 'local' });
    const statusAs = (host) =>
      new Promise((resolve) => {
        const headers = { host, authorization: `Bearer ${owner.token}` };
        get(`${url}/api/system/workspace`, { headers }, (response) => resolve(response.resume().statusCode));
      });
    expect([await statusAs('localhost'), await statusAs('other.example')]).toEqual([200, 421]);
  });
});

describe('a token', () => {
  it('is stored only as a hash', async () => {
    const { workspace, owner } = await testServer();
    const stored = await workspace.db.selectFrom('tokens').selectAll().execute();
    expect(stored).toHaveLength(1);
    expect(JSON.stringify(stored)).not.toContain(owner.token);
  });

  it('ends at logout, and when its user is disabled', async () => {
    const server = await testServer();
    const second = await server.as('owner');
    await server.owner.call('logout');
    expect((await server.owner.envelope('getInfo')).code).toBe(401);
    expect((await second.envelope('getInfo')).code).toBe(200);
    await server.workspace.db.updateTable('users').set({ disabled: 1 }).execute();
    expect((await second.envelope('getInfo')).code).toBe(401);
  });

  it('from a sign-in expires', async () => {
    const clock = movableClock();
    const server = await testServer({ clock });
    const { access_token } = await server.visitor.call('setToken', { code: await loginCode(server) });
    const client = apiClient(server.url, access_token);
    clock.advance((TOKEN_MINUTES - 1) * MINUTE);
    expect((await client.envelope('getInfo')).code).toBe(200);
    clock.advance((TOKEN_MINUTES + 1) * MINUTE);
    expect((await client.envelope('getInfo')).code).toBe(401);
  });

  it('reaches a browser only as a cookie, which counts only beside our header', async () => {
    const server = await testServer();
    const browser = { [CLIENT_HEADER]: 'browser' };
    const response = await server.visitor.send('setToken', { code: await loginCode(server) }, browser);
    expect((await response.json()).data).toEqual({ expires_in: TOKEN_MINUTES });
    const setCookie = response.headers.get('set-cookie');
    expect(setCookie).toMatch(/HttpOnly/);
    expect(setCookie).toMatch(/SameSite=Lax/);
    const cookie = setCookie.split(';')[0];
    expect((await server.visitor.envelope('getInfo', {}, { cookie })).code).toBe(401);
    expect((await server.visitor.envelope('getInfo', {}, { cookie, ...browser })).code).toBe(200);
  });
});

describe('a login link', () => {
  it('works once, even when opened twice at the same moment', async () => {
    const server = await testServer();
    const code = await loginCode(server);
    const answers = await Promise.all([1, 2, 3].map(() => server.visitor.envelope('setToken', { code })));
    expect(answers.map((answer) => answer.code).sort()).toEqual([200, 500, 500]);
  });

  it('expires', async () => {
    const clock = movableClock();
    const server = await testServer({ clock });
    const code = await loginCode(server);
    clock.advance((LOGIN_LINK_MINUTES + 1) * MINUTE);
    expect((await server.visitor.envelope('setToken', { code })).code).toBe(500);
  });
});

it('refuses a second user of the same name or address, whatever its case', async () => {
  const { db } = (await testServer()).workspace;
  await createUser(db, 0, { username: 'Ops', email: 'ops@sample.example', roles: [] });
  const create = (username, email) => createUser(db, 0, { username, email, roles: [] });
  await expect(create(' OPS', null)).rejects.toMatchObject({ code: 'nameTaken' });
  await expect(create('other', 'OPS@sample.example')).rejects.toMatchObject({ code: 'emailTaken' });
});

it('answers bad input in the envelope, naming the field', async () => {
  const { owner } = await testServer();
  const answer = await owner.envelope('query', { filter: { from: '2024-13' } });
  expect(answer).toMatchObject({ code: 500, msg: 'apiMsg.invalidInput' });
  expect(answer.params.detail).toContain('filter.from');
});
