import { Button, MenuItem } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router';
import { BOARDS_PAGE, type Board } from '../../../contract/analysis/boards/index.ts';
import { submitCall, useAction, useCall } from '../../client/api/index.ts';
import { useFields } from '../../client/fields.ts';
import { presentFilter, useFilter, useFilterEdit, withFilter } from '../../client/filter/index.ts';
import { useAppNavigate } from '../../client/navigation.tsx';
import { Confirm } from '../../ui/Confirm.tsx';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { Page } from '../../ui/Page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { FilterBar } from '../filter-bar/index.ts';
import { AddMenu } from './AddMenu.tsx';
import type { ViewLoaders } from './BoardTile.tsx';
import { ExportMenu } from './ExportMenu.tsx';
import { NameDialog } from './NameDialog.tsx';
import { Tiles } from './Tiles.tsx';

function OpenBoard({ board, views }: { board: Board; views: ViewLoaders }) {
  const { t } = useTranslation();
  const { boardId, name, filter: saved, tiles } = board;
  const navigate = useAppNavigate();
  const filter = useFilter();
  const editFilter = useFilterEdit();
  const { fields } = useFields();
  const edit = useAction('editBoard');
  const [dialog, setDialog] = useState<'rename' | 'remove'>();
  const close = (): void => setDialog(undefined);
  const actions = (
    <>
      {withFilter('', filter) !== withFilter('', presentFilter(saved, fields)) && (
        <>
          <Button variant="minimal" icon="reset" text={t('boards.restore')} onClick={() => editFilter(() => saved)} />
          <Button
            intent="primary"
            text={t('boards.keepFilter')}
            loading={edit.isRunning}
            onClick={() => void edit.run({ boardId, filter })}
          />
        </>
      )}
      <AddMenu boardId={boardId} />
      <ExportMenu board={board} filter={filter} />
      <LinkButton to={BOARDS_PAGE} text={t('boards.all')} />
      <MenuButton icon="more" label={t('kit.actions')}>
        <MenuItem icon="edit" text={t('boards.rename')} onClick={() => setDialog('rename')} />
        <MenuItem icon="trash" intent="danger" text={t('boards.removeBoard')} onClick={() => setDialog('remove')} />
      </MenuButton>
    </>
  );
  return (
    <Page title={name} subject={t('boards.sharedFilter')} actions={actions}>
      <FilterBar />
      {tiles.length === 0 && (
        <EmptyState icon="pin" title={t('boards.emptyBoard')} description={t('boards.noBoardsHint')}>
          <LinkButton to="/my-database/market-trend" text={t('boards.openView')} />
        </EmptyState>
      )}
      <Tiles board={board} views={views} />
      {dialog === 'rename' && (
        <NameDialog
          title={t('boards.rename')}
          name={name}
          save={(typed) => submitCall('editBoard', { boardId, name: typed })}
          onClose={close}
        />
      )}
      {dialog === 'remove' && (
        <Confirm
          title={t('boards.removeBoard')}
          subject={name}
          explanation={t('kit.deleteExplained')}
          run={() => submitCall('removeBoard', { boardId }).then(() => navigate(BOARDS_PAGE))}
          onClose={close}
        />
      )}
    </Page>
  );
}

export function BoardPage({ views }: { views: ViewLoaders }) {
  const { t } = useTranslation();
  const boardId = Number(useParams().boardId);
  const call = useCall('boards', {}, { quiet: true });
  const board = call.data?.find((one) => one.boardId === boardId);
  if (board) return <OpenBoard key={boardId} board={board} views={views} />;
  return (
    <Page title={t('boards.title')}>
      <Loaded call={call}>
        {() => (
          <EmptyState icon="control" title={t('boards.boardGone')}>
            <LinkButton to={BOARDS_PAGE} text={t('boards.all')} />
          </EmptyState>
        )}
      </Loaded>
    </Page>
  );
}
