import type { Rectangle } from 'electron';

export const MIN_SIZE = { width: 768, height: 480 };
const USUAL_SIZE = { width: 1440, height: 900 };
const CASCADE = 28;

function overlap(a: Rectangle, b: Rectangle): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}

/** Puts a window wholly on the screen that holds most of it. If none holds any, that is the first. */
export function fitToScreens(bounds: Rectangle, screens: [Rectangle, ...Rectangle[]]): Rectangle {
  const area = screens.reduce((best, other) => (overlap(bounds, other) > overlap(bounds, best) ? other : best));
  const width = Math.min(bounds.width, area.width);
  const height = Math.min(bounds.height, area.height);
  const x = Math.min(Math.max(bounds.x, area.x), area.x + area.width - width);
  const y = Math.min(Math.max(bounds.y, area.y), area.y + area.height - height);
  return { x, y, width, height };
}

export function centredIn(area: Rectangle, { width, height } = USUAL_SIZE): Rectangle {
  const x = area.x + Math.round((area.width - width) / 2);
  return { x, y: area.y + Math.round((area.height - height) / 2), width, height };
}

export function cascadeFrom(bounds: Rectangle): Rectangle {
  return { ...bounds, x: bounds.x + CASCADE, y: bounds.y + CASCADE };
}

/** The place of one of `count` windows in a grid over the area. The last row's windows share its whole width. */
export function tileOf(index: number, count: number, area: Rectangle): Rectangle {
  const columns = Math.max(1, Math.min(Math.ceil(Math.sqrt(count)), Math.floor(area.width / MIN_SIZE.width)));
  const row = Math.floor(index / columns);
  const width = Math.floor(area.width / Math.min(columns, count - row * columns));
  const height = Math.floor(area.height / Math.ceil(count / columns));
  return { x: area.x + (index % columns) * width, y: area.y + row * height, width, height };
}
