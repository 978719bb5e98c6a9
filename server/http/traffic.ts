import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Answered } from '../config.ts';

export const REQUEST_ID_HEADER = 'x-request-id';

/** What the layers below learn of a request, for its line in the log. */
export const requestFacts = new WeakMap<FastifyRequest, Pick<Answered, 'userId' | 'failure'>>();

export function noteOnRequest(request: FastifyRequest, facts: Pick<Answered, 'userId' | 'failure'>): void {
  requestFacts.set(request, { ...requestFacts.get(request), ...facts });
}

/** A proxy's own id is kept, so that its log and ours can be joined. */
export function requestIdOf({ headers }: IncomingMessage): string {
  const given = headers[REQUEST_ID_HEADER];
  return typeof given === 'string' && /^[\w.-]{8,100}$/.test(given) ? given : randomUUID();
}

/** Follows the requests in hand, so that a server can close without cutting them. */
export class Traffic {
  isDraining = false;
  readonly #open = new Set<FastifyRequest>();

  constructor(app: FastifyInstance, onAnswered: (answered: Answered) => void) {
    app.addHook('onRequest', (request, reply, done) => {
      const started = performance.now();
      const { id: requestId, method, ip: client } = request;
      const route = request.routeOptions.url ?? '(page)';
      void reply.header(REQUEST_ID_HEADER, requestId);
      if (this.isDraining) void reply.header('connection', 'close');
      // An event stream never ends by itself, and its client reconnects.
      if (!route.endsWith('/events')) this.#open.add(request);
      reply.raw.once('close', () => {
        this.#open.delete(request);
        const milliseconds = Math.round(performance.now() - started);
        onAnswered({
          requestId,
          method,
          route,
          status: reply.statusCode,
          milliseconds,
          client,
          ...requestFacts.get(request),
        });
      });
      done();
    });
  }

  get inHand(): number {
    return this.#open.size;
  }

  /** Takes no new connection, and waits for the requests in hand, at most so long. */
  async drain({ server }: FastifyInstance, patienceMs: number): Promise<void> {
    this.isDraining = true;
    server.close();
    for (const until = Date.now() + patienceMs; this.#open.size > 0 && Date.now() < until;) await delay(25);
  }
}
