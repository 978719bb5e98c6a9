import { randomUUID } from 'node:crypto';
import type { Db } from '../db/index.ts';

const COLOURS = ['#1f4e9c', '#7a4a21', '#14705c', '#5b3f9e', '#a2452f', '#20657f'];
const CONTAINERS = ['#ffffff', '#ffd27a', '#9fd8ff'];

/** Stores a picture of stacked containers, a different one for each number, and gives its id. */
export async function createCover(db: Db, number: number): Promise<string> {
  const boxes = Array.from({ length: 9 }, (_, column) =>
    Array.from({ length: 1 + ((number + column * column + number * column) % 5) }, (_, row) => {
      const fill = CONTAINERS[(number + column * 2 + row * (column + 1)) % CONTAINERS.length] ?? '';
      return `<rect x="${16 + column * 88}" y="${382 - row * 52}" width="80" height="44" rx="3" fill="${fill}" opacity="${0.3 + 0.13 * row}"/>`;
    }),
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="816" height="459">
    <rect width="816" height="459" fill="${COLOURS[number % COLOURS.length] ?? ''}"/>
    <circle cx="${140 + ((number * 197) % 540)}" cy="150" r="110" fill="#fff" opacity="0.14"/>${boxes.flat().join('')}</svg>`;
  const { Resvg } = await import('@resvg/resvg-js');
  const png = new Resvg(svg, { font: { loadSystemFonts: false } }).render().asPng();
  const id = randomUUID();
  await db
    .insertInto('pictures')
    .values({ id, content_type: 'image/png', base64: png.toString('base64') })
    .execute();
  return id;
}
