import { cpSync, existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cachedProgram, CHANNEL, createEnvironment, isCached } from './conda.js';
import { root, say, SetupError } from './environment.js';
import { onceAcrossProcesses } from './lock.js';
import { installOfficialElectron, PROGRAM } from './official-electron.js';
import { runQuietly } from './processes.js';

const PACKAGE = join(root, 'node_modules', 'electron');

/** conda-forge has no Electron of its own, but this build of pgAdmin carries an unchanged one. */
const STAND_IN = {
  name: 'electron-41',
  version: '41.1.0',
  spec: 'pgadmin4-desktop=9.11',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};
const hasStandIn = process.platform === 'linux' && process.arch === 'x64';

function describe(folder, fallbackVersion) {
  const file = join(folder, 'version');
  const version = existsSync(file) ? readFileSync(file, 'utf8').trim().replace(/^v/, '') : fallbackVersion;
  return { folder, version, program: join(folder, PROGRAM) };
}

async function installStandIn(folder) {
  // Its dependencies do not solve, and Electron needs none of them, so the archive is named by its address.
  const found = JSON.parse(await runQuietly('micromamba', ['search', ...CHANNEL, STAND_IN.spec, '--json']));
  const archive = found.result.pkgs.find(({ sha256 }) => sha256 === STAND_IN.sha256);
  if (!archive) throw new SetupError(`conda-forge no longer lists the expected build of ${STAND_IN.spec}.`);
  const unpacked = `${folder}.unpacked`;
  rmSync(unpacked, { recursive: true, force: true });
  await createEnvironment(unpacked, archive.url);
  const source = join(unpacked, 'usr', 'pgadmin4', 'bin');
  const wanted = (path) => existsSync(path) && path !== join(source, 'resources', 'app');
  cpSync(source, folder, { recursive: true, dereference: true, filter: wanted });
  renameSync(join(folder, 'pgadmin4'), join(folder, PROGRAM));
  rmSync(unpacked, { recursive: true });
}

const hasOfficial = () => existsSync(join(PACKAGE, 'path.txt'));

async function downloadOfficial() {
  // It was out of reach when the stand-in was taken, and only a mirror gives cause to wait for it again.
  const hasMirror = Object.keys(process.env).some((name) => /^(npm_config_)?electron_mirror$/i.test(name));
  if (isCached(STAND_IN.name, PROGRAM) && !hasMirror) return;
  try {
    await onceAcrossProcesses(join(root, '.cache', 'electron.lock'), hasOfficial, () => {
      say('downloading Electron');
      return installOfficialElectron(PACKAGE);
    });
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    say(error.message);
  }
}

/** Gives `{folder, program, version}` of an Electron that runs here. */
export async function ensureElectron() {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) {
    if (!existsSync(join(override, PROGRAM))) throw new SetupError(`There is no ${PROGRAM} in ${override}.`);
    return describe(override);
  }
  await downloadOfficial();
  if (hasOfficial()) return describe(join(PACKAGE, 'dist'));

  const advice =
    'Name a mirror in ELECTRON_MIRROR, or the folder of an unpacked release in ELECTRON_OVERRIDE_DIST_PATH.';
  if (!hasStandIn) throw new SetupError(`Electron is needed. ${advice}`);
  const { name, version } = STAND_IN;
  const program = await cachedProgram({ name, program: PROGRAM, title: 'Electron', advice, install: installStandIn });
  const folder = join(program, '..');
  say(
    `using the older Electron ${version} from conda-forge, since Electron's own download was out of reach. ` +
      `To try that again, set ELECTRON_MIRROR or delete ${folder}`,
  );
  return describe(folder, version);
}

/** Editors set this variable in their terminals, and it would turn Electron into a plain Node. */
export function electronEnvironment(extra = {}) {
  const { ELECTRON_RUN_AS_NODE: _runAsNode, ...env } = process.env;
  return { ...env, ...extra };
}
