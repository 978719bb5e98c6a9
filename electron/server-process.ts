// The entry of the utility process that serves one local workspace, or does one piece of work on it.
import { randomUUID } from 'node:crypto';
import { STATEMENT_LIMITS } from '../contract/analysis/statements/index.ts';
import { AppError } from '../contract/catalogue.ts';
import { messageOf } from '../contract/client.ts';
import {
  answerStatement,
  backUp,
  checkWorkspace,
  createSample,
  openWorkspace,
  readCaller,
  refuseFaults,
  restore,
  startServer,
  writeStatement,
  type Server,
} from '../server/index.ts';
import { Settings } from '../server/settings/source.ts';
import { readSources } from '../server/settings/sources.ts';
import { keyStore, send } from './source-access.ts';
import { yieldToWindows } from './priority.ts';
import type {
  Maintenance,
  MaintenanceReport,
  ServerOrder,
  ServerReport,
  StatementOrder,
  StatementReport,
} from './server-messages.ts';
import { simulators } from '../simulators/on-demand.ts';

const OWNER = 'owner';
const SAMPLE_ADMIN = 'admin';
/** Until then a window is waiting for this process, and would gain nothing by going first. */
const FIRST_VIEW_MS = 3000;

const stopping = new AbortController();
let server: Promise<Server> | undefined;
let visitorToken: string | undefined;

const report = (message: ServerReport | MaintenanceReport | StatementReport): void =>
  process.parentPort.postMessage(message);

async function ensureSample(dataDir: string): Promise<void> {
  try {
    const onProgress = (progress: number): void => report({ type: 'progress', progress });
    await createSample({ dataDir, signal: stopping.signal, onProgress });
  } catch (error) {
    if (!(error instanceof AppError && error.code === 'workspaceNotEmpty')) throw error;
  }
}

async function start(dataDir: string, sample: boolean): Promise<Server> {
  if (sample) await ensureSample(dataDir);
  visitorToken = sample ? randomUUID() : undefined;
  const sources = readSources(new Settings(process.env, ''));
  const started = await startServer({
    dataDir,
    mode: 'local',
    port: 0,
    visitorToken,
    simulators,
    sources,
    keyStore,
    send,
  });
  // This starts DuckDB, on another thread, while the first calls check their caller and their files. They tell of a failure.
  started.workspace.engine.scratchDir().catch(() => undefined);
  return started;
}

async function firstToken(running: Server): Promise<string> {
  const visitor = visitorToken;
  if (visitor === undefined) return (await running.issueToken(OWNER)).token;
  // The sample's admin can close that account like any other.
  return running.issueToken(SAMPLE_ADMIN).then(
    ({ token }) => token,
    () => visitor,
  );
}

/** Gives how many files it verified. */
async function maintain(order: Maintenance): Promise<number> {
  const workspace = { dataDir: order.dataDir };
  if (order.type !== 'check')
    return (await (order.type === 'backUp' ? backUp : restore)(workspace, order.file)).checked;
  const found = await checkWorkspace(workspace);
  refuseFaults(found);
  return found.checked;
}

/** Gives the first rows, or the count of those written. The main process ends this one at its first report. */
async function runStatement({ dataDir, userId, text, target }: StatementOrder): Promise<unknown> {
  const workspace = await openWorkspace({ dataDir });
  try {
    const caller = await readCaller(workspace.db, userId);
    if (!caller) throw new AppError('forbidden');
    const onRunaway = (reason: AppError): void => report({ type: 'failed', reason: messageOf(reason) });
    const asked = { caller, text, signal: stopping.signal, onRunaway };
    if (target) return await writeStatement(workspace, asked, target);
    const start = performance.now();
    const result = await answerStatement(workspace, asked, STATEMENT_LIMITS.rowsShown);
    return { ...result, milliseconds: performance.now() - start };
  } finally {
    await workspace.close();
  }
}

async function obey(order: ServerOrder): Promise<void> {
  if (order.type === 'start') setTimeout(yieldToWindows, FIRST_VIEW_MS);
  else yieldToWindows();
  if (order.type === 'statement') {
    report({ type: 'answered', output: await runStatement(order) });
    return;
  }
  if (order.type === 'cancel') {
    stopping.abort();
    return;
  }
  if (order.type === 'check' || order.type === 'backUp' || order.type === 'restore') {
    report({ type: 'done', checked: await maintain(order) });
    return;
  }
  if (order.type === 'stop') {
    stopping.abort();
    await server?.then((running) => running.close()).catch(() => undefined);
    process.exit(0);
  }
  if (order.type === 'start') server = start(order.dataDir, order.sample);
  const running = await server;
  if (running) report({ type: 'ready', origin: running.url, token: await firstToken(running), visitorToken });
}

process.parentPort.on('message', ({ data }) => {
  obey(data as ServerOrder).catch((error: unknown) => {
    if (!(error instanceof AppError) && !stopping.signal.aborted) console.error(error);
    report({ type: 'failed', reason: messageOf(error) });
  });
});
