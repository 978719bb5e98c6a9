import { Button, Icon, ProgressBar, type IconName } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { order, showPanel, useDesktopState } from '../../client/desktop-hooks.ts';
import { EmptyState, LoadingState } from '../../ui/states.tsx';

/** Holds the pages back until the workspace's server runs, or says why it does not. */
export function ConnectionGate({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const connection = useDesktopState('connection');
  if (connection.status === 'failed') {
    return (
      <main className="frame state-failed" role="alert">
        <EmptyState
          icon="error"
          title={t('workspaces.cannotOpen')}
          description={translateMessage(connection.reason, locale)}
        >
          <Button icon="refresh" text={t('common.retry')} onClick={() => order('reconnect', {})} />
          <Button icon="database" text={t('workspaces.chooseAnother')} onClick={() => showPanel('workspaces')} />
        </EmptyState>
      </main>
    );
  }
  if (connection.status !== 'starting') return children;
  if (connection.progress === null) return <LoadingState />;
  return (
    <main className="frame">
      <EmptyState icon="lab-test" title={t('workspaces.makingSample')} description={t('workspaces.makingSampleText')}>
        <ProgressBar
          className="sample-progress"
          intent="primary"
          stripes={false}
          value={connection.progress}
          aria-label={t('workspaces.makingSample')}
        />
      </EmptyState>
    </main>
  );
}

function Warning({ icon, text }: { icon: IconName; text: string }) {
  const { t } = useTranslation();
  const [isDismissed, setDismissed] = useState(false);
  if (isDismissed) return null;
  return (
    <aside className="desktop-banner" role="status">
      <Icon icon={icon} size={12} />
      <span>{text}</span>
      <Button
        size="small"
        variant="minimal"
        icon="small-cross"
        title={t('common.close')}
        onClick={() => setDismissed(true)}
      />
    </aside>
  );
}

export function ConnectionBanners() {
  const { t } = useTranslation();
  const locale = useLocale();
  const connection = useDesktopState('connection');
  const isPlatform = useDesktopState('workspace')?.kind === 'platform';
  const tokenInMemoryOnly = useDesktopState('tokenInMemoryOnly');
  const lacksSandbox = useDesktopState('lacksSandbox');
  return (
    <>
      {connection.status === 'offline' && (
        <aside className="desktop-banner" data-intent="danger" role="status">
          <Icon icon="offline" size={12} />
          <strong>{isPlatform ? t('workspaces.offline') : t('workspaces.restarting')}</strong>
          {isPlatform && (
            <>
              <span className="ellipsis">{translateMessage(connection.reason, locale)}</span>
              <Button
                size="small"
                variant="minimal"
                text={t('workspaces.retryNow')}
                onClick={() => order('reconnect', {})}
              />
            </>
          )}
        </aside>
      )}
      {tokenInMemoryOnly && <Warning icon="key" text={t('workspaces.noKeychain')} />}
      {lacksSandbox && <Warning icon="shield" text={t('workspaces.noSandbox')} />}
    </>
  );
}
