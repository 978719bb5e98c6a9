import { hash, timingSafeEqual } from 'node:crypto';
import { access, constants } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import type { FastifyRequest } from 'fastify';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { SECOND } from '../engine/runtime/clock.ts';
import type { Answered, HttpConfig } from './config.ts';
import { countOf, readCounter } from './db/index.ts';
import { isDirect, isLoopback, type HttpServer } from './http/index.ts';
import type { Workspace } from './workspace.ts';

const PROBE_MS = 3 * SECOND;

/** What a platform tells its operator: whether it lives, whether it can work, and its figures. */
export class Monitor {
  readonly #workspace: Workspace;
  readonly #registry = new Registry();
  readonly #durations = new Histogram({
    name: 'portolan_request_seconds',
    help: 'Time to answer a request',
    labelNames: ['method', 'route'],
    buckets: [0.025, 0.1, 0.25, 1, 2.5, 10, 60],
    registers: [this.#registry],
  });
  readonly #failures = new Counter({
    name: 'portolan_request_failures_total',
    help: 'Refused and failed requests. The code serverError is a fault of the server',
    labelNames: ['code'],
    registers: [this.#registry],
  });

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    const { db } = workspace;
    const jobsIn = (status: 'queued' | 'running') => () =>
      countOf(db, db.selectFrom('jobs').select('id').where('status', '=', status));
    this.#gauge('jobs_queued', 'Jobs that wait, on all nodes', jobsIn('queued'));
    this.#gauge('jobs_running', 'Jobs that run, on all nodes', jobsIn('running'));
    this.#gauge('mail_waiting', 'Mail that is not sent yet', () => countOf(db, db.selectFrom('outbox').select('id')));
    this.#gauge('payments_needing_attention', 'Payments that wait for staff', () =>
      countOf(db, db.selectFrom('payments').select('id').where('status', '=', 'attention')),
    );
    this.#gauge('payments_disputed', 'Payments with an open dispute', () =>
      countOf(db, db.selectFrom('payments').select('id').where('disputed', '>', 0)),
    );
    this.#gauge('records', 'Trade records', async () =>
      (await workspace.store.snapshot()).segments.reduce((sum, { records }) => sum + records, 0),
    );
  }

  record({ method, route, milliseconds, failure }: Answered): void {
    if (!route.endsWith('/events')) this.#durations.observe({ method, route }, milliseconds / SECOND);
    if (failure) this.#failures.inc({ code: failure });
  }

  serveOn({ app, traffic }: HttpServer, config: HttpConfig): void {
    this.#gauge('requests_in_hand', 'Requests that this node is answering', () => Promise.resolve(traffic.inHand));
    let hasProcessFigures = false;
    app.get('/healthz', () => ({ status: 'ok' }));
    app.get('/readyz', async (_request, reply) => {
      const checks = { ...(await this.#probe()), serving: !traffic.isDraining };
      const isReady = Object.values(checks).every(Boolean);
      return reply.status(isReady ? 200 : 503).send({ status: isReady ? 'ok' : 'unavailable', checks });
    });
    app.get('/metrics', async (request, reply) => {
      if (!mayScrape(request, config))
        return reply.status(401).header('www-authenticate', 'Bearer').send('PORTOLAN_METRICS_TOKEN is needed.\n');
      // Their observers run for as long as the process, so only a server that is asked starts them.
      if (!hasProcessFigures) collectDefaultMetrics({ register: this.#registry });
      hasProcessFigures = true;
      return reply.type(this.#registry.contentType).send(await this.#registry.metrics());
    });
  }

  /** The query engine is left out on purpose: without it the shop still sells. */
  async #probe(): Promise<{ database: boolean; folder: boolean }> {
    const { db, dataDir } = this.#workspace;
    const works = (attempt: Promise<unknown>): Promise<boolean> =>
      Promise.race([
        attempt.then(
          () => true,
          () => false,
        ),
        delay(PROBE_MS, false, { ref: false }),
      ]);
    const [database, folder] = await Promise.all([
      works(readCounter(db, 'manifest')),
      works(access(dataDir, constants.W_OK)),
    ]);
    return { database, folder };
  }

  #gauge(name: string, help: string, read: () => Promise<number>): void {
    const gauge: Gauge = new Gauge({
      name: `portolan_${name}`,
      help,
      registers: [this.#registry],
      // The figures of requests matter most while the database is away.
      collect: async () => gauge.set(await read().catch(() => NaN)),
    });
  }
}

/** With a token, whoever has it. Without one, only this machine, and not through a proxy, which may be on it. */
function mayScrape(
  { headers, socket }: FastifyRequest,
  { metricsToken, publicUrl, allowedHosts }: HttpConfig,
): boolean {
  const digest = (text: string): Buffer => hash('sha256', text, 'buffer');
  if (metricsToken) return timingSafeEqual(digest(headers.authorization ?? ''), digest(`Bearer ${metricsToken}`));
  return (
    !publicUrl &&
    !allowedHosts?.length &&
    isDirect(headers) &&
    isLoopback(socket.remoteAddress?.replace('::ffff:', '') ?? '')
  );
}
