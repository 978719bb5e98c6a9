import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { WorkspaceConfig } from '../../server/config.ts';
import { createUser, issueToken } from '../../server/accounts/auth/index.ts';
import { fillSample } from '../../server/sample/index.ts';
import { freePort, startPostgres, type Postgres } from '../../server/testing/postgres.js';
import { openWorkspace } from '../../server/storage/open-workspace.ts';
import type { Workspace } from '../../server/workspace.ts';
import { environmentOf, startSimulators, type Simulators } from '../../simulators/index.ts';

const ROOT = join(import.meta.dirname, '..', '..');

/** `portolan serve` in a process of its own, on a fixed port of loopback. */
export class Node {
  readonly url: string;
  /** Its lines of the level `error`. */
  readonly errors: string[] = [];
  isUp = false;
  readonly #environment: Record<string, string>;
  #child: ChildProcess | undefined;

  constructor(port: number, environment: Record<string, string>) {
    this.url = `http://127.0.0.1:${port}`;
    this.#environment = { ...environment, PORTOLAN_PORT: String(port), PORTOLAN_LOG_LEVEL: 'error' };
  }

  async start(): Promise<void> {
    const env = { ...process.env, NODE_COMPILE_CACHE: join(ROOT, '.cache', 'compiled'), ...this.#environment };
    const child = spawn(process.execPath, [join(ROOT, 'cli', 'index.ts'), 'serve'], {
      env,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.#child = child;
    createInterface(child.stderr).on('line', (line) => this.errors.push(line));
    child.once('exit', () => (this.isUp = false));
    this.isUp = await Promise.race([
      once(child.stdout, 'data').then(() => true),
      once(child, 'close').then(() => false),
    ]);
    if (!this.isUp) throw new Error(`A node did not start: ${this.errors.slice(-5).join('\n')}`);
  }

  async kill(): Promise<void> {
    const child = this.#child;
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    const exited = once(child, 'exit');
    child.kill('SIGKILL');
    await exited;
  }
}

export interface Cluster extends AsyncDisposable {
  /** Scratch space beside the data folder. */
  folder: string;
  config: WorkspaceConfig;
  workspace: Workspace;
  postgres: Postgres;
  simulators: Simulators;
  nodes: Node[];
  /** Makes a user, and gives their token. */
  signIn(username: string, ...roles: string[]): Promise<string>;
}

/** Two nodes over one PostgreSQL and one folder, with the sample's shop, and simulators that both nodes use. */
export async function startCluster(rows: number, settings: Record<string, string> = {}): Promise<Cluster> {
  await using opened = new AsyncDisposableStack();
  const folder = await mkdtemp(join(tmpdir(), 'portolan-cluster-'));
  opened.defer(() => rm(folder, { recursive: true, force: true }));
  const postgres = await startPostgres({ durable: true });
  opened.defer(() => postgres.remove());
  const config = { dataDir: join(folder, 'data'), databaseUrl: `${postgres.url}/postgres`, log: () => undefined };
  const workspace = await openWorkspace(config);
  opened.defer(() => workspace.close());
  await fillSample(workspace, { rows });
  // A sample takes no imports, and starts simulators of its own in each node.
  await workspace.db.deleteFrom('settings').where('name', '=', 'sample').execute();

  const ports = [await freePort(), await freePort()];
  const publicUrl = `http://127.0.0.1:${ports[0] ?? 0}`;
  const simulators = await startSimulators(() => publicUrl);
  opened.defer(() => simulators.close());
  const environment = {
    ...environmentOf({ payments: simulators.config.payments }),
    PORTOLAN_DATA: config.dataDir,
    PORTOLAN_DATABASE_URL: config.databaseUrl,
    PORTOLAN_PUBLIC_URL: publicUrl,
    ...settings,
  };
  const nodes = ports.map((port) => new Node(port, environment));
  for (const node of nodes) opened.defer(() => node.kill());
  await Promise.all(nodes.map((node) => node.start()));

  const owned = opened.move();
  return {
    ...{ folder, config, workspace, postgres, simulators, nodes },
    signIn: async (username, ...roles) =>
      (await issueToken(workspace, await createUser(workspace.db, Date.now(), { username, email: null, roles }))).token,
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}
