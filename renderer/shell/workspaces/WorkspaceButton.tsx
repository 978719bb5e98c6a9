import { MenuDivider, MenuItem } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { order, showPanel, useDesktopState } from '../../client/desktop-hooks.ts';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { useWorkspaceName, WORKSPACE_ICONS } from './naming.ts';

export function WorkspaceButton() {
  const { t } = useTranslation();
  const nameOf = useWorkspaceName();
  const current = useDesktopState('workspace');
  const workspaces = useDesktopState('workspaces');
  if (!current) return null;
  return (
    <MenuButton icon={WORKSPACE_ICONS[current.kind]} text={nameOf(current)}>
      {workspaces.map((workspace) => (
        <MenuItem
          key={workspace.id}
          icon={workspace.id === current.id ? 'tick' : WORKSPACE_ICONS[workspace.kind]}
          text={nameOf(workspace)}
          onClick={({ ctrlKey, metaKey }) =>
            order('openWorkspace', { id: workspace.id, newWindow: ctrlKey || metaKey })
          }
        />
      ))}
      <MenuDivider />
      <MenuItem icon="cog" text={t('workspaces.manage')} onClick={() => showPanel('workspaces')} />
      <MenuItem icon="plus" text={t('workspaces.connectTo')} onClick={() => showPanel('connect')} />
    </MenuButton>
  );
}
