import type { IncomingMessage } from 'node:http';
import { type } from 'node:os';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { authCalls, signInSchema } from '../../contract/accounts/auth/index.ts';
import { AppError } from '../../contract/catalogue.ts';
import { API_BASE, CLIENT_HEADER } from '../../contract/core/call.ts';
import { parseEnvelope, readAnswer, type Caller } from '../../contract/client.ts';
import { ENVELOPE_CODES } from '../../contract/core/envelope.ts';
import { toHttpRequest } from '../../contract/core/request.ts';
import type { Backend } from './backend.ts';
import { sendHttp, type Outgoing } from './http.ts';

/** A refusal or a sign-in is short. Longer answers are passed on unread. */
const INSPECTED_BYTES = 64 * 1024;
/** What a proxy answers when the server behind it is down. */
const GATEWAY_STATUSES = [502, 503, 504];
const CALL_MS = 60_000;
const LOGOUT_PATH = API_BASE + authCalls.logout.path;
/** The list of signed-in devices names the system from it. */
const USER_AGENT = `Portolan (${type().replace('Darwin', 'Mac OS')})`;
const DONE = Buffer.from(JSON.stringify({ code: ENVELOPE_CODES.ok, msg: null, data: null }));

export interface Answer {
  status: number;
  body: Buffer;
}

/** Whether waiting may mend this failure. */
export function isOutage(error: unknown): boolean {
  return error instanceof AppError && (error.code === 'unreachable' || error.code === 'serverStopped');
}

/** Calls a workspace's server. The token goes in here, and never comes out. */
export class ServerClient {
  readonly #backend: Backend;

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  /** A file or a stream, with a plain HTTP status. */
  async open(outgoing: Outgoing, isRetry = false): Promise<IncomingMessage> {
    const { response, token } = await this.#send(outgoing);
    if (response.statusCode !== 401 || !(await this.#renewed(token, outgoing)) || isRetry) return response;
    response.destroy();
    return this.open(outgoing, true);
  }

  /** A call that answers with an envelope. */
  async exchange(outgoing: Outgoing): Promise<Answer> {
    if (outgoing.path !== LOGOUT_PATH) return this.#exchange(outgoing, false);
    // Signing out holds on this computer, even if the platform cannot be told.
    await this.#exchange(outgoing, false).catch(() => undefined);
    this.#backend.signedOut();
    return { status: 200, body: DONE };
  }

  readonly call: Caller = async (call, input, signal) => {
    const { method, url, body } = toHttpRequest(call, input);
    const headers = body ? { 'content-type': 'application/json' } : undefined;
    const timeout = AbortSignal.timeout(CALL_MS);
    const either = signal ? AbortSignal.any([signal, timeout]) : timeout;
    const answer = await this.exchange({ method, path: url, headers, body, signal: either }).catch((error: unknown) => {
      throw timeout.aborted ? this.#backend.lost(new Error('ETIMEDOUT')) : error;
    });
    return readAnswer(call, answer.status, answer.body.toString());
  };

  /** The error for a transfer that broke: the caller's own abort, or else an outage. */
  broken(cause: unknown, signal?: AbortSignal): unknown {
    return signal?.aborted ? signal.reason : this.#backend.lost(cause);
  }

  async #exchange(outgoing: Outgoing, isRetry: boolean): Promise<Answer> {
    const { response, token } = await this.#send(outgoing);
    const status = response.statusCode ?? 0;
    const body = await buffer(response).catch((error: unknown) => {
      throw this.broken(error, outgoing.signal);
    });
    const envelope = body.length <= INSPECTED_BYTES ? parseEnvelope(body.toString()) : null;
    if (status === 401 || envelope?.code === ENVELOPE_CODES.unauthorized) {
      if ((await this.#renewed(token, outgoing)) && !isRetry) return this.#exchange(outgoing, true);
    }
    const signIn = signInSchema.loose().safeParse(envelope?.data).data;
    if (!signIn?.access_token) return { status, body };
    const { access_token, ...data } = signIn;
    this.#backend.signedIn(access_token, data.expires_in);
    return { status, body: Buffer.from(JSON.stringify({ ...envelope, data })) };
  }

  /** An upload's body is spent, so only the next call gains from the fresh token. */
  async #renewed(token: string | null, { body }: Outgoing): Promise<boolean> {
    return token !== null && (await this.#backend.refused(token)) && !(body instanceof Readable);
  }

  async #send(outgoing: Outgoing): Promise<{ response: IncomingMessage; token: string | null }> {
    const { origin, token, agent } = await this.#backend.access();
    const headers = {
      ...outgoing.headers,
      [CLIENT_HEADER]: 'desktop',
      'user-agent': USER_AGENT,
      ...(token !== null && { authorization: `Bearer ${token}` }),
    };
    const response = await sendHttp(origin, { ...outgoing, headers }, agent).catch((error: unknown) => {
      throw this.broken(error, outgoing.signal);
    });
    if (GATEWAY_STATUSES.includes(response.statusCode ?? 0)) {
      response.destroy();
      throw this.#backend.lost(new Error(`HTTP ${response.statusCode ?? 0}`));
    }
    this.#backend.reached();
    return { response, token };
  }
}
