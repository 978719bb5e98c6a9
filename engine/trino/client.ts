import { setTimeout as delay } from 'node:timers/promises';
import { z } from 'zod';
import { AppError } from '../../contract/catalogue.ts';

export interface TrinoConfig {
  /** The coordinator's origin. */
  url: string;
  user: string;
  password?: string;
  catalog: string;
  schema: string;
  /** The folder `trade/records` as Trino's nodes see it, where that differs from this node's path. */
  location?: string;
}

const answerSchema = z.object({
  nextUri: z.string().optional(),
  data: z.array(z.unknown()).optional(),
  error: z.object({ errorName: z.string(), message: z.string().optional() }).optional(),
});

/** Trino holds a request for about a second while it works, so a longer silence means that it is gone. */
const ANSWER_MS = 30_000;
const BUSY_STATUSES = [429, 502, 503, 504];
const TRIES_WHILE_BUSY = 5;
const CLUSTER_FAULTS =
  /^(SERVER_|NO_NODES|REMOTE_|TOO_MANY_REQUESTS_FAILED|PAGE_TRANSPORT|GENERIC_INSUFFICIENT_RESOURCES)/;

export class TrinoError extends Error {
  readonly errorName: string;

  constructor({ errorName, message = '' }: NonNullable<z.infer<typeof answerSchema>['error']>) {
    super(`Trino: ${errorName}: ${message}`);
    this.errorName = errorName;
  }
}

const unreachable = (reason: string): AppError => new AppError('engineUnreachable', { reason });

/** Trino's own client rounds 64-bit keys and cannot be aborted, and the protocol is one loop. */
export class TrinoClient {
  readonly #config: TrinoConfig;

  constructor(config: TrinoConfig) {
    this.#config = config;
  }

  /** Each answer that has rows, as the JSON text that came, since JavaScript would round its numbers. */
  async *pages(statement: string, signal?: AbortSignal): AsyncGenerator<string> {
    let next: string | undefined;
    try {
      // Not aborted, because only its answer says how to cancel the query.
      let page = await this.#send('POST', '/v1/statement', undefined, statement);
      for (;;) {
        const { nextUri, data, error } = answerSchema.parse(JSON.parse(page));
        // The path alone, so that the password never goes to another host.
        next = nextUri && new URL(nextUri).pathname;
        if (error) throw CLUSTER_FAULTS.test(error.errorName) ? unreachable(error.errorName) : new TrinoError(error);
        if (data?.length) yield page;
        if (!next) return;
        page = await this.#send('GET', next, signal);
      }
    } finally {
      if (next) void this.#send('DELETE', next).catch(() => undefined);
    }
  }

  /** For small answers whose numbers are small. */
  async rows(statement: string): Promise<unknown[]> {
    const pages = await Array.fromAsync(this.pages(statement));
    return pages.flatMap((page) => answerSchema.parse(JSON.parse(page)).data ?? []);
  }

  async #send(method: string, path: string, signal?: AbortSignal, body?: string): Promise<string> {
    const { url, user, password, catalog, schema } = this.#config;
    const headers = {
      'x-trino-user': user,
      'x-trino-source': 'portolan',
      'x-trino-catalog': catalog,
      'x-trino-schema': schema,
      'content-type': 'text/plain; charset=utf-8',
      ...(password && { authorization: `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}` }),
    };
    const ask = async (): Promise<{ status: number; text: string; isOwn: boolean }> => {
      const limit = AbortSignal.any([AbortSignal.timeout(ANSWER_MS), ...(signal ? [signal] : [])]);
      const response = await fetch(new URL(path, url), { method, headers, body, signal: limit, redirect: 'error' });
      const isOwn = response.headers.get('content-type')?.includes('json') ?? false;
      return { status: response.status, text: await response.text(), isOwn };
    };
    for (let tries = 1; ; tries += 1) {
      const { status, text, isOwn } = await ask().catch((error: unknown) => {
        signal?.throwIfAborted();
        const code = z.object({ cause: z.object({ code: z.string() }) }).safeParse(error).data?.cause.code;
        throw unreachable(code ?? 'ETIMEDOUT');
      });
      if (status === 200 && isOwn) return text;
      if (!BUSY_STATUSES.includes(status) || tries === TRIES_WHILE_BUSY) throw unreachable(`HTTP ${status}`);
      await delay(100 * tries, undefined, { signal });
    }
  }
}
