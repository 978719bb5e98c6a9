import './downloads.css';
import { Button, Drawer, Spinner } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { isActive, type Download } from '../../../contract/desktop/index.ts';
import { order, showPanel, useDesktopState, usePanel } from '../../client/desktop-hooks.ts';
import { EmptyState } from '../../ui/states.tsx';
import { DownloadRow } from './DownloadRow.tsx';

export function DownloadsButton() {
  const { t } = useTranslation();
  const downloads = useDesktopState('downloads');
  const running = downloads.filter(isActive).length;
  return (
    <Button
      variant="minimal"
      icon={running > 0 ? <Spinner size={16} intent="primary" /> : 'download'}
      intent={downloads.some(({ status }) => status === 'failed') ? 'danger' : 'none'}
      text={running || undefined}
      aria-label={t('downloads.title')}
      title={t('downloads.title')}
      onClick={() => showPanel('downloads')}
    />
  );
}

/** What runs, in the order of the queue; then what failed; then the rest, newest first. */
function inOrder(downloads: Download[]): Download[] {
  const ended = downloads.filter((download) => !isActive(download)).reverse();
  const rank = ({ status }: Download): number => (status === 'failed' ? 0 : 1);
  return [...downloads.filter(isActive), ...ended.sort((a, b) => rank(a) - rank(b))];
}

function DownloadList() {
  const { t } = useTranslation();
  const downloads = useDesktopState('downloads');
  if (downloads.length === 0) {
    return <EmptyState icon="download" title={t('downloads.empty')} description={t('downloads.emptyText')} />;
  }
  return (
    <>
      <ul className="desktop-list downloads">
        {inOrder(downloads).map((download) => (
          <DownloadRow key={download.id} download={download} />
        ))}
      </ul>
      <footer className="downloads-footer toolbar">
        <Button
          text={t('downloads.cancelAll')}
          disabled={!downloads.some(isActive)}
          onClick={() => order('cancelDownloads', {})}
        />
        <Button
          text={t('downloads.clear')}
          disabled={downloads.every(isActive)}
          onClick={() => order('clearDownloads', {})}
        />
      </footer>
    </>
  );
}

export function DownloadsDrawer() {
  const { t } = useTranslation();
  return (
    <Drawer
      {...usePanel('downloads')}
      size="440px"
      icon="download"
      title={t('downloads.title')}
      className="downloads-drawer"
    >
      <DownloadList />
    </Drawer>
  );
}
