import type { alertCalls } from '../../../contract/analysis/alerts/index.ts';
import { SECOND } from '../../../engine/runtime/clock.ts';
import type { Feature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import { repeat } from '../../../engine/runtime/repeat.ts';
import type { Workspace } from '../../workspace.ts';
import { WatchChecker } from './checking.ts';
import { watchHandlers } from './watches.ts';

const CHECKING_MS = 2 * SECOND;

export function alertsFeature(
  workspace: Workspace,
  _config: unknown,
  providers: Providers,
): Feature<typeof alertCalls> {
  const checker = new WatchChecker(workspace, providers);
  return {
    handlers: watchHandlers(workspace, providers, checker),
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
