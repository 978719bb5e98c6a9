import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { TrinoClient } from '../../engine/trino/client.ts';
import { freePort } from './postgres.js';

const START_MS = 600_000;
/** The nodes live for minutes, so the optimising compiler would cost more than it saves. */
const JAVA_OPTIONS = [
  '-Xmx2G',
  '-XX:+UseG1GC',
  '-XX:TieredStopAtLevel=1',
  '-Djdk.attach.allowAttachSelf=true',
  '-Dfile.encoding=UTF-8',
];

const lines = (properties) =>
  Object.entries(properties)
    .map(([name, value]) => `${name}=${value}\n`)
    .join('');

function startNode(home, dir, name, properties) {
  const server = join(home, 'opt', 'trino-server');
  const own = join(dir, name);
  for (const folder of ['etc/catalog', 'plugin']) mkdirSync(join(own, folder), { recursive: true });
  symlinkSync(join(server, 'plugin', 'hive'), join(own, 'plugin', 'hive'));
  writeFileSync(
    join(own, 'etc', 'config.properties'),
    lines({
      'node.id': name,
      'node.environment': 'test',
      'node.bind-ip': '127.0.0.1',
      'node.internal-address': '127.0.0.1',
      'http-server.log.enabled': false,
      ...properties,
    }),
  );
  writeFileSync(
    join(own, 'etc', 'catalog', 'hive.properties'),
    lines({
      'connector.name': 'hive',
      'hive.metastore': 'file',
      'hive.metastore.catalog.dir': `file://${join(dir, 'metastore')}`,
      'hive.security': 'allow-all',
    }),
  );
  const log = join(own, 'log');
  const output = openSync(log, 'a');
  const args = [
    ...JAVA_OPTIONS,
    '-cp',
    join(server, 'lib', '*'),
    '-Dconfig=etc/config.properties',
    'io.trino.server.TrinoServer',
  ];
  const child = spawn(join(home, 'bin', 'java'), args, { cwd: own, stdio: ['ignore', output, output] });
  return { child, log, exited: once(child, 'exit') };
}

/** Starts a coordinator and a worker on loopback. Only the worker reads files. */
export async function startTrino() {
  const home = process.env.PORTOLAN_TEST_TRINO;
  if (!home) throw new Error('PORTOLAN_TEST_TRINO is not set. `npm run test:cluster` installs Trino and sets it.');
  const dir = mkdtempSync(join(tmpdir(), 'portolan-trino-'));
  const port = await freePort();
  const config = { url: `http://127.0.0.1:${port}`, user: 'portolan', catalog: 'hive', schema: 'portolan' };
  const nodes = [
    startNode(home, dir, 'coordinator', {
      coordinator: true,
      'node-scheduler.include-coordinator': false,
      'http-server.http.port': port,
      'discovery.uri': config.url,
    }),
    startNode(home, dir, 'worker', {
      coordinator: false,
      'http-server.http.port': await freePort(),
      'discovery.uri': config.url,
    }),
  ];
  const kill = () => nodes.forEach(({ child }) => child.kill('SIGKILL'));
  process.once('exit', kill);
  const remove = async () => {
    kill();
    await Promise.all(nodes.map(({ exited }) => exited));
    rmSync(dir, { recursive: true, force: true });
  };

  const client = new TrinoClient(config);
  const active = () => client.rows(`SELECT node_id FROM system.runtime.nodes WHERE state = 'active'`).catch(() => []);
  for (const end = Date.now() + START_MS; (await active()).length < nodes.length; await delay(2000)) {
    const failed = nodes.find(({ child }) => child.exitCode !== null) ?? (Date.now() > end && nodes[1]);
    if (!failed) continue;
    const log = readFileSync(failed.log, 'utf8').slice(-4000);
    await remove();
    throw new Error(`Trino did not start:\n${log}`);
  }
  return { config, remove };
}
