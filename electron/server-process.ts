// The entry of the utility process that serves one local workspace.
import { randomUUID } from 'node:crypto';
import { AppError } from '../contract/catalogue.ts';
import { messageOf } from '../contract/client.ts';
import {
  backUp,
  checkWorkspace,
  createSample,
  refuseFaults,
  restore,
  startServer,
  type Server,
} from '../server/index.ts';
import { yieldToWindows } from './priority.ts';
import type { Maintenance, MaintenanceReport, ServerOrder, ServerReport } from './server-messages.ts';
import { simulators } from '../simulators/on-demand.ts';

const OWNER = 'owner';
const SAMPLE_ADMIN = 'admin';

const stopping = new AbortController();
let server: Promise<Server> | undefined;
let visitorToken: string | undefined;

const report = (message: ServerReport | MaintenanceReport): void => process.parentPort.postMessage(message);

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
  return startServer({ dataDir, mode: 'local', port: 0, visitorToken, simulators });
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

async function obey(order: ServerOrder): Promise<void> {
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

yieldToWindows();
process.parentPort.on('message', ({ data }) => {
  obey(data as ServerOrder).catch((error: unknown) => {
    if (!(error instanceof AppError) && !stopping.signal.aborted) console.error(error);
    report({ type: 'failed', reason: messageOf(error) });
  });
});
