import './desktop.css';
import type { ReactNode } from 'react';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { useAppNavigate } from '../../client/navigation.tsx';
import { useAppDispatch, userChanged } from '../../client/api/store.ts';
import { showPanel, useDesktopEvent, useDesktopState } from '../../client/desktop-hooks.ts';
import { toast } from '../../client/toast.ts';
import { DownloadsDrawer } from '../downloads/index.ts';
import { Welcome } from '../welcome/index.ts';
import { ConnectDialog, ConnectionBanners, ConnectionGate, WorkspacesDialog } from '../workspaces/index.ts';
import { FileDrop } from './FileDrop.tsx';
import { FindBar } from './FindBar.tsx';
import { LayoutsDialog } from './LayoutsDialog.tsx';
import { Palette } from './Palette.tsx';
import { ProxyDialog } from './ProxyDialog.tsx';
import { ShortcutsDialog } from './ShortcutsDialog.tsx';
import { useLinkedFilter } from './use-linked-filter.ts';

/** What the desktop app puts around every page. */
export function DesktopShell({ preferenceMenus, children }: { preferenceMenus: ReactNode; children: ReactNode }) {
  const locale = useLocale();
  const navigate = useAppNavigate();
  const dispatch = useAppDispatch();
  const hasWorkspace = useDesktopState('workspace') !== null;

  useDesktopEvent('navigate', ({ path }) => {
    showPanel(null);
    navigate(path);
  });
  useDesktopEvent('panel', ({ panel }) => showPanel(panel));
  useDesktopEvent('notice', ({ message, intent }) => toast(translateMessage(message, locale), intent));
  useDesktopEvent('userChanged', () => dispatch(userChanged()));
  useLinkedFilter();

  return (
    <div className="desktop-shell">
      <ConnectionBanners />
      <div className="desktop-page">
        {hasWorkspace ? <ConnectionGate>{children}</ConnectionGate> : <Welcome corner={preferenceMenus} />}
      </div>
      <FileDrop />
      <FindBar />
      <Palette />
      <DownloadsDrawer />
      <WorkspacesDialog />
      <ConnectDialog />
      <LayoutsDialog />
      <ShortcutsDialog />
      <ProxyDialog />
    </div>
  );
}
