import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { calls } from '../contract/calls.ts';
import type { InputOf, OutputOf } from '../contract/core/call.ts';
import { envelopeSchema, unwrapEnvelope } from '../contract/core/envelope.ts';
import { toHttpRequest } from '../contract/core/request.ts';
import { createUser, issueToken } from '../server/accounts/auth/index.ts';
import { freePort } from '../server/testing/postgres.js';
import { openWorkspace } from '../server/storage/open-workspace.ts';
import { COMMAND } from './cache.ts';
import { peakMemory } from './timing.ts';

type Calls = typeof calls;

export interface Client {
  userId: number;
  token: string;
  call<Name extends keyof Calls>(name: Name, input: InputOf<Calls[Name]>): Promise<OutputOf<Calls[Name]>>;
}

export interface Server extends AsyncDisposable {
  url: string;
  pid: number;
  /** Makes a user with these roles, such as `owner`. */
  signIn(...roles: string[]): Promise<Client>;
  peakMemory(): number;
}

function clientOf(origin: string, userId: number, token: string): Client {
  return {
    userId,
    token,
    async call(name, input) {
      const { method, url, body } = toHttpRequest(calls[name], input);
      const headers = { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }) };
      const envelope = envelopeSchema.parse(await (await fetch(origin + url, { method, body, headers })).json());
      if (envelope.code !== 200) throw new Error(`${name}: ${envelope.msg} ${JSON.stringify(envelope.params)}`);
      return unwrapEnvelope(calls[name], envelope);
    },
  };
}

/** `portolan serve` on a data folder, in a process of its own, on loopback. */
export async function serve(dataDir: string, settings: Record<string, string> = {}): Promise<Server> {
  const port = await freePort();
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('PORTOLAN_'));
  const child = spawn(process.execPath, [COMMAND, 'serve', '--port', String(port)], {
    env: { ...Object.fromEntries(inherited), PORTOLAN_DATA: dataDir, PORTOLAN_LOG_LEVEL: 'error', ...settings },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  const isUp = await Promise.race([
    once(createInterface(child.stdout), 'line').then(() => true),
    closed.then(() => false),
  ]);
  const { pid } = child;
  if (!isUp || pid === undefined) throw new Error('The server did not start');

  const url = `http://127.0.0.1:${port}`;
  return {
    url,
    pid,
    peakMemory: () => peakMemory(pid),
    async signIn(...roles) {
      const workspace = await openWorkspace({ dataDir });
      try {
        const user = { username: `bench-${crypto.randomUUID().slice(0, 8)}`, email: null, roles };
        const userId = await createUser(workspace.db, Date.now(), user);
        return clientOf(url, userId, (await issueToken(workspace, userId)).token);
      } finally {
        await workspace.close();
      }
    },
    async [Symbol.asyncDispose]() {
      child.kill();
      await closed;
    },
  };
}
