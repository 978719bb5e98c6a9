import { Button } from '@blueprintjs/core';
import { useState, type KeyboardEvent, type PointerEvent as ReactPointerEvent, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { TILE_SIZES, type Board } from '../../../contract/analysis/boards/index.ts';
import { moved, resized, rowsOf, type Sized } from '../../../presentation/boards/arrangement.ts';
import { callServer } from '../../client/api/index.ts';
import { BoardTile, type ViewLoaders } from './BoardTile.tsx';
import { TileMenu } from './TileMenu.tsx';
import { useSaved } from './use-saved.ts';

const ROW_PIXELS = 40;
const STEPS: Partial<Record<string, [across: number, down: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const sizeOf = ({ tileId, width, height }: Sized): Sized => ({ tileId, width, height });

const onArrow =
  (act: (across: number, down: number) => void) =>
  (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    act(...step);
  };

/** Follows the pointer until it is let go. Escape gives up. */
function follow(
  start: ReactPointerEvent,
  onMove: (event: PointerEvent) => void,
  onEnd: (isKept: boolean) => void,
): void {
  if (start.button !== 0) return;
  start.currentTarget.setPointerCapture(start.pointerId);
  const dragging = new AbortController();
  const { signal } = dragging;
  const end = (isKept: boolean): void => {
    dragging.abort();
    onEnd(isKept);
  };
  window.addEventListener('pointermove', onMove, { signal });
  window.addEventListener('pointerup', () => end(true), { signal });
  window.addEventListener('pointercancel', () => end(false), { signal });
  window.addEventListener('keydown', ({ key }) => key === 'Escape' && end(false), { signal });
}

/** A board's tiles, which move and change size by pointer and by keyboard. */
export function Tiles({ board: { boardId, tiles }, views }: { board: Board; views: ViewLoaders }) {
  const { t } = useTranslation();
  const [saved, save] = useSaved(tiles.map(sizeOf), (sizes) => callServer('arrangeBoard', { boardId, tiles: sizes }));
  const [trying, setTrying] = useState<Sized[]>();
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  const [announced, setAnnounced] = useState('');
  const byId = new Map(tiles.map((tile) => [tile.tileId, tile]));
  const added = tiles.filter((tile) => !saved.some(({ tileId }) => tileId === tile.tileId)).map(sizeOf);
  const sizes = [...saved.filter(({ tileId }) => byId.has(tileId)), ...added];

  const arrange = (next: Sized[], tileId: number): void => {
    const shown = rowsOf(next).flat();
    const place = shown.findIndex((tile) => tile.tileId === tileId);
    if (JSON.stringify(next) !== JSON.stringify(sizes)) save(next);
    setAnnounced(t('documents.arranged', { place: place + 1, tiles: shown.length, ...shown[place] }));
  };
  const startMove = (start: ReactPointerEvent, tileId: number, from: number): void => {
    let to = from;
    const onMove = ({ clientX, clientY }: PointerEvent): void => {
      const under = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('.board-tile');
      to = Number(under?.dataset.place ?? to);
      setDrag({ from, to });
    };
    follow(start, onMove, (isKept) => {
      setDrag(undefined);
      if (isKept) arrange(moved(sizes, tileId, to), tileId);
    });
  };
  const startResize = (start: ReactPointerEvent, { tileId, width, height }: Sized): void => {
    const column = (start.currentTarget.closest('.board-tiles')?.clientWidth ?? 0) / TILE_SIZES.width.max;
    let next = sizes;
    const onMove = ({ clientX, clientY }: PointerEvent): void => {
      const [across, down] = [(clientX - start.clientX) / column, (clientY - start.clientY) / ROW_PIXELS];
      next = resized(sizes, tileId, { width: width + Math.round(across), height: height + Math.round(down) });
      setTrying(next);
    };
    follow(start, onMove, (isKept) => {
      setTrying(undefined);
      if (isKept) arrange(next, tileId);
    });
  };

  const drawTile = (size: Sized, place: number): ReactNode => {
    const { tileId, width, height } = size;
    const tile = byId.get(tileId);
    if (!tile) return null;
    const title = tile.name ?? tile.title;
    const move = (steps: number): void => arrange(moved(sizes, tileId, place + steps), tileId);
    const resize = (across: number, down: number): void =>
      arrange(resized(sizes, tileId, { width: width + across, height: height + down }), tileId);
    const handle = (
      <Button
        className="tile-handle"
        variant="minimal"
        size="small"
        icon="drag-handle-vertical"
        title={t('documents.move', { title })}
        onPointerDown={(event) => startMove(event, tileId, place)}
        onKeyDown={onArrow((across, down) => move(across + down))}
      />
    );
    const menu = (
      <TileMenu
        tile={{ ...tile, ...size }}
        isFirst={place === 0}
        isLast={place === sizes.length - 1}
        move={move}
        resize={resize}
      />
    );
    return (
      <div
        key={tileId}
        className="board-tile"
        style={{ gridColumn: `span ${width}`, height: height * ROW_PIXELS }}
        data-place={place}
        data-drag={place === drag?.from ? 'from' : place === drag?.to ? 'to' : undefined}
      >
        <BoardTile tile={tile} views={views} handle={handle} menu={menu} />
        <button
          type="button"
          className="tile-corner"
          title={t('documents.resize', { title })}
          onPointerDown={(event) => startResize(event, size)}
          onKeyDown={onArrow(resize)}
        />
      </div>
    );
  };
  return (
    <div className="board-tiles">
      {rowsOf(trying ?? sizes)
        .flat()
        .map(drawTile)}
      <span className="board-announced" aria-live="polite">
        {announced}
      </span>
    </div>
  );
}
