import { useTranslation } from 'react-i18next';
import type { Watch } from '../../../contract/analysis/alerts/index.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { Message } from '../../platform/messages/index.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Panel } from '../../ui/Page.tsx';
import { Pager, usePage } from '../../ui/Pager.tsx';
import { Hint, Kept } from '../boards/index.ts';
import { WatchDialog } from './WatchDialog.tsx';

export function Watches() {
  const { t } = useTranslation();
  const rulesOf = ({ events, threshold, mail }: Watch): string =>
    [
      ...events.map((event) => t(`boards.events.${event}`) + (event === 'priceMove' ? ` ≥ ${threshold}%` : '')),
      ...(mail ? [t('boards.watch.mail')] : []),
    ].join(' · ');
  return (
    <Panel title={t('boards.watches')}>
      <Loaded call={useCall('watches', {}, { quiet: true })}>
        {({ rows }) =>
          rows.length === 0 ? (
            <Hint icon="notifications-add" text={t('boards.noWatchesHint')} />
          ) : (
            rows.map((watch) => (
              <Kept
                key={watch.watchId}
                name={watch.name}
                address={watch.path}
                detail={rulesOf(watch)}
                editor={(onClose) => (
                  <WatchDialog
                    title={t('boards.watch.edit')}
                    filter={watch.filter}
                    initial={watch}
                    save={(form) => submitCall('editWatch', { ...form, watchId: watch.watchId })}
                    onClose={onClose}
                  />
                )}
                remove={() => submitCall('removeWatch', { watchId: watch.watchId })}
              />
            ))
          )
        }
      </Loaded>
    </Panel>
  );
}

export function Alerts() {
  const { t } = useTranslation();
  const page = usePage(10);
  return (
    <Panel title={t('boards.alerts')} className="board-alerts">
      <Loaded call={useCall('alerts', page, { quiet: true })}>
        {({ total, rows }) => (
          <>
            {total === 0 && <Hint icon="notifications" text={t('boards.noAlertsHint')} />}
            {rows.map((notice) => (
              <Message key={notice.msgId} notice={notice} />
            ))}
            <Pager page={page} total={total} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
