import { once } from 'node:events';
import { createReadStream, createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { request, type IncomingMessage } from 'node:http';
import { basename } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { calls } from '../../contract/calls.ts';
import { toHttpRequest } from '../../contract/core/request.ts';
import type { ExportFormat } from '../../contract/analysis/exports/index.ts';
import { IMPORT_LIMITS, importReportSchema, type ImportSettings } from '../../contract/data/imports/index.ts';
import { isFinished, type Job } from '../../contract/platform/jobs/index.ts';
import type { Filter } from '../../contract/trade/query.ts';
import type { RecordColumn } from '../../contract/trade/record.ts';
import { serve, type Client, type Server } from '../server.ts';
import type { Totals } from './totals.ts';

const POLL_MS = 100;

/** The generated records' 22 columns, in their order. */
const COLUMNS: RecordColumn[] = [
  ...(['date', 'flow', 'reporter', 'partner', 'hs', 'product', 'description', 'importer', 'exporter'] as const),
  ...(['manufacturer', 'port', 'foreignPort', 'originPlace', 'transport', 'tradeMode', 'incoterm'] as const),
  ...(['quantity', 'unit', 'weightKg', 'valueUsd', 'valueBasis', 'reference'] as const),
];

/** A server of its own, so that its peak memory is that of one piece of work, and its owner. */
export class Session implements AsyncDisposable {
  readonly server: Server;
  readonly owner: Client;
  /** The milliseconds that uploads have taken, and jobs in each of their stages. */
  readonly stages = new Map<string, number>();
  #stageBegan = 0;

  private constructor(server: Server, owner: Client) {
    this.server = server;
    this.owner = owner;
  }

  static async open(dataDir: string): Promise<Session> {
    const server = await serve(dataDir);
    return new Session(server, await server.signIn('owner'));
  }

  /** Uploads the file in slices, previews it with each of the `drafts`, and waits until its records are stored. */
  async import(
    path: string,
    settings: Partial<ImportSettings> = {},
    drafts: Partial<ImportSettings>[] = [],
  ): Promise<void> {
    this.#stageBegan = performance.now();
    const { size } = await stat(path);
    const { id } = await this.owner.call('beginUpload', { name: basename(path), size });
    for (let offset = 0; offset < size; offset += IMPORT_LIMITS.sliceBytes) {
      const slice = createReadStream(path, {
        start: offset,
        end: offset + IMPORT_LIMITS.sliceBytes - 1,
        highWaterMark: 2 ** 20,
      });
      await this.#postFile(toHttpRequest(calls.uploadSlice, { id, offset }).url, slice);
    }
    this.#spentOn('uploading');
    for (const draft of drafts)
      await this.#finished(await this.owner.call('previewImport', { ...draft, uploads: [id] }));
    const job = await this.#finished(await this.owner.call('startImport', { ...settings, uploads: [id] }));
    if (importReportSchema.parse(job.result).importId === null) throw new Error(`${path} raised a question`);
  }

  /** Exports the 22 columns, and downloads the file. */
  async export(format: ExportFormat, path: string, filter: Filter = {}): Promise<void> {
    const asked = { kind: 'records' as const, format, filter, layout: { columns: COLUMNS } };
    const { id } = await this.#finished(await this.owner.call('startExport', { request: asked, fileName: 'records' }));
    const { body } = await this.#fetch(toHttpRequest(calls.exportFile, { id }).url);
    await pipeline(body ?? [], createWriteStream(path));
  }

  async totals(): Promise<Totals> {
    const { total } = await this.owner.call('query', {});
    return { records: total.records, valueUsd: total.valueUsd ?? 0 };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.server[Symbol.asyncDispose]();
  }

  #spentOn(stage: string): void {
    const now = performance.now();
    this.stages.set(stage, (this.stages.get(stage) ?? 0) + now - this.#stageBegan);
    this.#stageBegan = now;
  }

  /** The form that a window sends. Node's own `FormData` takes seconds of the cores that the server needs. */
  async #postFile(path: string, content: AsyncIterable<Buffer>): Promise<void> {
    const boundary = crypto.randomUUID();
    const headers = {
      authorization: `Bearer ${this.owner.token}`,
      'content-type': `multipart/form-data; boundary=${boundary}`,
    };
    async function* form(): AsyncGenerator<Buffer | string> {
      yield `--${boundary}\r\ncontent-disposition: form-data; name="file"; filename="slice"\r\n\r\n`;
      yield* content;
      yield `\r\n--${boundary}--\r\n`;
    }
    const posting = request(this.server.url + path, { method: 'POST', headers });
    const [[response]] = await Promise.all([
      once(posting, 'response') as Promise<[IncomingMessage]>,
      pipeline(form, posting),
    ]);
    await text(response);
  }

  async #fetch(path: string): Promise<Response> {
    const headers = { authorization: `Bearer ${this.owner.token}` };
    const response = await fetch(this.server.url + path, { headers });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response;
  }

  async #finished(started: Job): Promise<Job> {
    let job = started;
    this.#stageBegan = performance.now();
    while (!isFinished(job)) {
      const stage = job.stage ?? 'starting';
      await sleep(POLL_MS);
      job = await this.owner.call('job', { id: job.id });
      this.#spentOn(stage);
    }
    if (job.status !== 'done') throw new Error(`${job.kind} ${job.status}: ${JSON.stringify(job.error)}`);
    return job;
  }
}
