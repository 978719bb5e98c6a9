import { Button, Icon } from '@blueprintjs/core';
import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import type { Delivered } from '../../../contract/sample/index.ts';
import { useCall } from '../../client/api/index.ts';
import { host } from '../../client/host/index.ts';
import { formatDateTime } from '../../client/format.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Page } from '../../ui/Page.tsx';
import { EmptyState, FailedState, LoadingState } from '../../ui/states.tsx';
import { toast, toastFailure } from '../../client/toast.ts';

const POLL_MS = 1500;

function Message({ message: { channel, to, subject, text, receivedAt } }: { message: Delivered }) {
  const { t } = useTranslation();
  // Every link in our mail leads to the platform itself, so its path opens in the app.
  const link = URL.parse(/https?:\/\/\S+/.exec(text)?.[0] ?? '');
  const code = link ? undefined : /\b\d{6}\b/.exec(text)?.[0];
  const copy = (value: string) => () => void host.copyText(value).then(() => toast(t('form.copied')), toastFailure);
  return (
    <article className="panel inbox-message">
      <header>
        <Icon icon={channel === 'mail' ? 'envelope' : 'mobile-phone'} />
        <h2>{subject ?? t('sample.textMessage')}</h2>
        <span className="muted ellipsis">{t('sample.to', { to })}</span>
        <time className="muted number">{formatDateTime(receivedAt)}</time>
      </header>
      <p>{text}</p>
      {code && <Button icon="duplicate" text={t('sample.copyCode', { code })} onClick={copy(code)} />}
      {link && <LinkButton icon="link" to={link.pathname + link.search} text={t('sample.openLink')} />}
    </article>
  );
}

export function InboxPage() {
  const { t } = useTranslation();
  const { data, failure, refetch } = useCall('sampleInbox', {}, { quiet: true });
  const isOpen = data !== undefined;
  useEffect(() => {
    const timer = isOpen ? setInterval(refetch, POLL_MS) : undefined;
    return () => clearInterval(timer);
  }, [isOpen, refetch]);

  return (
    <Page title={t('sample.inbox')} subject={t('sample.inboxExplained')}>
      {!data && (failure ? <FailedState failure={failure} onRetry={refetch} /> : <LoadingState />)}
      {data?.length === 0 && <EmptyState icon="inbox" title={t('sample.empty')} description={t('sample.emptyHint')} />}
      {data?.map((message) => (
        <Message key={message.id} message={message} />
      ))}
    </Page>
  );
}
