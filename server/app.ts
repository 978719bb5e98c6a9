import type { AddressInfo } from 'node:net';
import { calls } from '../contract/calls.ts';
import { AppError } from '../contract/catalogue.ts';
import { PAY_METHODS } from './providers/payments/index.ts';
import { MINUTE } from '../engine/runtime/clock.ts';
import type { Answered, HttpConfig, JobsConfig, WorkspaceConfig } from './config.ts';
import { reasonOf } from '../engine/runtime/errors.ts';
import { authenticate, issueToken, userIdOf, type IssuedToken } from './accounts/auth/index.ts';
import { withDatedReads } from './dating.ts';
import { FEATURES } from './features.ts';
import { auditTo } from './platform/audit/index.ts';
import { tidyWorkspace } from './housekeeping.ts';
import { createHttpServer, DEFAULT_HOST, requestLimit } from './http/index.ts';
import { JobRunner } from './jobs/index.ts';
import { connectProviders, type ProviderConfig, type Providers, type Simulators } from './providers/index.ts';
import { Sources } from './providers/sources/index.ts';
import { repeat } from '../engine/runtime/repeat.ts';
import { simulatedMethods } from './settings/providers.ts';
import { openWorkspace } from './storage/open-workspace.ts';
import { isSample, type Workspace } from './workspace.ts';

const TIDY_MS = 5 * MINUTE;

export type ServerConfig = WorkspaceConfig & HttpConfig & JobsConfig & ProviderConfig & { simulators: Simulators };

export interface Server {
  url: string;
  workspace: Workspace;
  issueToken(username: string): Promise<IssuedToken>;
  close(): Promise<void>;
}

function urlOf({ address, port }: AddressInfo): string {
  const host = address === '0.0.0.0' || address === '::' ? DEFAULT_HOST : address;
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}

/** The sample talks to simulators alone, whatever is configured, so that its fictional people never get real mail. A sandbox with no way to pay gets simulated ones. */
async function providersOf(
  workspace: Workspace,
  config: ServerConfig,
  publicUrl: () => string,
  opened: AsyncDisposableStack,
): Promise<Providers> {
  if (!(await isSample(workspace.db))) {
    if (config.simulatedBy && !config.sandbox) throw new AppError('simulatorRefused', { name: config.simulatedBy });
    if (!config.sandbox) return { ...connectProviders(config), publicUrl };
    if (config.payments)
      return { ...connectProviders(config), simulated: simulatedMethods(config.payments), publicUrl };
    const payments = await config.simulators.startPayments(publicUrl);
    opened.defer(() => payments.close());
    return { ...connectProviders({ ...config, payments: payments.config }), simulated: PAY_METHODS, publicUrl };
  }
  const simulators = await config.simulators.startAll(publicUrl);
  opened.defer(() => simulators.close());
  const sources = new Sources(simulators.config, { isFictional: true });
  return {
    ...connectProviders(simulators.config),
    sources,
    simulated: PAY_METHODS,
    inbox: simulators.inbox.list,
    publicUrl,
  };
}

async function serve(config: ServerConfig, opened: AsyncDisposableStack): Promise<Server> {
  const workspace = await openWorkspace(config);
  opened.defer(() => workspace.close());
  const { log } = workspace;
  let url = '';
  const providers = await providersOf(workspace, config, () => config.publicUrl ?? url, opened);
  const features = FEATURES.map((create) => withDatedReads(workspace, create(workspace, config, providers)));
  for (const feature of features) await feature.prepare?.();
  const monitor = config.mode === 'platform' ? new (await import('./monitoring.ts')).Monitor(workspace) : undefined;
  const onAnswered = (answered: Answered): void => {
    monitor?.record(answered);
    config.onAnswered?.(answered);
  };
  const served = await createHttpServer(
    { ...config, onAnswered },
    {
      calls,
      features,
      log,
      authenticate: (token) => authenticate(workspace, token),
      audit: auditTo(workspace),
      reading: (who, work) => workspace.turns.call(who, () => workspace.store.mending(work)),
      limitRequests: config.requestsPerMinute ? requestLimit(workspace, config.requestsPerMinute) : undefined,
    },
  );
  monitor?.serveOn(served, config);
  const { app: http, traffic } = served;
  const { host = DEFAULT_HOST, port } = config;
  await http.listen({ host, port }).catch((error: unknown) => {
    throw new AppError('cannotListen', { host, port, reason: reasonOf(error) });
  });
  url = urlOf(http.server.address() as AddressInfo);

  const tidy = async (): Promise<void> => {
    await tidyWorkspace(workspace);
    for (const feature of features) await feature.tidy?.();
  };
  const housekeeping = repeat(TIDY_MS, tidy, (error) => log(error, 'tidying the workspace'));
  housekeeping.poke();
  for (const work of [housekeeping, ...features.flatMap((feature) => feature.background?.() ?? [])]) {
    opened.defer(() => work.stop());
  }
  const runner = new JobRunner(
    workspace,
    Object.fromEntries(features.flatMap(({ jobs = {} }) => Object.entries(jobs))),
    { ...config, isShared: config.mode === 'platform' },
  );
  opened.defer(() => runner.close());
  opened.defer(() => http.close());
  opened.defer(() => traffic.drain(http, config.shutdownMs ?? 0));

  return {
    url,
    workspace,
    issueToken: async (username) => issueToken(workspace, await userIdOf(workspace.db, username)),
    close: () => opened.disposeAsync(),
  };
}

export async function startServer(config: ServerConfig): Promise<Server> {
  // Closed in the reverse of the order in which they were opened.
  const opened = new AsyncDisposableStack();
  try {
    return await serve(config.mode === 'local' ? { ...config, host: DEFAULT_HOST } : config, opened);
  } catch (error) {
    await opened.disposeAsync();
    throw error;
  }
}
