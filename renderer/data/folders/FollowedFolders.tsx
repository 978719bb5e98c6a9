import { Button, Callout, Tag } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { isWaiting, type FollowedFile, type FollowedFolder } from '../../../contract/data/folders/index.ts';
import { submitCall, useAction, useCall } from '../../client/api/index.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { Confirm } from '../../ui/Confirm.tsx';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Panel } from '../../ui/Page.tsx';
import { FollowDialog } from './FollowDialog.tsx';

const FILES_SHOWN = 100;

function FileLine({ file }: { file: FollowedFile }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const pass = useAction('passFollowedFile');
  const { fileId, name, state, reason } = file;
  const asks = state === 'asks';
  return (
    <div className="followed-line followed-file" role="group" aria-label={name}>
      <div>
        <Tag minimal intent={asks ? 'warning' : state === 'failed' ? 'danger' : 'none'}>
          {t(`folders.states.${state}`)}
        </Tag>{' '}
        {name}
        {reason && isWaiting(file) && <p className="muted">{translateMessage(reason, locale)}</p>}
      </div>
      <LinkButton
        size="small"
        intent={asks ? 'primary' : 'none'}
        to={`/my-database/import?followed=${fileId}`}
        text={asks ? t('folders.answer') : t('folders.open')}
      />
      {isWaiting(file) && (
        <Button
          size="small"
          text={t('folders.pass')}
          loading={pass.isRunning}
          onClick={() => void pass.run({ fileId })}
        />
      )}
    </div>
  );
}

function Folder({ folder }: { folder: FollowedFolder }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [dialog, setDialog] = useState<'edit' | 'unfollow'>();
  const close = (): void => setDialog(undefined);
  const { folderId, path, fault, files } = folder;
  const groups = Object.groupBy(files, (file) =>
    isWaiting(file) ? 'waiting' : file.state === 'imported' ? 'imported' : 'others',
  );
  const { waiting = [], imported = [], others = [] } = groups;
  const linesOf = (some: FollowedFile[]) =>
    some.slice(0, FILES_SHOWN).map((file) => <FileLine key={file.fileId} file={file} />);
  return (
    <div className="followed">
      <div className="followed-line">
        <div>
          <strong>{path}</strong>
          <p className="muted">
            {[t('folders.imported', { count: imported.length }), imported[0]?.name].filter(Boolean).join(' · ')}
          </p>
        </div>
        <Button variant="minimal" icon="edit" title={t('folders.edit')} onClick={() => setDialog('edit')} />
        <Button variant="minimal" icon="trash" title={t('folders.unfollow')} onClick={() => setDialog('unfollow')} />
      </div>
      {fault && (
        <Callout compact intent="danger">
          {translateMessage(fault, locale)}
        </Callout>
      )}
      {linesOf(waiting)}
      {others.length > 0 && (
        <details>
          <summary className="muted">{t('folders.others', { number: others.length })}</summary>
          {linesOf(others)}
        </details>
      )}
      {dialog === 'edit' && <FollowDialog folder={folder} onClose={close} />}
      {dialog === 'unfollow' && (
        <Confirm
          title={t('folders.unfollow')}
          subject={path}
          explanation={t('folders.unfollowExplained')}
          run={() => submitCall('unfollowFolder', { folderId })}
          onClose={close}
        />
      )}
    </div>
  );
}

export function FollowedFolders() {
  const { t } = useTranslation();
  const [isAdding, setAdding] = useState(false);
  const add = <Button size="small" icon="folder-new" text={t('folders.follow')} onClick={() => setAdding(true)} />;
  return (
    <Panel title={t('folders.title')} actions={add}>
      <Loaded call={useCall('followedFolders', {}, { quiet: true })}>
        {(folders) =>
          folders.length === 0 ? (
            <div className="followed muted">{t('folders.none')}</div>
          ) : (
            folders.map((folder) => <Folder key={folder.folderId} folder={folder} />)
          )
        }
      </Loaded>
      {isAdding && <FollowDialog onClose={() => setAdding(false)} />}
    </Panel>
  );
}
