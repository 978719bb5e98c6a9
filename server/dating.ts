import { calls } from '../contract/calls.ts';
import type { Call } from '../contract/core/call.ts';
import { datedRequest } from './data/entitlements/index.ts';
import type { AnyFeature, CallContext } from './http/index.ts';
import type { Workspace } from './workspace.ts';

/** Calls that read records get a filter's relative period as months. Those that store a filter keep it relative. */
export function withDatedReads(workspace: Workspace, feature: AnyFeature): AnyFeature {
  const handlers = Object.entries(feature.handlers).map(([name, handler]) => {
    if (!(calls as Record<string, Call>)[name]?.reads?.includes('trade')) return [name, handler] as const;
    const dated = async (asked: never, context: CallContext): Promise<unknown> => {
      const input = context.visitor ? await datedRequest(workspace, context.visitor, asked) : asked;
      return handler(input, Object.create(context, { input: { value: input } }) as CallContext);
    };
    return [name, Object.assign(dated, { describe: handler.describe })] as const;
  });
  return { ...feature, handlers: Object.fromEntries(handlers) };
}
