import type { FastifyReply } from 'fastify';
import { AppError, type MessageCode } from '../../contract/catalogue.ts';
import { ENVELOPE_CODES, type Envelope } from '../../contract/core/envelope.ts';
import { MESSAGE_PREFIX } from '../../contract/core/messages.ts';
import type { Log } from '../../engine/runtime/log.ts';
import { explain } from '../../engine/runtime/errors.ts';
import { noteOnRequest } from './traffic.ts';

const HTTP_STATUSES: Partial<Record<MessageCode, number>> = {
  invalidInput: 400,
  tooManyRequests: 429,
  unauthorized: 401,
  forbidden: 403,
  downloadsBarred: 403,
  exportNoLongerHeld: 403,
  notFound: 404,
  exportGone: 404,
  importNotFound: 404,
  lengthExceeded: 413,
  wrongHost: 421,
  databaseUnreachable: 503,
};

/** Fastify's own refusals, such as a body that is too large or not JSON. */
function explainHttp(error: unknown): AppError | undefined {
  if (!(error instanceof Error) || !('statusCode' in error) || Number(error.statusCode) >= 500) return undefined;
  return error.statusCode === 413
    ? new AppError('lengthExceeded')
    : new AppError('invalidInput', { detail: error.message });
}

/** Failures travel as HTTP 200 with their code in the envelope, unless `plainStatus` asks for a real status. */
export function sendFailure(reply: FastifyReply, error: unknown, log: Log, plainStatus: boolean): FastifyReply {
  const known = explain(error) ?? explainHttp(error);
  if (!known)
    log(error, `answering ${reply.request.method} ${reply.request.routeOptions.url ?? ''}`, {
      requestId: reply.request.id,
    });
  const { code, params } = known ?? new AppError('serverError');
  noteOnRequest(reply.request, { failure: code });
  const envelope: Envelope = {
    code: code === 'unauthorized' || code === 'forbidden' ? ENVELOPE_CODES[code] : ENVELOPE_CODES.failed,
    msg: MESSAGE_PREFIX + code,
    params,
  };
  return reply
    .removeHeader('content-disposition')
    .removeHeader('content-length')
    .status(plainStatus ? (HTTP_STATUSES[code] ?? 500) : 200)
    .type('application/json; charset=utf-8')
    .send(envelope);
}
