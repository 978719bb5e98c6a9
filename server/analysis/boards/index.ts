import type { boardCalls } from '../../../contract/analysis/boards/index.ts';
import { SECOND } from '../../config.ts';
import type { Feature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import { repeat } from '../../../engine/runtime/repeat.ts';
import type { Workspace } from '../../workspace.ts';
import { boardHandlers } from './boards.ts';
import { WatchChecker } from '../alerts/checking.ts';
import { savedViewHandlers } from './saved-views.ts';
import { watchHandlers } from '../alerts/watches.ts';

const CHECKING_MS = 2 * SECOND;

export function boardsFeature(
  workspace: Workspace,
  _config: unknown,
  providers: Providers,
): Feature<typeof boardCalls> {
  const checker = new WatchChecker(workspace, providers);
  return {
    handlers: {
      ...savedViewHandlers(workspace),
      ...boardHandlers(workspace),
      ...watchHandlers(workspace, providers, checker),
    },
    background() {
      const stopping = new AbortController();
      const checks = repeat(
        CHECKING_MS,
        () => checker.startChecks(stopping.signal),
        (error) => workspace.log(error, 'checking watches'),
      );
      return {
        async stop() {
          stopping.abort();
          await checks.stop();
          await checker.idle();
        },
      };
    },
  };
}
