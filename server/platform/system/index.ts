import { calls } from '../../../contract/calls.ts';
import type { systemCalls } from '../../../contract/platform/system/index.ts';
import { hasAccounts, type HttpConfig } from '../../config.ts';
import type { Feature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import { VERSION } from '../../../engine/runtime/version.ts';
import { isSample, type Workspace } from '../../workspace.ts';
import { opensSampleTools } from '../../sample/tools.ts';
import { eventStream } from './event-stream.ts';
import { openApiDocument } from './openapi.ts';

export function systemFeature(
  workspace: Workspace,
  config: HttpConfig,
  providers: Providers,
): Feature<Omit<typeof systemCalls, 'getRouters'>> {
  let document: object | undefined;
  return {
    handlers: {
      workspaceInfo: async (_input, context) => ({
        mode: config.mode,
        accounts: hasAccounts(config),
        sample: await isSample(workspace.db),
        sandbox: config.sandbox === true || (await isSample(workspace.db)),
        sampleTools: opensSampleTools(config, providers, context),
        version: VERSION,
      }),
      openApi: () => (document ??= openApiDocument(calls)),
      events: (_input, context) => eventStream(workspace, context),
    },
  };
}
