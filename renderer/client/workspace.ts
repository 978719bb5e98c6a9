import type { WorkspaceInfo } from '../../contract/platform/system/index.ts';
import { desktop } from './host/index.ts';
import { useCall } from './api/index.ts';

export function useWorkspaceInfo(): WorkspaceInfo | undefined {
  // The desktop's welcome window has no workspace to ask.
  return useCall('workspaceInfo', desktop?.state().workspace === null ? null : {}, { quiet: true }).data;
}
