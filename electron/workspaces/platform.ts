import { text } from 'node:stream/consumers';
import { AppError } from '../../contract/catalogue.ts';
import { messageOf, readAnswer } from '../../contract/client.ts';
import { toHttpRequest } from '../../contract/core/request.ts';
import type { Connection } from '../../contract/desktop/index.ts';
import { systemCalls } from '../../contract/platform/system/index.ts';
import type { Backend } from '../client/backend.ts';
import { reasonOf, sendHttp } from '../client/http.ts';
import { agentFor, LoginAsked } from '../client/system-network.ts';
import type { SignIn } from './sign-in.ts';

const PROBE_MS = 15_000;

const unreachable = (address: string, cause: unknown): AppError =>
  new AppError('unreachable', { address, reason: reasonOf(cause) }, { cause });

const call = systemCalls.workspaceInfo;

async function askForInfo(origin: string): Promise<string> {
  // This waits for the user, if a proxy wants a password, and so comes before the time starts.
  const agent = await agentFor(origin);
  const request = { method: call.method, path: toHttpRequest(call, {}).url, signal: AbortSignal.timeout(PROBE_MS) };
  try {
    return await text(await sendHttp(origin, request, agent));
  } catch (error) {
    if (error instanceof LoginAsked) return askForInfo(origin);
    throw unreachable(origin, request.signal.aborted ? 'ETIMEDOUT' : error);
  }
}

/** Throws unless a Portolan platform answers at this origin. */
export async function probePlatform(origin: string): Promise<void> {
  const body = await askForInfo(origin);
  try {
    readAnswer(call, 200, body);
  } catch (cause) {
    throw new AppError('notAPlatform', { address: origin }, { cause });
  }
}

export function platformBackend(origin: string, signIn: SignIn, report: (connection: Connection) => void): Backend {
  return {
    access: async () => ({ origin, token: await signIn.token(), agent: await agentFor(origin) }),
    async refused(token) {
      signIn.end(token);
      return (await signIn.token()) !== null;
    },
    signedIn: (token, minutes) => signIn.begin(token, minutes),
    signedOut: () => signIn.end(),
    reached: () => report({ status: 'online' }),
    lost(cause) {
      const error = unreachable(origin, cause);
      report({ status: 'offline', reason: messageOf(error) });
      return error;
    },
    retry: () => undefined,
    close: () => Promise.resolve(),
  };
}
