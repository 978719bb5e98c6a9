import cookie from '@fastify/cookie';
import formbody from '@fastify/formbody';
import multipart from '@fastify/multipart';
import Fastify, { type FastifyInstance } from 'fastify';
import { AppError } from '../../contract/catalogue.ts';
import { API_BASE } from '../../contract/core/call.ts';
import { HOUR, SECOND } from '../../engine/runtime/clock.ts';
import type { HttpConfig } from '../config.ts';
import { sendFailure } from './envelope.ts';
import { admitsVisitor, answersTo } from './hosts.ts';
import { securityHeaders, sendRendererPage, serveRenderer } from './pages.ts';
import { registerCalls, type RouteOptions } from './routes.ts';
import { requestIdOf, Traffic } from './traffic.ts';

export { described } from './handlers.ts';
export type { AnyFeature, Attempt, Audit, CallContext, Caller, Deed, Describe, Feature, Handler } from './handlers.ts';
export { DEFAULT_HOST, isDirect, isLoopback } from './hosts.ts';
export { requestLimit } from './request-limit.ts';
export { describeIssues } from './routes.ts';
export { attachment, fileBody } from './send-file.ts';

const PROBES = ['/healthz', '/readyz'];
const MAX_JSON_BYTES = 2 * 1024 * 1024;
/** Larger files arrive in slices. A handler may pass its own limits to `request.file()`. */
const MAX_UPLOAD_BYTES = 64 * 1024 * 1024;

/** A request must arrive within this time. It allows for a replay's video on a slow line. */
const RECEIVING_MS = 2 * HOUR;
/** Outlasts the idle time of the usual proxies, so that they never reuse a connection that is being closed. */
const KEEP_ALIVE_MS = 75 * SECOND;

/** Stands in for Fastify's own compilers, which are slow to load. */
function noJsonSchemas(): never {
  throw new Error('Routes are checked by the contract, and take no JSON schema');
}

export interface HttpServer {
  app: FastifyInstance;
  traffic: Traffic;
}

export async function createHttpServer(
  config: HttpConfig,
  routes: Omit<RouteOptions, 'admitsVisitor'>,
): Promise<HttpServer> {
  const app = Fastify({
    bodyLimit: MAX_JSON_BYTES,
    forceCloseConnections: true,
    trustProxy: config.trustedProxies,
    genReqId: requestIdOf,
    requestTimeout: RECEIVING_MS,
    keepAliveTimeout: KEEP_ALIVE_MS,
    schemaController: { compilersFactory: { buildValidator: noJsonSchemas, buildSerializer: noJsonSchemas } },
  });
  const traffic = new Traffic(app, config.onAnswered ?? (() => undefined));
  const headers = securityHeaders(config);
  app.addHook('onRequest', async (request, reply) => {
    void reply.headers(headers);
    // A load balancer asks each node by its own address, and learns nothing but that it is up.
    if (PROBES.includes(request.url)) return;
    // So does a scraper, and the token guards the figures.
    if (request.url === '/metrics' && config.metricsToken) return;
    if (answersTo(config, request.hostname)) return;
    return sendFailure(reply, new AppError('wrongHost', { host: request.hostname }), routes.log, true);
  });
  await app.register(cookie, { parseOptions: { secure: config.publicUrl?.startsWith('https:') } });
  await app.register(formbody);
  await app.register(multipart, { limits: { fileSize: MAX_UPLOAD_BYTES, files: 1 } });
  if (config.rendererDir) await serveRenderer(app, config.rendererDir);

  registerCalls(app, {
    ...routes,
    queryMs: config.queryMs,
    admitsVisitor: (call, token) => admitsVisitor(config, call, token),
  });
  app.setErrorHandler((error, _request, reply) => sendFailure(reply, error, routes.log, true));
  app.setNotFoundHandler(({ method, url }, reply) => {
    const isPage = ['GET', 'HEAD'].includes(method) && !url.startsWith(`${API_BASE}/`) && !url.startsWith('/assets/');
    // A reply that is returned gets awaited too, which is one listener more than Node allows without a warning.
    if (isPage && config.rendererDir) sendRendererPage(reply);
    else void sendFailure(reply, new AppError('notFound'), routes.log, true);
  });
  return { app, traffic };
}
