import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { AppError } from '../contract/catalogue.ts';
import type { Call, InputOf } from '../contract/core/call.ts';
import { readAnswer, type Caller } from '../contract/core/client.ts';
import { toHttpRequest } from '../contract/core/request.ts';
import { exportCalls, exportResultSchema, type ExportRequest } from '../contract/exports/index.ts';
import { followJob } from '../contract/jobs/follow.ts';
import { jobCalls } from '../contract/jobs/index.ts';
import { explain, reasonOf } from '../server/errors.ts';
import { writeBeside } from '../server/leftovers.ts';
import { UsageError } from './command.ts';
import { showProgress } from './terminal.ts';

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/;

/** A platform, as the account whose token is in `PORTOLAN_TOKEN`. */
export class Platform {
  readonly #origin: string;
  readonly #token = process.env.PORTOLAN_TOKEN?.trim() ?? '';

  constructor(address: string) {
    const url = URL.parse(address);
    if (url?.protocol !== 'https:' && !(url?.protocol === 'http:' && LOOPBACK.test(url.hostname))) {
      throw new UsageError(`--server takes an https address, or an http one on this computer, not "${address}".`);
    }
    if (!/^[\w.~+/=-]+$/.test(this.#token)) throw new UsageError('--server needs an API token in PORTOLAN_TOKEN.');
    this.#origin = url.origin;
  }

  readonly call: Caller = async (call, input, signal) => {
    const response = await this.#send(call, input, signal);
    return readAnswer(call, response.status, await response.text());
  };

  /** Has the platform write an export, and saves it only if it arrives whole. Gives its count of records. */
  async saveExport(request: ExportRequest, path: string, signal: AbortSignal): Promise<number> {
    const { id } = await this.call(exportCalls.startExport, { request, fileName: 'export' }, signal);
    const result = await followJob(this.call, id, {
      signal,
      onProgress: ({ progress }) => showProgress(progress),
    }).catch(async (error: unknown) => {
      // A canceled export costs no download.
      if (signal.aborted) await this.call(jobCalls.cancelJob, { id });
      throw error;
    });
    const { records, sha256 } = exportResultSchema.parse(result);
    const response = await this.#send(exportCalls.exportFile, { id }, signal);
    if (!response.ok || !response.body) readAnswer(exportCalls.exportFile, response.status, await response.text());
    const hash = createHash('sha256');
    async function* hashed(): AsyncGenerator<Uint8Array> {
      for await (const chunk of response.body ?? []) {
        hash.update(chunk);
        yield chunk;
      }
    }
    try {
      await writeBeside(path, async (part) => {
        await pipeline(hashed, createWriteStream(part), { signal });
        if (hash.digest('hex') !== sha256) throw new Error('the file was damaged on its way');
      });
    } catch (error) {
      throw explain(error) ?? new AppError('cannotWrite', { path, reason: reasonOf(error) });
    }
    return records;
  }

  #send<C extends Call>(call: C, input: InputOf<C>, signal?: AbortSignal): Promise<Response> {
    const { method, url, body } = toHttpRequest(call, input);
    const headers = { authorization: `Bearer ${this.#token}`, ...(body && { 'content-type': 'application/json' }) };
    return fetch(this.#origin + url, { method, body, headers, signal, redirect: 'error' }).catch((error: unknown) => {
      signal?.throwIfAborted();
      throw new AppError('unreachable', {
        address: this.#origin,
        reason: reasonOf(error instanceof Error ? (error.cause ?? error) : error),
      });
    });
  }
}
