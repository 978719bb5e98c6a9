import { useTranslation } from 'react-i18next';
import { CountLink } from '../../ui/CountLink.tsx';
import { useCall } from '../../client/api/index.ts';

/** A local workspace's only messages are alerts, so its bell shows only while one is unread. */
export function MessageBell({ always }: { always: boolean }) {
  const { t } = useTranslation();
  const count = useCall('unreadMsgCount', {}, { quiet: true }).data ?? 0;
  if (!always && count === 0) return null;
  return (
    <CountLink to="/message-center" icon="notifications" label={t('messages.bell', { unread: count })} count={count} />
  );
}
