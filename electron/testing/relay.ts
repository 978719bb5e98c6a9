import { once } from 'node:events';
import { createServer, request, type ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';

/** Answers one request for an export's file, whose true body it is given. The true headers are already set. */
export type Fault = (body: Buffer, response: ServerResponse) => void;

export const faults = {
  cutAtHalf: (body, response) => response.write(body.subarray(0, body.length >> 1), () => response.destroy()),
  stallAtHalf: (body, response) => response.write(body.subarray(0, body.length >> 1)),
  flipOneByte: (body, response) => response.end(body.map((byte, index) => (index === 100 ? byte ^ 1 : byte))),
} satisfies Record<string, Fault>;

export function answerInstead(status: number, contentType: string, text: string): Fault {
  return (_body, response) => {
    for (const name of response.getHeaderNames()) response.removeHeader(name);
    response.writeHead(status, { 'content-type': contentType }).end(text);
  };
}

/** Stands between the app and a platform, as a network does, and fails on request. */
export async function startRelay(target: string) {
  const relay = {
    url: '',
    /** Each spoils the next transfer. */
    faults: [] as Fault[],
    ignoresRanges: false,
    /** The Range header of each transfer. */
    ranges: [] as (string | undefined)[],
    tokens: new Set<string>(),
    requests: 0,
    isDown: false,
    /** Calls to a path that ends so get no answer, and are `waiting` until their caller gives them up. */
    ignoredPath: undefined as string | undefined,
    waiting: new Set<ServerResponse>(),
    setDown(isDown: boolean) {
      relay.isDown = isDown;
      if (isDown) server.closeAllConnections();
    },
    close() {
      server.close().closeAllConnections();
    },
  };
  const server = createServer((incoming, response) => {
    relay.requests += 1;
    if (relay.isDown) return response.destroy();
    const { method, url = '', headers } = incoming;
    if (relay.ignoredPath && url.endsWith(relay.ignoredPath)) {
      incoming.resume();
      return relay.waiting.add(response.on('close', () => relay.waiting.delete(response)));
    }
    if (headers.authorization) relay.tokens.add(headers.authorization.replace('Bearer ', ''));
    const isTransfer = url.startsWith('/api/file/');
    if (isTransfer) relay.ranges.push(headers.range);
    if (relay.ignoresRanges) delete headers.range;
    const fault = isTransfer ? relay.faults.shift() : undefined;
    const onward = request(target + url, { method, headers }, async (answer) => {
      response.statusCode = answer.statusCode!;
      for (const [name, value] of Object.entries(answer.headers)) response.setHeader(name, value!);
      answer.on('error', () => response.destroy());
      if (fault) fault(await buffer(answer), response);
      else answer.pipe(response);
    });
    response.on('close', () => onward.destroy());
    incoming.pipe(onward.on('error', () => response.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  relay.url = `http://127.0.0.1:${server.address().port}`;
  return relay;
}
