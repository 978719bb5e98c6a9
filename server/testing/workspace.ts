import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inject, onTestFinished } from 'vitest';
import { calls } from '../../contract/calls.ts';
import { unwrapEnvelope } from '../../contract/core/envelope.ts';
import { toHttpRequest } from '../../contract/core/request.ts';
import { startServer } from '../app.ts';
import { openWorkspace } from '../storage/open-workspace.ts';
import { SQLITE_FILE } from '../storage/pairing.ts';
import { simulators } from '../../simulators/on-demand.ts';
import { createDatabase, postgresTemplate, sqliteTemplate } from './databases.ts';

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
export async function testConfig(overrides = {}, template) {
  const server = inject('postgresUrl');
  const databaseUrl = server && !('databaseUrl' in overrides) ? await createDatabase(server, template) : undefined;
  return { dataDir: temporaryDir(), databaseUrl, trino: inject('trino'), ...overrides };
}

/** Unless the test brings its own folder or database, it gets a copy of one that is already migrated. */
async function migratedConfig(overrides) {
  if ('dataDir' in overrides || 'databaseUrl' in overrides) return testConfig(overrides);
  const server = inject('postgresUrl');
  if (server) return testConfig(overrides, await postgresTemplate(server));
  const config = await testConfig(overrides);
  writeFileSync(join(config.dataDir, SQLITE_FILE), await sqliteTemplate());
  return config;
}

/** For tests of how DuckDB reads the files, which a warm market would spare it. */
export const COLD = { warmMemory: 0 };

export async function testWorkspace(overrides = {}) {
  const workspace = await openWorkspace(await migratedConfig(overrides));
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
  const server = await startServer({ mode: 'platform', port: 0, simulators, ...(await migratedConfig(overrides)) });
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
