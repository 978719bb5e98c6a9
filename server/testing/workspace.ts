import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { inject, onTestFinished } from 'vitest';
import { calls } from '../../contract/calls.ts';
import { unwrapEnvelope } from '../../contract/core/envelope.ts';
import { toHttpRequest } from '../../contract/core/request.ts';
import { startServer } from '../app.ts';
import { openWorkspace } from '../storage/open-workspace.ts';
import { simulators } from '../../simulators/on-demand.ts';

/** A folder that is removed when the test ends. */
export function temporaryDir() {
  const dir = mkdtempSync(join(tmpdir(), 'portolan-test-'));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** The real time, which a test can move on. */
export function movableClock() {
  let offset = 0;
  return { now: () => Date.now() + offset, advance: (ms) => void (offset += ms) };
}

/** An empty workspace's settings: on PostgreSQL or with Trino in those projects, else on SQLite and DuckDB. */
export async function testConfig(overrides = {}) {
  const server = inject('postgresUrl');
  let databaseUrl;
  if (server) {
    const name = `test_${randomUUID().replaceAll('-', '')}`;
    const client = new pg.Client(`${server}/postgres`);
    await client.connect();
    await client.query(`create database ${name}`);
    await client.end();
    databaseUrl = `${server}/${name}`;
  }
  return { dataDir: temporaryDir(), databaseUrl, trino: inject('trino'), ...overrides };
}

export async function testWorkspace(overrides = {}) {
  const workspace = await openWorkspace(await testConfig(overrides));
  onTestFinished(() => workspace.close());
  return workspace;
}

/** Calls the API over HTTP. `call` returns a call's output or throws, and `envelope` returns whatever came. */
export function apiClient(url, token) {
  const authorization = token ? { authorization: `Bearer ${token}` } : {};
  const send = (name, input = {}, headers = {}, options = {}) => {
    const { method, url: path, body } = toHttpRequest(calls[name], input);
    const type = body ? { 'content-type': 'application/json' } : {};
    return fetch(url + path, { method, body, headers: { ...authorization, ...type, ...headers }, ...options });
  };
  const envelope = async (...args) => (await send(...args)).json();
  const call = async (name, input) => {
    const answer = await envelope(name, input);
    if (answer.code !== 200) throw new Error(`${answer.msg} ${JSON.stringify(answer.params)}`);
    return unwrapEnvelope(calls[name], answer);
  };
  return { token, send, envelope, call };
}

/** A running server. `as(username)` gives a signed-in client. */
export async function testServer(overrides = {}) {
  const server = await startServer({ mode: 'platform', port: 0, simulators, ...(await testConfig(overrides)) });
  onTestFinished(() => server.close());
  const as = async (username) => apiClient(server.url, (await server.issueToken(username)).token);
  return { ...server, as, owner: await as('owner'), visitor: apiClient(server.url) };
}

/** The topic of the first event in a response of the event stream. */
export async function firstTopic(response) {
  let text = '';
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    const data = /^data: (.+)\n/m.exec(text)?.[1];
    if (data) return JSON.parse(data).topic;
  }
}
