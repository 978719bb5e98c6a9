import { expect, it } from 'vitest';
import { arcBetween } from './arc.ts';

const [CHINA, CANADA] = [
  [104, 36],
  [-102, 58],
];

it('keeps a lane between the continents off the pole and the date line, and its two directions apart', () => {
  const [out, back] = [arcBetween(CHINA, CANADA), arcBetween(CANADA, CHINA)];
  expect([out[0], out.at(-1)]).toEqual([CHINA, CANADA]);
  for (const [lon, lat] of [...out, ...back]) expect([Math.abs(lon) < 110, lat < 70]).toEqual([true, true]);
  expect(back[12][1] - out[12][1]).toBeGreaterThan(10);
});
