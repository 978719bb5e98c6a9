import { Readable } from 'node:stream';
import type { ReadableStream as NodeStream } from 'node:stream/web';
import { API_BASE, CLIENT_HEADER, type Call } from '../../contract/core/call.ts';
import { messageOf, parseEnvelope } from '../../contract/client.ts';
import { AppError } from '../../contract/catalogue.ts';
import { ENVELOPE_CODES } from '../../contract/core/envelope.ts';
import { MESSAGE_PREFIX } from '../../contract/core/messages.ts';
import { CHECKSUM_HEADER } from '../../contract/analysis/exports/index.ts';
import type { Outgoing } from '../client/http.ts';
import type { ServerClient } from '../client/server-client.ts';

const REQUEST_HEADERS = ['accept', 'content-type', 'range', 'if-range'];
const RESPONSE_HEADERS = ['content-type', 'content-length', 'content-range', 'accept-ranges', 'etag', CHECKSUM_HEADER];
/** Whatever a platform sends is data: it never runs as a page of the app, and is never kept. */
const INERT = {
  'content-security-policy': "sandbox; default-src 'none'",
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};
const JSON_HEADERS = { ...INERT, 'content-type': 'application/json; charset=utf-8' };

/** The whole contract takes long to load, and a start has no other need of it. */
export async function servesFile(pathname: string): Promise<boolean> {
  const { calls } = await import('../../contract/calls.ts');
  return Object.values<Call>(calls)
    .filter(({ transport }) => transport === 'media' || transport === 'download')
    .some(({ path }) => new RegExp(`^${API_BASE}${path.replace(/:\w+/g, '[^/]+')}$`).test(pathname));
}

function failureBody(error: unknown): Buffer {
  const { code, params } = messageOf(error);
  return Buffer.from(JSON.stringify({ code: ENVELOPE_CODES.failed, msg: MESSAGE_PREFIX + code, params }));
}

function pick(names: string[], read: (name: string) => unknown): Record<string, string> {
  return Object.fromEntries(
    names.flatMap((name) => {
      const value = read(name);
      return typeof value === 'string' ? [[name, value]] : [];
    }),
  );
}

async function outgoingOf(request: Request, signal?: AbortSignal): Promise<Outgoing> {
  const { pathname, search } = new URL(request.url);
  const headers = pick(REQUEST_HEADERS, (name) => request.headers.get(name));
  const outgoing = { method: request.method, path: pathname + search, headers, signal };
  if (!request.body) return outgoing;
  const isUpload = headers['content-type']?.startsWith('multipart/');
  const body = isUpload ? Readable.fromWeb(request.body as NodeStream) : Buffer.from(await request.arrayBuffer());
  return { ...outgoing, body };
}

/** `request.signal` never fires here. Answering at once with a stream is the only way to learn of an abort. */
function passCall(client: ServerClient, request: Request): Response {
  const abandoned = new AbortController();
  const answer = async (): Promise<Buffer> => {
    const { status, body } = await client.exchange(await outgoingOf(request, abandoned.signal));
    if (status !== 200 && !parseEnvelope(body.toString())) throw new AppError('unexpectedAnswer', { status });
    return body;
  };
  const stream = new ReadableStream<Uint8Array>({
    start(controller) {
      void answer()
        .catch(failureBody)
        .then((body) => {
          if (abandoned.signal.aborted) return;
          controller.enqueue(body);
          controller.close();
        });
    },
    cancel: () => abandoned.abort(),
  });
  return new Response(stream, { headers: JSON_HEADERS });
}

async function passFile(client: ServerClient, request: Request): Promise<Response> {
  try {
    const response = await client.open(await outgoingOf(request));
    const headers = { ...pick(RESPONSE_HEADERS, (name) => response.headers[name]), ...INERT };
    return new Response(Readable.toWeb(response) as ReadableStream, { status: response.statusCode, headers });
  } catch (error) {
    return new Response(failureBody(error).toString(), { status: 502, headers: JSON_HEADERS });
  }
}

/** Passes a page's `/api` request on to its workspace's server. */
export async function passOn(client: ServerClient | undefined, request: Request): Promise<Response> {
  if (!client) return new Response(failureBody(new AppError('workspaceUnknown')).toString(), { headers: JSON_HEADERS });
  // A page's calls have this header, and its pictures and videos cannot.
  const isFile = !request.headers.has(CLIENT_HEADER) && (await servesFile(new URL(request.url).pathname));
  return isFile ? passFile(client, request) : passCall(client, request);
}
