import type { AnyFeature } from '../../http/index.ts';
import type { Providers } from '../../providers/index.ts';
import type { Workspace } from '../../workspace.ts';
import { feedbackFeature } from './feedback.ts';
import { leftMessageHandlers } from './left-messages.ts';

export function serviceFeature(workspace: Workspace, _config: unknown, providers: Providers): AnyFeature {
  const feedback = feedbackFeature(workspace);
  return { ...feedback, handlers: { ...feedback.handlers, ...leftMessageHandlers(workspace, providers) } };
}
