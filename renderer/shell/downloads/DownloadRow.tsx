import { Button, Icon, ProgressBar, type IconName } from '@blueprintjs/core';
import type { TFunction } from 'i18next';
import { useTranslation } from 'react-i18next';
import { isActive, type Download } from '../../../contract/desktop/index.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { order } from '../../client/desktop-hooks.ts';
import { formatBytes, formatDateTime, formatPercent } from '../../client/format.ts';

const ICONS: Record<Download['status'], IconName> = {
  queued: 'time',
  preparing: 'document',
  transferring: 'download',
  waiting: 'offline',
  done: 'tick-circle',
  failed: 'error',
  canceled: 'disable',
  missing: 'help',
};

const BUTTONS = {
  cancelDownload: 'cross',
  openDownload: 'document-open',
  showDownload: 'folder-open',
  retryDownload: 'refresh',
  redirectDownload: 'floppy-disk',
} as const satisfies Record<string, IconName>;

function commandsOf(download: Download): (keyof typeof BUTTONS)[] {
  if (isActive(download)) return ['cancelDownload'];
  return download.status === 'done' ? ['openDownload', 'showDownload'] : ['retryDownload', 'redirectDownload'];
}

function timeLeft(seconds: number, t: TFunction): string {
  return seconds < 90
    ? t('downloads.secondsLeft', { seconds: Math.ceil(seconds) })
    : t('downloads.minutesLeft', { minutes: Math.round(seconds / 60) });
}

function factsOf(download: Download, t: TFunction): (string | false)[] {
  const { status, progress, receivedBytes, totalBytes, bytesPerSecond, secondsLeft, records } = download;
  const left = secondsLeft !== null && timeLeft(secondsLeft, t);
  const size = totalBytes !== null && formatBytes(totalBytes);
  const received = size ? `${formatBytes(receivedBytes)} / ${size}` : formatBytes(receivedBytes);
  if (status === 'done') {
    return [records !== null && t('common.records', { count: records }), size, formatDateTime(download.createdAt)];
  }
  if (status === 'transferring') return [received, bytesPerSecond !== null && `${formatBytes(bytesPerSecond)}/s`, left];
  const label = t(`downloads.status.${status}`);
  if (status === 'preparing') return [label, formatPercent(progress, 0), left];
  return [label, status === 'waiting' && receivedBytes > 0 && received];
}

export function DownloadRow({ download }: { download: Download }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { id, name, path, status, progress, error } = download;
  return (
    <li aria-label={name} data-status={status}>
      <Icon icon={ICONS[status]} />
      <div className="desktop-list-text">
        <strong className="ellipsis" title={path}>
          {name}
        </strong>
        {isActive(download) && status !== 'queued' && (
          <ProgressBar
            value={progress}
            stripes={false}
            intent={status === 'waiting' ? 'warning' : 'primary'}
            aria-label={name}
          />
        )}
        {status === 'failed' && error ? (
          <span className="download-error">{translateMessage(error, locale)}</span>
        ) : (
          <span className="muted">{factsOf(download, t).filter(Boolean).join(' · ')}</span>
        )}
      </div>
      {commandsOf(download).map((command) => (
        <Button
          key={command}
          variant="minimal"
          icon={BUTTONS[command]}
          title={t(`downloads.${command}`)}
          onClick={() => order(command, { id })}
        />
      ))}
    </li>
  );
}
