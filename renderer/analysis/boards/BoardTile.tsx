import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Route, Routes, useLocation } from 'react-router';
import { TEXT_PANEL, type Tile } from '../../../contract/analysis/boards/index.ts';
import { editedTile, splitAddress, tileSearch, viewAt } from '../../../presentation/boards/addresses.ts';
import { panelOf, sourceOf } from '../../../presentation/panels/index.ts';
import { callServer, useAnswer } from '../../client/api/index.ts';
import { useFields } from '../../client/fields.ts';
import { OwnParamsContext, withParams, withPresentNames, type ViewName } from '../../client/filter/index.ts';
import { AppLink } from '../../client/navigation.tsx';
import { Answered, DeclaredPanel, Notes, useAddress, useView, ViewContext, type ViewScreen } from '../panels/index.ts';
import { useSaved } from './use-saved.ts';

export type ViewLoader = () => Promise<ViewScreen>;
export type ViewLoaders = Record<ViewName, ViewLoader>;

interface TileProps {
  tile: Tile;
  /** Before and after its title. */
  handle: ReactNode;
  menu: ReactNode;
}

function TileHeader({ handle, menu, children }: Omit<TileProps, 'tile'> & { children: ReactNode }) {
  return (
    <header>
      {handle}
      <h2>{children}</h2>
      {menu}
    </header>
  );
}

/** `link` opens the view under the board's shared filter. */
function TilePanel({ tile, view, link, ...header }: TileProps & { view: ViewScreen; link: string }) {
  const address = useAddress();
  const { scope, state, notes } = useView(view);
  const panel = panelOf(view, tile.panel);
  const [told, setTitle] = useState<string>();
  const title = (!state && told) || view.title(address);
  const foot = [scope && sourceOf(scope), tile.name && title, scope?.caption].filter(Boolean).join(' · ');
  return (
    <ViewContext value={scope}>
      <TileHeader {...header}>
        <AppLink to={link}>{tile.name ?? title}</AppLink>
      </TileHeader>
      <div className="board-slot">
        {state ?? (panel && <DeclaredPanel panel={panel} view={view} onTitle={setTitle} />)}
      </div>
      {panel?.id !== tile.panel && <Notes texts={[address.t('boards.panelGone', { title: tile.title })]} />}
      {notes}
      <footer className="ellipsis" title={foot}>
        {foot}
      </footer>
    </ViewContext>
  );
}

function ViewTile({ views, name, ...props }: TileProps & { views: ViewLoaders; name: ViewName }) {
  const { tileId, path: pinned, options } = props.tile;
  const board = useLocation();
  const [address, setAddress] = useSaved({ path: pinned, options }, (edited) =>
    callServer('editTile', { tileId, ...edited }),
  );
  const { path, search } = splitAddress(address.path);
  const loading = useAnswer(name, views[name]);
  const { fields } = useFields();
  const onBoard = (own: string): string => tileSearch(withPresentNames(own, fields), board.search);
  const own = { pathname: board.pathname, search: onBoard(withParams(search, address.options)) };
  return (
    <Answered asked={loading}>
      {(view) => (
        // The panel reads the tile's own address and its controls edit that, while a click in it filters the board.
        <OwnParamsContext value={(edit) => setAddress(editedTile(address, edit))}>
          <Routes location={own}>
            <Route path="*" element={<TilePanel {...props} view={view} link={path + onBoard(search)} />} />
          </Routes>
        </OwnParamsContext>
      )}
    </Answered>
  );
}

export function BoardTile({ views, tile, ...header }: TileProps & { views: ViewLoaders }) {
  const { t } = useTranslation();
  const name = viewAt(splitAddress(tile.path).path);
  if (name) return <ViewTile views={views} name={name} tile={tile} {...header} />;
  const isText = tile.panel === TEXT_PANEL;
  return (
    <>
      <TileHeader {...header}>{tile.name ?? (isText ? t('documents.text') : tile.title)}</TileHeader>
      <p className="board-slot board-text">{isText ? tile.text : t('boards.viewGone', { title: tile.title })}</p>
    </>
  );
}
