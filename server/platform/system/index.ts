import { calls } from '../../../contract/calls.ts';
import type { systemCalls } from '../../../contract/platform/system/index.ts';
import { hasAccounts, type HttpConfig } from '../../config.ts';
import { DEFAULT_HOST, isDirect, isLoopback, type CallContext, type Feature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import { VERSION } from '../../../engine/runtime/version.ts';
import { isSample, type Workspace } from '../../workspace.ts';
import { eventStream } from './event-stream.ts';
import { openApiDocument } from './openapi.ts';

/** The inbox and the account switch let anyone in, so a sample that is served to others keeps them shut. */
export function opensSampleTools(config: HttpConfig, providers: Providers, { request }: CallContext): boolean {
  const isPrivate = isLoopback(config.host ?? DEFAULT_HOST) && !config.publicUrl && !config.allowedHosts?.length;
  return providers.inbox !== undefined && hasAccounts(config) && isPrivate && isDirect(request.headers);
}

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
