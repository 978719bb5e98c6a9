import { dialog } from 'electron';
import { DEFAULT_WORKSPACE_ID } from '../contract/desktop/index.ts';
import { parseLink } from './deep-links.ts';
import { showFailure } from './notices.ts';
import { localeOf } from './preferences.ts';
import { isLink } from './schemes.ts';
import type { Services } from './services.ts';
import { text } from './texts.ts';
import type { AppWindow } from './windows/app-window.ts';

const IMPORT_PATH = '/my-database/import';

/** Takes files to the import page of a local workspace. They go to a platform only if chosen in its own window. */
export async function importFiles(services: Services, paths: string[], from?: AppWindow): Promise<void> {
  const { windows, registry, sessions } = services;
  const offers = await Promise.allSettled(paths.map((path) => sessions.offeredFiles.offer(path)));
  const files = offers.flatMap((offer) => (offer.status === 'fulfilled' ? [offer.value] : []));
  let window = from ?? windows.latest();
  if (files.length > 0) {
    const own = from?.workspace && from.workspace.kind !== 'sample' ? from.workspace : undefined;
    const local = windows.latest(({ workspace }) => workspace?.kind === 'local')?.workspace;
    window = windows.reveal(own ?? local ?? registry.get(DEFAULT_WORKSPACE_ID), IMPORT_PATH);
    window.send({ type: 'files', files });
  }
  for (const offer of offers) if (offer.status === 'rejected') showFailure(window, offer.reason);
}

async function followLink({ windows, registry, settings }: Services, address: string): Promise<void> {
  const link = parseLink(address);
  if ('workspaceId' in link) return void windows.open(registry.get(link.workspaceId), { path: link.path });
  if (!registry.findPlatform(link.origin)) {
    const locale = localeOf(settings);
    const { response } = await dialog.showMessageBox({
      type: 'question',
      message: text('connectQuestion', locale, { address: link.origin }),
      detail: text('connectDetail', locale),
      buttons: [text('connect', locale), text('cancel', locale)],
      defaultId: 1,
      cancelId: 1,
    });
    if (response !== 0) return;
  }
  windows.open(await registry.addPlatform(link.origin), { path: link.path });
}

/** Acts on a start of the app, first or not: shows its windows, then the files and links that came with it. */
export async function openTargets(services: Services, targets: string[]): Promise<void> {
  const { windows, layouts } = services;
  if (windows.all.length === 0) layouts.restore();
  (windows.latest() ?? windows.open(null)).focus();
  await importFiles(
    services,
    targets.filter((target) => !isLink(target)),
  );
  for (const link of targets.filter(isLink)) {
    await followLink(services, link).catch((error: unknown) => showFailure(windows.latest(), error));
  }
}
