import { Button, Dialog, DialogBody, DialogFooter, Icon, Tag } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { ACTIONS, MAX_NAME_LENGTH, type Workspace } from '../../../contract/desktop/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { order, showPanel, useCommand, useDesktopState, usePanel } from '../../client/desktop-hooks.ts';
import { useWorkspaceName, WORKSPACE_ICONS } from './naming.ts';
import { OneFieldForm } from './OneFieldForm.tsx';

function WorkspaceRow({ workspace }: { workspace: Workspace }) {
  const { t } = useTranslation();
  const { id, kind, location } = workspace;
  const name = useWorkspaceName()(workspace);
  const isCurrent = useDesktopState('workspace')?.id === id;
  const open = (newWindow: boolean): void => {
    showPanel(null);
    order('openWorkspace', { id, newWindow });
  };
  return (
    <li aria-label={name}>
      <Icon icon={WORKSPACE_ICONS[kind]} className="muted" />
      <div className="desktop-list-text">
        <strong className="ellipsis">{name}</strong>
        <span className="ellipsis muted" title={location}>
          {location}
        </span>
      </div>
      {isCurrent ? (
        <Tag minimal>{t('workspaces.current')}</Tag>
      ) : (
        <Button size="small" text={t('workspaces.open')} onClick={() => open(false)} />
      )}
      <Button variant="minimal" icon="applications" title={t('workspaces.openInWindow')} onClick={() => open(true)} />
      <Button
        variant="minimal"
        icon="cross"
        title={t('workspaces.forget')}
        disabled={workspace.name === null || isCurrent}
        onClick={() => order('forgetWorkspace', { id })}
      />
    </li>
  );
}

function CreateForm() {
  const { t } = useTranslation();
  const create = useCommand('createWorkspace');
  return (
    <OneFieldForm
      label={t('workspaces.newName')}
      maxLength={MAX_NAME_LENGTH}
      button={t('workspaces.create')}
      state={create}
      onSubmit={async (name) => {
        const isDone = await create.run({ name, newWindow: true });
        if (isDone) showPanel(null);
        return isDone;
      }}
    />
  );
}

export function WorkspacesDialog() {
  const { t } = useTranslation();
  const locale = useLocale();
  const workspaces = useDesktopState('workspaces');
  return (
    <Dialog {...usePanel('workspaces')} icon="database" title={t('workspaces.title')} className="desktop-dialog">
      <DialogBody>
        <ul className="desktop-list">
          {workspaces.map((workspace) => (
            <WorkspaceRow key={workspace.id} workspace={workspace} />
          ))}
        </ul>
        <CreateForm />
      </DialogBody>
      <DialogFooter>
        <div className="toolbar">
          <Button
            icon="folder-open"
            text={ACTIONS.openFolder.label[locale]}
            onClick={() => order('runAction', { action: 'openFolder' })}
          />
          <Button icon="cloud" text={t('workspaces.connectTo')} onClick={() => showPanel('connect')} />
        </div>
      </DialogFooter>
    </Dialog>
  );
}
