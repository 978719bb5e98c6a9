// node pack-resources.js PLATFORM ARCH FOLDER: packs the app's resources as a real build does, and stops before the
// steps that need that system's Electron.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Arch, build, Platform } from 'electron-builder';

const [platform, arch, output] = process.argv.slice(2);
const electronDist = join(output, 'no-electron');
mkdirSync(join(electronDist, 'Electron.app', 'Contents', 'Resources'), { recursive: true });

await build({
  targets: Platform.fromString(platform).createTarget('dir', Arch[arch]),
  publish: 'never',
  config: {
    electronDist,
    directories: { output },
    afterExtract({ packager }) {
      packager.info.framework.beforeCopyExtraFiles = () => process.exit(0);
    },
  },
});
