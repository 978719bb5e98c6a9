import { setTimeout as sleep } from 'node:timers/promises';
import { AppError } from '../../../contract/catalogue.ts';
import { DAY, MINUTE, SECOND } from '../../../engine/runtime/clock.ts';
import { VERSION } from '../../../engine/runtime/version.ts';
import type { Send } from './services.ts';

const TIMEOUT_MS = 3 * MINUTE;
const MAX_BYTES = 400 * 2 ** 20;
const RETRIES = 2;
const PAUSES = 6;
/** A source that asks for a longer pause has a spent quota. */
const LONGEST_PAUSE_MS = 3 * MINUTE;

export interface SourceRequest {
  /** Below the base address, with its leading slash. */
  path: string;
  query?: Record<string, string | undefined>;
  /** Sent as JSON, in a POST. */
  body?: object;
  /** How the key travels, if the request takes one. */
  key?: { header: string } | { query: string };
  /** Statuses beside 2xx that the caller reads itself, such as 404 for "no data". */
  accepts?: number[];
  /** Never with a key, which would go along. */
  followsRedirects?: boolean;
  /** A good answer is wanted as `bytes`, and not as `text`. */
  isBinary?: boolean;
}

export interface SourceAnswer {
  status: number;
  /** The content type, in lower case. */
  type: string;
  text: string;
  bytes?: Uint8Array;
}

export interface Asking {
  signal?: AbortSignal;
  /** Hears of each request that leaves, repeats included. */
  onRequest?: () => void;
  onPause?: () => void;
}

interface Service {
  name: string;
  url: string;
  spacingMs: number;
  key(): Promise<string | undefined>;
  send: Send;
}

type Received = SourceAnswer & { pauseMs: number | undefined };

/** `Retry-After` is a number of seconds, or a date. */
function pauseOf(header: string | null): number | undefined {
  if (!header) return undefined;
  const ms = /^\d+$/.test(header) ? Number(header) * SECOND : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(ms, 0);
}

async function bytesOf({ body }: Response): Promise<Uint8Array | undefined> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    if ((bytes += chunk.length) > MAX_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Only a code, since a network error's own words may hold the address, and the address a key. */
function codeOf(error: unknown): string {
  if (!(error instanceof Error)) return 'ERROR';
  if (error.name === 'TimeoutError') return 'ETIMEDOUT';
  if ('code' in error && typeof error.code === 'string') return error.code;
  return /net::(\w+)/.exec(error.message)?.[1] ?? codeOf(error.cause);
}

/** Asks one service, one request at a time and within its limits. It fails only with an `AppError`, which holds no key. */
export class Requester {
  readonly #service: Service;
  #turn: Promise<unknown> = Promise.resolve();
  #nextAt = 0;

  constructor(service: Service) {
    this.#service = service;
  }

  get name(): string {
    return this.#service.name;
  }

  get url(): string {
    return this.#service.url;
  }

  get spacingMs(): number {
    return this.#service.spacingMs;
  }

  async ask(request: SourceRequest, asking: Asking = {}): Promise<SourceAnswer> {
    const { name: source, spacingMs } = this.#service;
    const key = request.key && (await this.#service.key());
    if (request.key && !key) throw new AppError('sourceNeedsKey', { source });
    for (let [failures, pauses] = [0, 0]; ;) {
      const received = await this.#inTurn(() => this.#send(request, key, asking), asking.signal);
      if (typeof received === 'string') {
        if (received === 'ETIMEDOUT') throw new AppError('sourceTimedOut', { source });
        if (failures++ === RETRIES) throw new AppError('sourceUnreachable', { source, code: received });
        this.#pause(spacingMs * failures);
        continue;
      }
      const { pauseMs, ...answer } = received;
      const { status } = answer;
      if ((status >= 200 && status < 300) || request.accepts?.includes(status)) return answer;
      const isQuota = status === 403 && (pauseMs !== undefined || /quota/i.test(answer.text));
      if (isQuota || (status === 429 && (pauses === PAUSES || (pauseMs ?? 0) > LONGEST_PAUSE_MS))) {
        const minutes = Math.max(1, Math.ceil((pauseMs ?? (isQuota ? DAY : 15 * MINUTE)) / MINUTE));
        throw new AppError('sourceQuotaSpent', { source, minutes });
      }
      if (status === 429) this.#pause(pauseMs ?? spacingMs * (5 + 5 * pauses));
      else if (status >= 500 && failures < RETRIES && (pauseMs ?? 0) <= LONGEST_PAUSE_MS)
        this.#pause(pauseMs ?? spacingMs * (failures + 1));
      else throw this.#refusal(answer, key);
      if (status === 429) pauses++;
      else failures++;
      asking.onPause?.();
    }
  }

  #refusal({ status, type, text }: SourceAnswer, key: string | undefined): AppError {
    const source = this.name;
    const isRedirect = status >= 300 && status < 400;
    if (key && (isRedirect || status === 401 || status === 403)) return new AppError('sourceKeyRefused', { source });
    const words = type.includes('html') ? '' : text.replace(/<[^<>]*>|\s+/g, ' ');
    const spellings = key ? [key, encodeURIComponent(key), JSON.stringify(key).slice(1, -1)] : [];
    const detail = spellings.reduce((rest, spelling) => rest.replaceAll(spelling, '…'), words);
    return new AppError('sourceRefused', { source, status, detail: detail.trim().slice(0, 200) });
  }

  #pause(ms: number): void {
    this.#nextAt = Math.max(this.#nextAt, performance.now() + ms);
  }

  /** A caller that is canceled does not wait for those before it. */
  async #inTurn<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const turn = this.#turn.then(async () => {
      signal?.throwIfAborted();
      while (performance.now() < this.#nextAt) await sleep(this.#nextAt - performance.now(), null, { signal });
      this.#pause(this.spacingMs);
      return work();
    });
    this.#turn = turn.catch(() => undefined);
    const canceled = Promise.withResolvers<never>();
    const cancel = (): void => canceled.reject(signal?.reason);
    signal?.addEventListener('abort', cancel);
    return Promise.race([turn, canceled.promise]).finally(() => signal?.removeEventListener('abort', cancel));
  }

  /** Gives the answer, or the code of the network's error. */
  async #send(request: SourceRequest, key: string | undefined, asking: Asking): Promise<Received | string> {
    const { path, body, key: carrier } = request;
    const headers: Record<string, string> = { 'user-agent': `Portolan/${VERSION}` };
    const query = { ...request.query };
    if (key && carrier) {
      if ('header' in carrier) headers[carrier.header] = key;
      else query[carrier.query] = key;
    }
    if (body) headers['content-type'] = 'application/json';
    // OData reads a plus as a plus, so spaces are not written as a form would write them.
    const pairs = Object.entries(query).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}=${encodeURIComponent(value).replaceAll('%2C', ',')}`,
    );
    const url = this.url + path + (pairs.length > 0 ? `?${pairs.join('&')}` : '');
    // Only an address on this computer may be plain HTTP, and it needs no proxy.
    const send = url.startsWith('http:') ? fetch : this.#service.send;
    asking.onRequest?.();
    try {
      const response = await send(url, {
        method: body ? 'POST' : 'GET',
        headers,
        body: body && JSON.stringify(body),
        redirect: request.followsRedirects && !key ? 'follow' : 'manual',
        signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(asking.signal ? [asking.signal] : [])]),
      });
      const bytes = await bytesOf(response);
      const type = response.headers.get('content-type')?.toLowerCase() ?? '';
      if (bytes === undefined) return { status: 413, type, text: '', pauseMs: undefined };
      const content = request.isBinary && response.ok ? { text: '', bytes } : { text: new TextDecoder().decode(bytes) };
      return { status: response.status, type, ...content, pauseMs: pauseOf(response.headers.get('retry-after')) };
    } catch (error) {
      asking.signal?.throwIfAborted();
      return codeOf(error);
    }
  }
}
