import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { boardCalls } from '../contract/analysis/boards/index.ts';
import { exportCalls, exportResultSchema } from '../contract/analysis/exports/index.ts';
import { forecastingCalls } from '../contract/analysis/forecasting/index.ts';
import { indicatorCalls } from '../contract/analysis/indicators/index.ts';
import { viewCalls } from '../contract/analysis/views/index.ts';
import { AppError } from '../contract/catalogue.ts';
import { readAnswer, type Caller } from '../contract/client.ts';
import type { Call, InputOf } from '../contract/core/call.ts';
import { toHttpRequest } from '../contract/core/request.ts';
import { fieldCalls } from '../contract/data/fields/index.ts';
import { followJob } from '../contract/platform/jobs/follow.ts';
import { jobCalls } from '../contract/platform/jobs/index.ts';
import { explain, reasonOf } from '../engine/runtime/errors.ts';
import { writeBeside } from '../engine/runtime/leftovers.ts';
import { UsageError } from './command.ts';
import { showProgress } from './terminal.ts';
import type { TradeData } from './trade-data.ts';

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/;

type Send = <C extends Call>(call: C, input: InputOf<C>, signal?: AbortSignal) => Promise<Response>;

function connect(address: string): Send {
  const server = URL.parse(address);
  if (server?.protocol !== 'https:' && !(server?.protocol === 'http:' && LOOPBACK.test(server.hostname))) {
    throw new UsageError(`--server takes an https address, or an http one on this computer, not "${address}".`);
  }
  const token = process.env.PORTOLAN_TOKEN?.trim() ?? '';
  if (!/^[\w.~+/=-]+$/.test(token)) throw new UsageError('--server needs an API token in PORTOLAN_TOKEN.');
  return (call, input, signal) => {
    const { method, url, body } = toHttpRequest(call, input);
    const headers = { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }) };
    return fetch(server.origin + url, { method, body, headers, signal, redirect: 'error' }).catch((error: unknown) => {
      signal?.throwIfAborted();
      throw new AppError('unreachable', {
        address: server.origin,
        reason: reasonOf(error instanceof Error ? (error.cause ?? error) : error),
      });
    });
  };
}

async function saveIfWhole({ body }: Response, sha256: string, path: string, signal: AbortSignal): Promise<void> {
  const hash = createHash('sha256');
  async function* hashed(): AsyncGenerator<Uint8Array> {
    for await (const chunk of body ?? []) {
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
}

/** The records that a platform shows to the account whose token is in `PORTOLAN_TOKEN`. */
export function platformData(address: string, signal: AbortSignal): TradeData {
  const send = connect(address);
  const ask: Caller = async (call, input, stop) => {
    const response = await send(call, input, stop);
    return readAnswer(call, response.status, await response.text());
  };
  return {
    fields: () => ask(fieldCalls.fields, {}, signal),
    query: (query) => ask(viewCalls.query, query, signal),
    dated: async ({ period, ...filter }) =>
      period
        ? { ...filter, ...(await ask(viewCalls.selection, { filter: { ...filter, period } }, signal)).dates }
        : filter,
    notes: async (filter, by) => (await ask(viewCalls.selection, { filter, by }, signal)).notes,
    indicator: (name, question) => ask(indicatorCalls[`${name}Indicator`], question, signal),
    outliers: (request) => ask(viewCalls.outliers, request, signal),
    forecast: (filter, horizon) => ask(forecastingCalls.forecastTrend, { filter, horizon }, signal),
    boards: () => ask(boardCalls.boards, {}, signal),
    async saveExport(request, path) {
      const { id } = await ask(exportCalls.startExport, { request, fileName: 'export' }, signal);
      const result = await followJob(ask, id, {
        signal,
        onProgress: ({ progress }) => showProgress(progress),
      }).catch(async (error: unknown) => {
        // A canceled export costs no download.
        if (signal.aborted) await ask(jobCalls.cancelJob, { id });
        throw error;
      });
      const { records, sha256 } = exportResultSchema.parse(result);
      const response = await send(exportCalls.exportFile, { id }, signal);
      if (!response.ok || !response.body) readAnswer(exportCalls.exportFile, response.status, await response.text());
      await saveIfWhole(response, sha256, path, signal);
      return records;
    },
  };
}
