import { ALL_TARGETS, ensureBuilt } from '../../scripts/launcher/build.js';
import { electronEnvironment, ensureElectron } from '../../scripts/launcher/electron.js';
import { refuseUnstartable, SANDBOX_ARGS } from '../../scripts/launcher/sandbox.js';
import { ensureSystemPackages } from '../../scripts/launcher/system-packages.js';
import { startVirtualDesktop } from './virtual-desktop.js';

export default async function globalSetup() {
  await ensureSystemPackages({ forTests: true });
  await ensureBuilt(ALL_TARGETS);
  const electron = await ensureElectron();
  refuseUnstartable(electron, SANDBOX_ARGS, electronEnvironment());
  process.env.PORTOLAN_TEST_ELECTRON = electron.program;
  if (process.platform !== 'linux') return undefined;
  const desktop = await startVirtualDesktop();
  Object.assign(process.env, desktop.env);
  return desktop.stop;
}
