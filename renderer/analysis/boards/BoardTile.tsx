import { Icon } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Route, Routes, useLocation } from 'react-router';
import type { Tile } from '../../../contract/analysis/boards/index.ts';
import { splitAddress, tileSearch } from '../../../presentation/boards/addresses.ts';
import { panelsIn } from '../../../presentation/panels/index.ts';
import { useAnswer } from '../../client/api/index.ts';
import { useFields } from '../../client/fields.ts';
import { useFilter, withParams, withPresentNames } from '../../client/filter/index.ts';
import { AppLink } from '../../client/navigation.tsx';
import { useFilterCaption } from '../filter-bar/index.ts';
import { Answered, DeclaredPanel, useAddress, useView, ViewContext, type ViewScreen } from '../panels/index.ts';

export type ViewLoader = () => Promise<ViewScreen>;
/** By their paths below /my-database. */
export type ViewsByPath = ReadonlyMap<string, ViewLoader>;

interface TileProps {
  tile: Tile;
  menu: ReactNode;
}

/** `link` opens the view under the board's shared filter. */
function TilePanel({ tile, menu, view, link }: TileProps & { view: ViewScreen; link: string }) {
  const address = useAddress();
  const source = [view.title(address), useFilterCaption(useFilter())].filter(Boolean).join(' · ');
  const { scope, state, notes } = useView(view);
  const panels = panelsIn(view.parts);
  const pinned = panels.find(({ id }) => id === tile.panel);
  const panel = pinned ?? panels.find(({ id }) => id !== 'headline');
  return (
    <ViewContext value={scope}>
      <header>
        <AppLink to={link} className="ellipsis" title={source}>
          {source}
        </AppLink>
        {menu}
      </header>
      <div className="board-slot">
        {state ? (
          <div className="panel board-vacant">{state}</div>
        ) : (
          panel && <DeclaredPanel panel={panel} looks={view.looks} />
        )}
      </div>
      {!pinned && (
        <ul className="notes">
          <li>
            <Icon icon="warning-sign" size={12} />
            {address.t('boards.panelGone', { title: tile.title })}
          </li>
        </ul>
      )}
      {notes}
    </ViewContext>
  );
}

export function BoardTile({ tile, menu, views }: TileProps & { views: ViewsByPath }) {
  const { t } = useTranslation();
  const board = useLocation();
  const { path, search } = splitAddress(tile.path);
  const load = views.get(path.replace(/^\/my-database\/?/, ''));
  const loading = useAnswer(load ? path : null, async () => load?.());
  const { fields } = useFields();
  const onBoard = (own: string): string => tileSearch(withPresentNames(own, fields), board.search);
  const own = { pathname: board.pathname, search: onBoard(withParams(search, tile.options)) };
  const link = path + onBoard(search);
  return (
    <div className="board-tile" data-wide={tile.wide || undefined}>
      {load ? (
        <Answered asked={loading}>
          {(view) => (
            // The panel reads the tile's own address, while a click in it edits the board's.
            <Routes location={own}>
              <Route path="*" element={view && <TilePanel tile={tile} menu={menu} view={view} link={link} />} />
            </Routes>
          )}
        </Answered>
      ) : (
        <header>
          <span className="muted">{t('boards.viewGone', { title: tile.title })}</span>
          {menu}
        </header>
      )}
    </div>
  );
}
