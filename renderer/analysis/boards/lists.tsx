import { useTranslation } from 'react-i18next';
import { boardAddress } from '../../../presentation/boards/addresses.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { formatDate } from '../../client/format.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { Panel } from '../../ui/Page.tsx';
import { Hint, Kept } from './Kept.tsx';
import { NameDialog } from './NameDialog.tsx';
import { NewBoardMenu } from './NewBoardMenu.tsx';

export function Boards() {
  const { t } = useTranslation();
  return (
    <Panel title={t('boards.boards')} actions={<NewBoardMenu />}>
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

export function SavedViews() {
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
