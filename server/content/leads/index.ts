import type { AnyFeature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { activityGuestHandlers } from './activities.ts';
import { activityOfficeHandlers } from './activity-office.ts';
import { customerHandlers } from './customers.ts';
import { dataRequestHandlers } from './data-requests.ts';
import { demoHandlers } from './demos.ts';
import { opportunityHandlers } from './opportunities.ts';
import { forgetOldVisits, visitHandlers } from './visits.ts';

export function leadsFeature(workspace: Workspace, _config: unknown, providers: Providers): AnyFeature {
  return {
    handlers: {
      ...demoHandlers(workspace, providers),
      ...activityGuestHandlers(workspace, providers),
      ...activityOfficeHandlers(workspace, providers),
      ...dataRequestHandlers(workspace, providers),
      ...opportunityHandlers(workspace),
      ...customerHandlers(workspace),
      ...visitHandlers(workspace),
    },
    tidy: () => forgetOldVisits(workspace),
  };
}
