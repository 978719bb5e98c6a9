import type { authCalls } from '../../../contract/accounts/auth/index.ts';
import type { Feature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { Courier } from './courier.ts';
import { enrolmentHandlers } from './enrolment.ts';
import { signInHandlers } from './sign-in.ts';
import { deleteExpiredSecrets } from './tokens.ts';

export function authFeature(workspace: Workspace, _config: unknown, providers: Providers): Feature<typeof authCalls> {
  const courier = new Courier(workspace, providers);
  return {
    handlers: { ...signInHandlers(workspace, providers, courier), ...enrolmentHandlers(workspace, courier) },
    tidy: () => deleteExpiredSecrets(workspace),
  };
}
