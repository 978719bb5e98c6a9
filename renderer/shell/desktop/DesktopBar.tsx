import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { ACTIONS } from '../../../contract/desktop/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { order, showPanel } from '../../client/desktop-hooks.ts';
import { DownloadsButton } from '../downloads/index.ts';
import { WorkspaceButton } from '../workspaces/index.ts';
import { Keys } from './Keys.tsx';
import { LinkGroupButton } from './LinkGroupButton.tsx';

/** The desktop app's part of the top bar. */
export function DesktopBar() {
  const { t } = useTranslation();
  const locale = useLocale();
  return (
    <div className="desktop-bar">
      <WorkspaceButton />
      <Button className="palette-button" variant="minimal" icon="search" onClick={() => showPanel('palette')}>
        <span className="ellipsis">{t('desktop.goTo')}</span>
        <Keys action="palette" />
      </Button>
      <LinkGroupButton />
      <Button
        variant="minimal"
        icon="applications"
        title={ACTIONS.duplicateWindow.label[locale]}
        onClick={() => order('runAction', { action: 'duplicateWindow' })}
      />
      <DownloadsButton />
    </div>
  );
}
