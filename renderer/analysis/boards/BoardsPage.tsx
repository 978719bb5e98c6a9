import { Button, Icon, type IconName } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Watch } from '../../../contract/analysis/alerts/index.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { AppLink } from '../../client/navigation.tsx';
import { Confirm } from '../../ui/Confirm.tsx';
import { formatDate } from '../../client/format.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { Pager, usePage } from '../../ui/Pager.tsx';
import { Message } from '../../platform/messages/index.ts';
import { boardAddress } from './addresses.ts';
import { NameDialog } from './NameDialog.tsx';
import { WatchDialog } from '../alerts/WatchDialog.tsx';

interface KeptProps {
  name: string;
  address: string;
  detail: string;
  editor: (onClose: () => void) => ReactNode;
  remove: () => Promise<unknown>;
}

function Kept({ name, address, detail, editor, remove }: KeptProps) {
  const { t } = useTranslation();
  const [dialog, setDialog] = useState<'edit' | 'remove'>();
  const close = (): void => setDialog(undefined);
  return (
    <div className="kept">
      <div>
        <AppLink to={address}>{name}</AppLink>
        <p className="muted">{detail}</p>
      </div>
      <Button variant="minimal" icon="edit" title={t('boards.edit', { name })} onClick={() => setDialog('edit')} />
      <Button variant="minimal" icon="trash" title={t('boards.remove', { name })} onClick={() => setDialog('remove')} />
      {dialog === 'edit' && editor(close)}
      {dialog === 'remove' && (
        <Confirm
          title={t('common.delete')}
          explanation={t('boards.removeExplained', { name })}
          run={remove}
          onClose={close}
        />
      )}
    </div>
  );
}

/** Shows the button that fills an empty list. */
function Hint({ icon, text }: { icon: IconName; text: string }) {
  return (
    <p className="kept muted">
      <Icon icon={icon} /> {text}
    </p>
  );
}

function Boards() {
  const { t } = useTranslation();
  return (
    <Panel title={t('boards.boards')}>
      <Loaded call={useCall('boards', {}, { quiet: true })}>
        {(boards) =>
          boards.length === 0 ? (
            <Hint icon="pin" text={t('boards.noBoardsHint')} />
          ) : (
            boards.map((board) => (
              <Kept
                key={board.boardId}
                name={board.name}
                address={boardAddress(board)}
                detail={t('boards.tiles', { count: board.tiles.length })}
                editor={(onClose) => (
                  <NameDialog
                    title={t('boards.rename')}
                    name={board.name}
                    save={(name) => submitCall('editBoard', { boardId: board.boardId, name })}
                    onClose={onClose}
                  />
                )}
                remove={() => submitCall('removeBoard', { boardId: board.boardId })}
              />
            ))
          )
        }
      </Loaded>
    </Panel>
  );
}

function SavedViews() {
  const { t } = useTranslation();
  return (
    <Panel title={t('boards.savedViews')}>
      <Loaded call={useCall('savedViews', {}, { quiet: true })}>
        {(views) =>
          views.length === 0 ? (
            <Hint icon="bookmark" text={t('boards.noViewsHint')} />
          ) : (
            views.map(({ viewId, name, path, createTime }) => (
              <Kept
                key={viewId}
                name={name}
                address={path}
                detail={t('boards.savedOn', { date: formatDate(createTime) })}
                editor={(onClose) => (
                  <NameDialog
                    title={t('boards.rename')}
                    name={name}
                    save={(typed) => submitCall('renameView', { viewId, name: typed })}
                    onClose={onClose}
                  />
                )}
                remove={() => submitCall('removeView', { viewId })}
              />
            ))
          )
        }
      </Loaded>
    </Panel>
  );
}

function Watches() {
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

function Alerts() {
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

export function BoardsPage() {
  const { t } = useTranslation();
  return (
    <Page title={t('boards.title')}>
      <div className="board">
        <div className="stack">
          <Boards />
          <SavedViews />
          <Watches />
        </div>
        <Alerts />
      </div>
    </Page>
  );
}
