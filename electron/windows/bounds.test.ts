import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { fitToScreens, tileOf } from './bounds.ts';

const laptop = { x: 0, y: 25, width: 1280, height: 775 };
const monitor = { x: -2560, y: -300, width: 2560, height: 1440 };

it('leaves a window where it was while its screen is there, and else brings it to the first', () => {
  const window = { x: -2000, y: 0, width: 1600, height: 700 };
  expect(fitToScreens(window, [laptop, monitor])).toEqual(window);
  expect(fitToScreens(window, [laptop])).toEqual({ x: 0, y: 25, width: 1280, height: 700 });
});

it('puts any window wholly on one screen', async () => {
  const [place, size] = [fc.integer({ min: -9000, max: 9000 }), fc.integer({ min: 1, max: 9000 })];
  await fc.assert(
    fc.property(fc.record({ x: place, y: place, width: size, height: size }), (saved) => {
      const { x, y, width, height } = fitToScreens(saved, [laptop, monitor]);
      return [laptop, monitor].some(
        (area) => x >= area.x && y >= area.y && x + width <= area.x + area.width && y + height <= area.y + area.height,
      );
    }),
    { seed: 1 },
  );
});

it('tiles three windows as two above one', () => {
  expect([0, 1, 2].map((index) => tileOf(index, 3, { x: 0, y: 0, width: 1920, height: 1200 }))).toEqual([
    { x: 0, y: 0, width: 960, height: 600 },
    { x: 960, y: 0, width: 960, height: 600 },
    { x: 0, y: 600, width: 1920, height: 600 },
  ]);
});
