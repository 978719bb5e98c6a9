import { json } from 'node:stream/consumers';
import type { FastifyInstance, FastifyReply, FastifyRequest, RouteOptions as FastifyRoute } from 'fastify';
import type { z } from 'zod';
import { AppError, isMessageCode } from '../../contract/catalogue.ts';
import { API_BASE, CLIENT_HEADER, permits, TOKEN_COOKIE, type Call } from '../../contract/core/call.ts';
import { SECOND } from '../../engine/runtime/clock.ts';
import type { Log } from '../../engine/runtime/log.ts';
import { answerBody } from './answer-body.ts';
import { sendFailure } from './envelope.ts';
import type { AnyFeature, Audit, Authenticate, CallContext, Caller } from './handlers.ts';
import type { RequestLimit } from './request-limit.ts';
import { noteOnRequest } from './traffic.ts';

export interface RouteOptions {
  calls: Record<string, Call>;
  features: AnyFeature[];
  authenticate: Authenticate;
  audit: Audit;
  admitsVisitor: (call: Call, token: string | undefined) => boolean;
  log: Log;
  limitRequests?: RequestLimit;
  /** Goes around each call that only asks for data. It may make it wait, and run it more than once. */
  reading?: <T>(who: number | string, work: () => Promise<T>) => Promise<T>;
  queryMs?: number;
}

const SHORT_BODY_BYTES = 16_384;

function tokenOf(request: FastifyRequest, call: Call): string | undefined {
  const bearer = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
  const cookieCounts = call.transport === 'media' || request.headers[CLIENT_HEADER] !== undefined;
  return bearer ?? (cookieCounts ? request.cookies[TOKEN_COOKIE] : undefined);
}

export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.map(String).join('.')}: ${message}` : message))
    .join('; ');
}

function sentInput(request: FastifyRequest, call: Call, body: unknown): unknown {
  const inQuery = call.method === 'GET' || call.method === 'DELETE' || call.transport === 'upload';
  const fields = (inQuery || call.transport === 'hook' ? request.query : body) ?? {};
  return typeof fields === 'object' && !Array.isArray(fields) ? { ...fields, ...(request.params as object) } : fields;
}

function refusalOf(error: z.ZodError): AppError {
  const [issue] = error.issues;
  if (issue && isMessageCode(issue.message)) return new AppError(issue.message, { field: issue.path.join('.') });
  return new AppError('invalidInput', { detail: describeIssues(error) });
}

/** Of a forbidden call, only a short body is read, so that the audit log can say what was tried. */
async function shortBody({ headers, raw }: FastifyRequest): Promise<unknown> {
  return Number(headers['content-length']) <= SHORT_BODY_BYTES ? json(raw).catch(() => undefined) : undefined;
}

/** Fires when the client stops waiting, or when an answer that is no file takes too long. */
function signalOf(reply: FastifyReply, { transport = 'data' }: Call, queryMs: number | undefined): AbortSignal {
  const controller = new AbortController();
  const timer =
    queryMs && (transport === 'data' || transport === 'spread')
      ? setTimeout(() => controller.abort(new AppError('queryTooSlow', { seconds: queryMs / SECOND })), queryMs)
      : undefined;
  reply.raw.once('close', () => {
    clearTimeout(timer);
    if (!reply.raw.writableFinished) controller.abort();
  });
  return controller.signal;
}

function contextOf(
  request: FastifyRequest,
  reply: FastifyReply,
  call: Call,
  caller: Caller | undefined,
  input: unknown,
  queryMs?: number,
): CallContext {
  return {
    get caller() {
      if (!caller) throw new AppError('unauthorized');
      return caller;
    },
    visitor: caller,
    input,
    token: tokenOf(request, call),
    signal: signalOf(reply, call, queryMs),
    request,
    reply,
  };
}

const givesData = ({ transport }: Call): boolean =>
  transport !== 'media' && transport !== 'download' && transport !== 'hook';

function handlersByName({ calls, features }: RouteOptions): Map<string, AnyFeature['handlers'][string]> {
  const handlers = new Map<string, AnyFeature['handlers'][string]>();
  for (const [name, handler] of features.flatMap((feature) => Object.entries(feature.handlers))) {
    if (handlers.has(name) || !(name in calls))
      throw new Error(`The handler ${name} is repeated or not in the contract`);
    handlers.set(name, handler);
  }
  return handlers;
}

function routeWithRawBody(app: FastifyInstance, route: FastifyRoute): void {
  void app.register((scope, _options, done) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, parsed) => parsed(null, body));
    // Alipay's can be malformed, which Fastify would refuse. The signature covers only the body.
    scope.addHook('onRequest', (request, _reply, next) => {
      request.raw.headers['content-type'] = 'application/octet-stream';
      next();
    });
    scope.route(route);
    done();
  });
}

/** Serves each call of the contract: access first, before any body is read, then its input, handler and output. */
export function registerCalls(app: FastifyInstance, options: RouteOptions): void {
  const handlers = handlersByName(options);
  const callers = new WeakMap<FastifyRequest, Caller>();

  for (const [name, call] of Object.entries(options.calls)) {
    const handler = handlers.get(name);
    if (!handler) throw new Error(`The call ${name} has no handler`);
    if (!/^(public|user|\w+:\w+:\w+)$/.test(call.access)) throw new Error(`The call ${name} states no access`);
    if (call.transport === 'media' && call.method !== 'GET') throw new Error(`The media call ${name} must be a GET`);

    const audited = (request: FastifyRequest, input: unknown, perform: () => unknown): unknown => {
      const caller = callers.get(request);
      if (!caller || !call.access.includes(':')) return perform();
      return options.audit({ name, call, input, caller, address: request.ip, describe: handler.describe }, perform);
    };
    const route: FastifyRoute = {
      method: call.method,
      url: API_BASE + call.path,
      bodyLimit: call.bodyBytes,
      errorHandler: (error, _request, reply) =>
        void sendFailure(reply, error, options.log, call.transport === 'media' || call.transport === 'hook'),
      preParsing: async (request, reply) => {
        void reply.header('cache-control', 'no-store');
        const token = tokenOf(request, call);
        const caller = token === undefined ? undefined : await options.authenticate(token);
        if (caller) callers.set(request, caller);
        noteOnRequest(request, { userId: caller?.userId });
        // A provider's notification is money, and is never turned away.
        if (call.transport !== 'hook') await options.limitRequests?.(caller ? `user ${caller.userId}` : request.ip);
        if (call.access === 'public' && options.admitsVisitor(call, token)) return;
        if (!caller) throw new AppError('unauthorized');
        if (call.access === 'public' || call.access === 'user') return;
        if (permits(caller.permissions, call.access)) return;
        await audited(request, sentInput(request, call, await shortBody(request)), () => {
          throw new AppError('forbidden');
        });
      },
      handler: async (request, reply) => {
        const sent = sentInput(request, call, request.body);
        const parsed = call.input.safeParse(sent);
        const context = contextOf(request, reply, call, callers.get(request), parsed.data, options.queryMs);
        const answer = async (): Promise<unknown> => {
          const result = await audited(request, parsed.data ?? sent, () => {
            if (call.isDownload && context.caller.downloadsBarred) throw new AppError('downloadsBarred');
            if (!parsed.success) throw refusalOf(parsed.error);
            return handler(parsed.data as never, context);
          });
          return givesData(call) ? answerBody(reply, call, result) : result;
        };
        if (!options.reading || call.changes || !givesData(call)) return answer();
        return options.reading(context.visitor?.userId ?? request.ip, answer);
      },
    };
    if (call.transport === 'hook') routeWithRawBody(app, route);
    else app.route(route);
  }
}
