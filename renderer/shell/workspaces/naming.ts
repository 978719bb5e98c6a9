import type { IconName } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { Workspace } from '../../../contract/desktop/index.ts';

export const WORKSPACE_ICONS: Record<Workspace['kind'], IconName> = {
  local: 'database',
  sample: 'lab-test',
  platform: 'cloud',
};

export function useWorkspaceName(): (workspace: Workspace) => string {
  const { t } = useTranslation();
  return ({ name, kind }) => name ?? t(kind === 'sample' ? 'workspaces.sample' : 'workspaces.default');
}
