import { TILE_SIZES, type Tile } from '../../contract/analysis/boards/index.ts';

export type Sized = Pick<Tile, 'tileId' | 'width' | 'height'>;

const { width: WIDTH, height: HEIGHT } = TILE_SIZES;

const within = (value: number, { min, max }: typeof WIDTH): number => Math.min(max, Math.max(min, value));
const widthOf = (row: Sized[]): number => row.reduce((sum, { width }) => sum + width, 0);

/** Tiles fill rows in their order. Those of a row share its spare columns and its greatest height, so there are no holes. */
export function rowsOf<One extends Sized>(tiles: One[]): One[][] {
  const rows: One[][] = [];
  for (const tile of tiles) {
    const row = rows.at(-1);
    if (row && widthOf(row) + tile.width <= WIDTH.max) row.push(tile);
    else rows.push([tile]);
  }
  return rows.map((row) => {
    const spare = WIDTH.max - widthOf(row);
    const height = Math.max(...row.map((tile) => tile.height));
    return row.map((tile, place) => ({ ...tile, height, width: tile.width + Math.ceil((spare - place) / row.length) }));
  });
}

export function moved(tiles: Sized[], tileId: number, position: number): Sized[] {
  const tile = tiles.find((one) => one.tileId === tileId);
  return tile ? tiles.filter((one) => one !== tile).toSpliced(Math.max(position, 0), 0, tile) : tiles;
}

/** The whole row takes the height. A neighbour gives or takes the columns, and leaves the row if too few remain. */
export function resized(tiles: Sized[], tileId: number, wanted: Omit<Sized, 'tileId'>): Sized[] {
  const rows = rowsOf(tiles);
  const at = rows.findIndex((row) => row.some((tile) => tile.tileId === tileId));
  const row = rows[at] ?? [];
  const place = row.findIndex((tile) => tile.tileId === tileId);
  const [tile, beside] = [row[place], row[place + 1] ?? row[place - 1]];
  if (!tile) return tiles;
  const changes = new Map(row.map((one) => [one.tileId, { ...one, height: within(wanted.height, HEIGHT) }]));
  const setWidth = (one: Sized, width: number) =>
    changes.set(one.tileId, { ...(changes.get(one.tileId) ?? one), width });
  const asked = within(wanted.width, WIDTH);
  const freed = tile.width - asked;
  if (beside) {
    setWidth(tile, asked);
    if (beside.width + freed >= WIDTH.min) setWidth(beside, beside.width + freed);
  } else if (freed > 0) {
    // Alone in its row, it makes room for the next tile, or else joins the one before.
    const joining = rows[at + 1]?.[0] ?? (rows[at - 1]?.length === 1 ? rows[at - 1]?.[0] : undefined);
    const width = Math.min(asked, WIDTH.max - WIDTH.min);
    setWidth(tile, width);
    if (joining) setWidth(joining, WIDTH.max - width);
  }
  return tiles.map((one) => changes.get(one.tileId) ?? one);
}
