import { AppError } from '../../contract/catalogue.ts';
import { ENVELOPE_CODES, type Envelope } from '../../contract/core/envelope.ts';
import { MESSAGE_PREFIX, type Locale, type MessageParams } from '../../contract/core/messages.ts';
import { translateKey } from './i18n.ts';

/** Why a call failed, as plain data that the store can hold. */
export interface Failure {
  /** The envelope's code, or `null` when there was no envelope. */
  code: number | null;
  /** A translation key. */
  key: string;
  params: MessageParams;
}

export class CallError extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.key);
    this.name = 'CallError';
    this.failure = failure;
  }
}

export function transportFailure(
  reason: 'networkError' | 'timeout' | 'httpError' | 'serverError',
  params: MessageParams = {},
): Failure {
  return { code: null, key: `common.${reason}`, params };
}

export function envelopeFailure({ code, msg, params = {} }: Envelope): Failure {
  if (code === ENVELOPE_CODES.unauthorized) return { code, key: `${MESSAGE_PREFIX}unauthorized`, params };
  const key = msg && [MESSAGE_PREFIX, 'common.'].some((prefix) => msg.startsWith(prefix)) ? msg : 'common.serverError';
  return { code, key, params };
}

/** Takes anything that a call or the host may have thrown. */
export function failureOf(error: unknown): Failure {
  if (error instanceof CallError) return error.failure;
  if (error instanceof AppError) return { code: null, key: MESSAGE_PREFIX + error.code, params: error.params };
  if (typeof error === 'object' && error !== null && 'key' in error && 'params' in error) return error as Failure;
  return transportFailure('serverError');
}

export function failureText(error: unknown, locale: Locale): string {
  const { key, params } = failureOf(error);
  return translateKey(key, params, locale);
}

/** Codes other than 500 are for the caller to deal with. */
export function deservesToast({ code }: Failure): boolean {
  return code === null || code === ENVELOPE_CODES.failed;
}
