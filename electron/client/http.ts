import { request as httpRequest, type Agent, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { Readable } from 'node:stream';

const CONNECT_MS = 10_000;

export interface Outgoing {
  method: string;
  /** With its query string. */
  path: string;
  headers?: Record<string, string>;
  body?: string | Buffer | Readable;
  signal?: AbortSignal;
}

/** One request, with no redirect followed. Electron's `net.fetch` would leak a connection for every aborted call. */
export function sendHttp(origin: string, outgoing: Outgoing, agent?: Agent): Promise<IncomingMessage> {
  const { body, ...options } = outgoing;
  return new Promise((resolve, reject) => {
    const request = (origin.startsWith('https:') ? httpsRequest : httpRequest)(origin, { ...options, agent }, resolve);
    request.on('error', reject);
    request.once('socket', (socket) => {
      if (!socket.connecting) return;
      const timer = setTimeout(() => request.destroy(new Error('ETIMEDOUT')), CONNECT_MS);
      for (const event of ['connect', 'close']) socket.once(event, () => clearTimeout(timer));
    });
    if (body instanceof Readable) body.on('error', (error) => request.destroy(error)).pipe(request);
    else request.end(body);
  });
}

/** Ends a response whose sender has gone silent, which a pulled cable does without closing anything. */
export function failWhenSilent(response: IncomingMessage, silenceMs: number): void {
  response.setTimeout(silenceMs, () => response.destroy(new Error('ETIMEDOUT')));
}

export function reasonOf(error: unknown): string {
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
