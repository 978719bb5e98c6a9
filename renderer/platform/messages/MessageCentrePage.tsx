import { Button } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Notice } from '../../../contract/platform/messages/index.ts';
import { submitCall, useAction, useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink } from '../../client/navigation.tsx';
import { Confirm } from '../../ui/Confirm.tsx';
import { formatDateTime } from '../../client/format.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { Pager, useListQuery, usePage } from '../../ui/Pager.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { Switcher } from '../../ui/Switcher.tsx';

const SHOWN = ['all', 'unread'] as const;

export function Message({ notice: { msgId, title, content, link, read, createTime } }: { notice: Notice }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const markRead = useAction('changeStateByMsgId');
  const remove = useAction('deleteMsgById');
  const onRead = (): void => void markRead.run({ msgId });
  return (
    <article className="notice" data-unread={!read || undefined}>
      <div>
        <h2>
          {link ? (
            <AppLink to={link} onClick={onRead}>
              {title[locale]}
            </AppLink>
          ) : (
            title[locale]
          )}
        </h2>
        <p className="prose">{content[locale]}</p>
        <time className="muted">{formatDateTime(createTime)}</time>
      </div>
      {!read && <Button variant="minimal" icon="tick" title={t('messages.markRead')} onClick={onRead} />}
      <Button variant="minimal" icon="trash" title={t('common.delete')} onClick={() => void remove.run({ msgId })} />
    </article>
  );
}

export function MessageCentrePage() {
  const { t } = useTranslation();
  const [query, change] = useListQuery();
  const only = query.get('only') === 'unread' ? 'unread' : undefined;
  const page = usePage(20);
  const list = useCall('getMsgNotification', { ...page, only }, { quiet: true });
  const unread = useCall('unreadMsgCount', {}).data ?? 0;
  const readAll = useAction('updateStateByUserId');
  const [clearing, setClearing] = useState(false);
  const actions = (
    <>
      <Switcher
        label={t('messages.show')}
        options={SHOWN}
        labelOf={(one) => t(`messages.${one}`)}
        value={only ?? 'all'}
        onChange={(one) => change({ only: one === 'all' ? undefined : one })}
      />
      <Button text={t('messages.markAllRead')} disabled={unread === 0} onClick={() => void readAll.run({})} />
      <Button text={t('messages.deleteAll')} disabled={!list.data?.total} onClick={() => setClearing(true)} />
    </>
  );
  return (
    <Page title={t('messages.title')} actions={actions}>
      <div className="panel notices">
        <Loaded call={list}>
          {({ total, rows }) => (
            <>
              {total === 0 && (
                <EmptyState icon="inbox" title={t('messages.empty')} description={t('messages.emptyHint')} />
              )}
              {rows.map((notice) => (
                <Message key={notice.msgId} notice={notice} />
              ))}
              <Pager page={page} total={total} />
            </>
          )}
        </Loaded>
      </div>
      {clearing && (
        <Confirm
          title={t('messages.deleteAll')}
          explanation={t('messages.deleteAllExplained')}
          run={() => submitCall('deleteAllMsgByUserId', {})}
          onClose={() => setClearing(false)}
        />
      )}
    </Page>
  );
}
