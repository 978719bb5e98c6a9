import { hash } from 'node:crypto';
import { once } from 'node:events';
import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { AppError } from '../../contract/catalogue.ts';
import { exportRequestSchema } from '../../contract/analysis/exports/index.ts';
import { jobCalls } from '../../contract/platform/jobs/index.ts';
import { createSample, startServer } from '../../server/index.ts';
import { temporaryDir } from '../../server/testing/workspace.ts';
import { simulators } from '../../simulators/on-demand.ts';
import { ServerClient } from '../client/server-client.ts';
import { answerInstead, faults, startRelay } from '../testing/relay.ts';
import { partPathOf } from './files.ts';
import { DownloadQueue } from './queue.ts';

const ROWS = 2000;
const WAIT = { timeout: 60_000 };
let dataDir, server, token;

beforeAll(async () => {
  dataDir = mkdtempSync(join(tmpdir(), 'portolan-test-'));
  await createSample({ dataDir, rows: ROWS });
  server = await startServer({ dataDir, mode: 'platform', port: 0, simulators });
  ({ token } = await server.issueToken('admin'));
});
afterAll(async () => {
  await server.close();
  rmSync(dataDir, { recursive: true });
});

async function setUp() {
  const relay = await startRelay(server.url);
  onTestFinished(() => relay.close());
  const client = new ServerClient({
    access: async () => ({ origin: relay.url, token }),
    reached: () => undefined,
    lost: () => new AppError('unreachable'),
  });
  const newQueue = (stored = []) =>
    new DownloadQueue({ stored, connect: () => ({ client, release: () => undefined }) });
  const folder = temporaryDir();
  const queue = newQueue();
  const add = (name = 'trade.csv', change = {}) => {
    const request = exportRequestSchema.parse({ kind: 'records', format: 'csv', ...change });
    queue.add('any', [{ path: join(folder, name), source: { kind: 'export', request, jobId: null } }]);
    return queue.stored.at(-1);
  };
  const expectIntact = async (download) => {
    expect(download).toMatchObject({ status: 'done', records: ROWS, error: null });
    const { result } = await client.call(jobCalls.job, { id: download.source.jobId });
    expect(hash('sha256', readFileSync(download.path))).toBe(result.sha256);
    expect(readdirSync(folder).filter((name) => name.endsWith('.part'))).toEqual([]);
  };
  return { relay, client, queue, newQueue, folder, add, expectIntact };
}

const idle = (queue) => once(queue, 'idle');
const retry = (queue, { id }, path?) => Promise.all([idle(queue), queue.retry(id, path)]);
const halfFetched = (download) =>
  vi.waitFor(() => expect(download.receivedBytes).toBe((download.totalBytes ?? 2) >> 1), WAIT);

describe('a download', () => {
  it('goes on from where it stopped, each time that it is cut', async () => {
    const { relay, queue, add, expectIntact } = await setUp();
    relay.faults.push(faults.cutAtHalf, faults.cutAtHalf);
    const download = add();
    await idle(queue);
    await expectIntact(download);
    const [first, second, third] = relay.ranges.map((range) => Number(range?.match(/\d+/) ?? 0));
    expect([first, second > 0, third > second, relay.ranges.length]).toEqual([0, true, true, 3]);
  });

  it('starts over when the range is ignored', async () => {
    const { relay, queue, add, expectIntact } = await setUp();
    relay.ignoresRanges = true;
    relay.faults.push(faults.cutAtHalf);
    const download = add();
    await idle(queue);
    await expectIntact(download);
  });

  it.each([
    ['a changed byte', faults.flipOneByte, 'downloadDamaged'],
    [
      'an envelope with status 200',
      answerInstead(200, 'application/json', '{"code":403,"msg":"apiMsg.forbidden"}'),
      'forbidden',
    ],
    ["a hotel network's page", answerInstead(200, 'text/html', '<h1>Log in</h1>'), 'unexpectedAnswer'],
    ['a redirect', answerInstead(302, 'text/plain', ''), 'unexpectedAnswer'],
  ])('saves nothing of %s, keeps the older file, and works at the next try', async (_name, fault, code) => {
    const { relay, queue, folder, add, expectIntact } = await setUp();
    writeFileSync(join(folder, 'trade.csv'), 'older');
    relay.faults.push(fault);
    const download = add();
    await idle(queue);
    expect(download).toMatchObject({ status: 'failed', error: { code } });
    expect(readdirSync(folder)).toEqual(['trade.csv']);
    expect(readFileSync(download.path, 'utf8')).toBe('older');
    await retry(queue, download);
    await expectIntact(download);
  });

  it("shows the server's refusal", async () => {
    const { queue, folder, add } = await setUp();
    const download = add('trade.csv', { template: 'no such' });
    await idle(queue);
    expect(download.error.code).toBe('templateNotFound');
    expect(readdirSync(folder)).toEqual([]);
  });

  it.skipIf(!existsSync('/dev/full'))('names a full disk, and works once there is room', async () => {
    const { relay, queue, add, expectIntact } = await setUp();
    relay.faults.push((body, response) => {
      symlinkSync('/dev/full', partPathOf(download));
      response.end(body);
    });
    const download = add();
    await idle(queue);
    expect(download.error.code).toBe('diskFull');
    await retry(queue, download);
    await expectIntact(download);
  });

  it('leaves a file that is open in Excel alone, and needs no second transfer once it is closed', async () => {
    const { relay, queue, folder, add, expectIntact } = await setUp();
    for (const name of ['trade.csv', '~$trade.csv']) writeFileSync(join(folder, name), 'older');
    const download = add();
    await idle(queue);
    expect(download.error).toEqual({ code: 'targetInUse', params: { name: 'trade.csv' } });
    expect(readFileSync(download.path, 'utf8')).toBe('older');
    rmSync(join(folder, '~$trade.csv'));
    await retry(queue, download);
    await expectIntact(download);
    expect(relay.ranges).toHaveLength(1);
  });

  it('can be saved elsewhere when its folder is gone, even after the server has dropped the file', async () => {
    const { queue, folder, add, expectIntact } = await setUp();
    const download = add(join('gone', 'trade.csv'));
    await idle(queue);
    expect(download.error.code).toBe('cannotWrite');
    rmSync(join(dataDir, 'exports', download.source.jobId));
    await retry(queue, download, join(folder, 'other.csv'));
    await expectIntact(download);
  });

  it('resumes after a restart of the app', async () => {
    const { relay, queue, newQueue, add, expectIntact } = await setUp();
    relay.faults.push(faults.stallAtHalf);
    await halfFetched(add());
    const next = newQueue(structuredClone(queue.stored));
    await queue.close();
    const [download] = next.stored;
    expect(download).toMatchObject({ status: 'failed', error: { code: 'downloadInterrupted' } });
    const held = statSync(partPathOf(download)).size;
    await retry(next, download);
    await expectIntact(download);
    expect(relay.ranges).toEqual([undefined, `bytes=${held}-`]);
  });
});

describe('the queue', () => {
  it('runs two at a time, and canceling leaves no file and no job', async () => {
    const { relay, client, queue, folder, add } = await setUp();
    relay.faults.push(faults.stallAtHalf, faults.stallAtHalf);
    const [first, second, third] = ['a.csv', 'b.csv', 'c.csv'].map((name) => add(name));
    await Promise.all([halfFetched(first), halfFetched(second)]);
    expect(third.status).toBe('queued');
    await queue.cancelAll();
    await queue.cancel(add('d.csv').id);
    expect(queue.list().map(({ status }) => status)).toEqual(Array(4).fill('canceled'));
    expect(readdirSync(folder)).toEqual([]);
    await vi.waitFor(async () => expect(await client.call(jobCalls.activeJobs, {})).toEqual([]), WAIT);
  });

  it('tells that a saved file has gone', async () => {
    const { queue, add } = await setUp();
    const download = add();
    await idle(queue);
    rmSync(queue.savedPath(download.id));
    expect(() => queue.savedPath(download.id)).toThrow('trade.csv has been moved or deleted');
    expect(download.status).toBe('missing');
  });
});
