import { open, stat } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { AppError } from '../../contract/catalogue.ts';
import { envelopeError, parseEnvelope } from '../../contract/client.ts';
import { CHECKSUM_HEADER } from '../../contract/analysis/exports/index.ts';
import { failWhenSilent } from '../client/http.ts';
import type { ServerClient } from '../client/server-client.ts';
import { writeError } from './files.ts';

const SILENCE_MS = 30_000;

export interface Transfer {
  client: ServerClient;
  url: string;
  /** The file to fill, and the name to use for it in errors. */
  part: string;
  target: string;
  /** Without these there is no telling whether two pieces belong together, so the transfer starts over. */
  expected?: { bytes: number; sha256: string };
  signal: AbortSignal;
  onProgress: (receivedBytes: number, totalBytes: number | null) => void;
}

/** A server's error, or the page of a hotel's network, can come with status 200. */
function isFile({ statusCode, headers }: IncomingMessage): boolean {
  if (statusCode !== 200 && statusCode !== 206) return false;
  return 'content-disposition' in headers || !/^(application\/json|text\/html)/.test(headers['content-type'] ?? '');
}

async function refusalOf(response: IncomingMessage): Promise<AppError> {
  const envelope = parseEnvelope(await text(response).catch(() => ''));
  return envelope ? envelopeError(envelope) : new AppError('unexpectedAnswer', { status: response.statusCode ?? 0 });
}

/** Fetches what the part file still lacks. Gives the checksum that the whole must have, if one is known. */
export async function fetchRest(transfer: Transfer): Promise<string | undefined> {
  const { client, url, part, target, expected, signal, onProgress } = transfer;
  const held = expected ? ((await stat(part).catch(() => undefined))?.size ?? 0) : 0;
  if (expected && held > 0 && held >= expected.bytes) return expected.sha256;

  const headers = held > 0 ? { range: `bytes=${held}-` } : undefined;
  const response = await client.open({ method: 'GET', path: url, headers, signal });
  failWhenSilent(response, SILENCE_MS);
  if (!isFile(response)) throw await refusalOf(response);

  // Something on the way may ignore the range and send it all.
  let received = response.statusCode === 206 ? held : 0;
  const total = expected?.bytes ?? (Number(response.headers['content-length']) || null);
  const failWrite = (error: unknown): never => {
    response.destroy();
    throw writeError(error, target);
  };
  const file = await open(part, received > 0 ? 'a' : 'w').catch(failWrite);
  try {
    onProgress(received, total);
    for await (const chunk of response as AsyncIterable<Buffer>) {
      await file.appendFile(chunk).catch(failWrite);
      onProgress((received += chunk.length), total);
    }
    if (total !== null && received < total) throw new Error('The transfer ended early');
    await file.sync().catch(failWrite);
  } catch (error) {
    throw error instanceof AppError ? error : client.broken(error, signal);
  } finally {
    await file.close();
  }
  return expected?.sha256 ?? response.headers[CHECKSUM_HEADER]?.toString();
}
