import { useTranslation } from 'react-i18next';
import { CountLink } from '../../ui/CountLink.tsx';
import { useCall } from '../api/index.ts';

export function MessageBell() {
  const { t } = useTranslation();
  const count = useCall('unreadMsgCount', {}, { quiet: true }).data ?? 0;
  return (
    <CountLink to="/message-center" icon="notifications" label={t('messages.bell', { unread: count })} count={count} />
  );
}
