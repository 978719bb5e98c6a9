import { CLIENT_HEADER, type Call, type InputOf, type OutputOf } from '../../../contract/core/call.ts';
import { parseEnvelope } from '../../../contract/client.ts';
import { ENVELOPE_CODES, unwrapEnvelope } from '../../../contract/core/envelope.ts';
import { toHttpRequest } from '../../../contract/core/request.ts';
import { CallError, envelopeFailure, transportFailure } from '../failure.ts';

const TIMEOUT_MS = 120_000;

export interface SendOptions {
  client: string;
  signal?: AbortSignal;
  /** The multipart body of an `upload` call, which has no time limit. */
  form?: FormData;
}

/** One HTTP call. It throws a `CallError`, or the signal's reason once aborted. */
export async function send<C extends Call>(
  call: C,
  input: InputOf<C>,
  { client, signal, form }: SendOptions,
): Promise<OutputOf<C>> {
  const { method, url, body } = toHttpRequest(call, input);
  const timeout = form ? undefined : AbortSignal.timeout(TIMEOUT_MS);
  let response: Response;
  let text: string;
  try {
    response = await fetch(url, {
      method,
      body: form ?? body,
      headers: { [CLIENT_HEADER]: client, ...(body && { 'content-type': 'application/json' }) },
      signal: AbortSignal.any([signal, timeout].filter((one) => one !== undefined)),
    });
    text = await response.text();
  } catch {
    signal?.throwIfAborted();
    throw new CallError(transportFailure(timeout?.aborted ? 'timeout' : 'networkError'));
  }
  const envelope = parseEnvelope(text);
  if (envelope && envelope.code !== ENVELOPE_CODES.ok) throw new CallError(envelopeFailure(envelope));
  if (!response.ok) throw new CallError(transportFailure('httpError', { status: response.status }));
  if (!envelope) throw new CallError(transportFailure('serverError'));
  return unwrapEnvelope(call, envelope);
}
