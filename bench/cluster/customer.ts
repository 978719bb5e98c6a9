import { hash } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { calls, type CallName, type Calls } from '../../contract/calls.ts';
import type { InputOf, OutputOf } from '../../contract/core/call.ts';
import { readAnswer } from '../../contract/client.ts';
import { toHttpRequest } from '../../contract/core/request.ts';
import { CHECKSUM_HEADER } from '../../contract/analysis/exports/index.ts';
import { isFinished, type Job } from '../../contract/platform/jobs/index.ts';
import type { Currency } from '../../contract/core/money.ts';
import type { OnlineMethod } from '../../server/providers/payments/index.ts';
import { recordsIn, type DataItem } from '../../contract/shop/orders/index.ts';
import type { Random } from '../../engine/sample/random.ts';
import type { Cluster } from './cluster.ts';

const WAYS: [OnlineMethod, Currency][] = [
  ['alipay', 'CNY'],
  ['wechat', 'CNY'],
  ['card', 'EUR'],
  ['paypal', 'USD'],
];
const KEYWORDS = ['coffee', '咖啡', 'acid', '0901', 'battery', ''];
const PATIENCE_MS = 120_000;
const POLL_MS = 400;

export type Timed = (name: CallName, milliseconds: number) => void;

/** What the platform has said yes to. All of it must be there afterwards. */
export interface Promises {
  orders: string[];
  /** The orders for which a provider took the buyer's approval. */
  paid: string[];
  exports: string[];
  imports: { jobId: string; dataset: string; rows: number }[];
}

export const noPromises = (): Promises => ({ orders: [], paid: [], exports: [], imports: [] });

/** One signed-in user. Each request goes to any node that is up, as behind a load balancer. */
export class Customer {
  holdsData = false;
  readonly #cluster: Cluster;
  readonly #token: string;
  readonly #random: Random;
  readonly #promises: Promises;
  readonly #timed: Timed;
  readonly #ordered = new Set<string>();

  constructor(cluster: Cluster, token: string, random: Random, promises: Promises, timed: Timed = () => undefined) {
    this.#cluster = cluster;
    this.#token = token;
    this.#random = random;
    this.#promises = promises;
    this.#timed = timed;
  }

  async browse(): Promise<void> {
    const { rows } = await this.call('searchProducts', { keyword: this.#pick(KEYWORDS) });
    if (rows.length > 0) await this.call('productDetails', { productId: this.#pick(rows).productId });
    await this.call('topNews', {});
  }

  async analyse(): Promise<void> {
    const filter = { from: `2020-0${1 + this.#random.below(9)}` };
    await this.call('selection', { filter });
    await this.call('query', {
      filter,
      by: [this.#pick(['month', 'partner', 'trader', 'port'] as const)],
      compare: 'previousYear',
      top: 300,
    });
    await this.call('records', { filter, offset: 0, limit: 100 });
  }

  async buy(): Promise<void> {
    const item = await this.#chooseLine();
    if (!item) return;
    const [payType, currencyCode] = this.#pick(WAYS);
    const { shoppingCartIds } = await this.call('buyNow', { items: [{ item }] });
    const { orderNo } = await this.call('createOrder', { shoppingCartIds, currencyCode });
    this.#promises.orders.push(orderNo);
    if (payType === 'alipay' || payType === 'wechat') await this.call('createNative', { orderNo, payType });
    else await this.call('getPayLink', { orderNo, payType });
    const { reference } = await this.#cluster.workspace.db
      .selectFrom('payment_attempts')
      .innerJoin('orders', 'orders.id', 'order_id')
      .select('reference')
      .where('order_no', '=', orderNo)
      .executeTakeFirstOrThrow();
    await this.#cluster.simulators.payments[payType].pay(reference);
    this.#promises.paid.push(orderNo);
    await this.#until(async () => (await this.call('checkPayState', { orderNo })).deliveryStatus === 'delivered');
    this.holdsData = true;
  }

  async export(): Promise<void> {
    // A filter of its own, since the same export again is free.
    const filter = { ranges: { valueUsd: { max: 1e12 + this.#random.below(1e9) } } };
    const { id } = await this.call('startExport', {
      request: { kind: 'records', format: 'csv', filter },
      fileName: 'load',
    });
    this.#promises.exports.push(id);
    if ((await this.#follow(id)).status !== 'done') return;
    const response = await this.#send('exportFile', { id });
    const content = Buffer.from(await response.arrayBuffer());
    if (response.ok && hash('sha256', content) !== response.headers.get(CHECKSUM_HEADER))
      throw new Corruption(`The export ${id} does not match its checksum`);
  }

  /** A file of its own dataset, whose rows no other file has. */
  async import(number: number, rows = 200): Promise<void> {
    const dataset = `Import ${number}`;
    const lines = Array.from({ length: rows }, (_, row) => `2019-01-15,import,PE,CL,999999,${number}-${row},1`);
    const file = new Blob([['date,flow,reporter,partner,hs,reference,valueUsd', ...lines].join('\n')]);
    const { id } = await this.call('beginUpload', { name: `${dataset}.csv`, size: file.size });
    const form = new FormData();
    form.append('file', file, 'slice');
    const sent = await this.#send('uploadSlice', { id, offset: 0 }, form);
    readAnswer(calls.uploadSlice, sent.status, await sent.text());
    const job = await this.call('startImport', { uploads: [id], options: { set: { dataset } }, overlap: 'add' });
    this.#promises.imports.push({ jobId: job.id, dataset, rows });
    await this.#follow(job.id);
  }

  async #chooseLine(): Promise<DataItem | undefined> {
    const { productId } = this.#pick((await this.call('searchProducts', { pageSize: 24 })).rows);
    const { markets } = await this.call('productDetails', { productId });
    const { regionId, ieType, counts } = this.#pick(markets);
    const item = {
      kind: 'data',
      productId,
      regionId,
      ieType,
      year: 2020 + this.#random.below(6),
      freqType: 'year',
      part: 1,
    } as const;
    const key = JSON.stringify(item);
    if (recordsIn(counts, item) === 0 || this.#ordered.has(key)) return undefined;
    this.#ordered.add(key);
    return item;
  }

  async #follow(id: string): Promise<Job> {
    await this.#until(async () => isFinished(await this.call('job', { id })));
    return this.call('job', { id });
  }

  async #until(isOver: () => Promise<boolean>): Promise<void> {
    for (const end = Date.now() + PATIENCE_MS; !(await isOver()); await delay(POLL_MS))
      if (Date.now() > end) throw new Error('It took over two minutes');
  }

  #pick<T>(choices: readonly T[]): T {
    const choice = choices[this.#random.below(choices.length)];
    if (choice === undefined) throw new Error('There is nothing to choose from');
    return choice;
  }

  #send<Name extends CallName>(name: Name, input: InputOf<Calls[Name]>, form?: FormData): Promise<Response> {
    const { method, url, body } = toHttpRequest(calls[name], input);
    const headers = {
      authorization: `Bearer ${this.#token}`,
      ...(body && !form && { 'content-type': 'application/json' }),
    };
    const node = this.#pick(this.#cluster.nodes.filter(({ isUp }) => isUp));
    return fetch(node.url + url, { method, headers, body: form ?? body, signal: AbortSignal.timeout(PATIENCE_MS) });
  }

  /** For answers so long that parsing them here would hold up the other users' clocks. */
  async discard<Name extends CallName>(name: Name, input: InputOf<Calls[Name]>): Promise<void> {
    let start = '';
    for await (const chunk of (await this.#send(name, input)).body ?? [])
      start ||= Buffer.from(chunk).toString('utf8', 0, 200);
    if (!start.startsWith('{"code":200')) throw new Error(`${name}: ${start}`);
  }

  async call<Name extends CallName>(name: Name, input: InputOf<Calls[Name]>): Promise<OutputOf<Calls[Name]>> {
    const started = performance.now();
    const response = await this.#send(name, input);
    const output = readAnswer(calls[name], response.status, await response.text());
    this.#timed(name, performance.now() - started);
    return output;
  }
}

/** A wrong answer, as against a missing one. No fault excuses it. */
export class Corruption extends Error {}
