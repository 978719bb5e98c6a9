import type { AnyFeature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { deleteUnlisted } from '../../platform/attachments/index.ts';
import { mediaFolder, webinarFiles } from './files.ts';
import { webinarOffice } from './office.ts';
import { webinarStorefront } from './storefront.ts';

export { mediaFolder };

export { offerOfWebinar } from './offer.ts';

export function webinarsFeature(workspace: Workspace, _config: unknown, providers: Providers): AnyFeature {
  return {
    handlers: {
      ...webinarStorefront(workspace, providers),
      ...webinarFiles(workspace),
      ...webinarOffice(workspace, providers),
    },
    tidy: () => deleteUnlisted(workspace, mediaFolder(workspace), 'webinar_files'),
  };
}
