import { AppError, isMessageCode, message } from './catalogue.ts';
import type { Call, InputOf, OutputOf } from './core/call.ts';
import { ENVELOPE_CODES, envelopeSchema, unwrapEnvelope, type Envelope } from './core/envelope.ts';
import { MESSAGE_PREFIX, type Message } from './core/messages.ts';

/** Makes a call and gives its output, or throws an `AppError`. */
export type Caller = <C extends Call>(call: C, input: InputOf<C>, signal?: AbortSignal) => Promise<OutputOf<C>>;

/** A newer server may send a code that this build has no words for. */
export function errorOf({ code, params }: Message): AppError {
  return isMessageCode(code) ? new AppError(code, params) : new AppError('serverError');
}

export function messageOf(error: unknown): Message {
  if (error instanceof AppError) return message(error.code, error.params);
  return message('unexpectedFailure', { detail: error instanceof Error ? error.message : String(error) });
}

export function envelopeError({ code, msg, params }: Envelope): AppError {
  if (code === ENVELOPE_CODES.unauthorized) return new AppError('unauthorized');
  return errorOf({ code: msg?.replace(MESSAGE_PREFIX, '') ?? '', params: params ?? {} });
}

export function parseEnvelope(body: string): Envelope | null {
  try {
    return envelopeSchema.parse(JSON.parse(body));
  } catch {
    return null;
  }
}

export function readAnswer<C extends Call>(call: C, status: number, body: string): OutputOf<C> {
  const envelope = parseEnvelope(body);
  if (!envelope) throw new AppError('unexpectedAnswer', { status });
  if (envelope.code !== ENVELOPE_CODES.ok) throw envelopeError(envelope);
  return unwrapEnvelope(call, envelope);
}
