import type { Spot } from '../chart/index.ts';

const STEPS = 24;
const BOW = 0.09;
const MOST_BOW = 14;

/**
 * A curve that stays on a flat map, where the shortest way would leave it over the pole or the date line. It bows to its
 * left, so that the two directions of a lane lie apart.
 */
export function arcBetween([fromLon, fromLat]: Spot, [toLon, toLat]: Spot): Spot[] {
  const [east, north] = [toLon - fromLon, toLat - fromLat];
  const bow = Math.min(BOW, MOST_BOW / Math.hypot(east, north));
  const within = (limit: number, degrees: number): number => Math.max(-limit, Math.min(limit, degrees));
  return Array.from({ length: STEPS + 1 }, (_, step) => {
    const along = step / STEPS;
    const aside = 4 * along * (1 - along) * bow;
    return [within(180, fromLon + east * along - north * aside), within(80, fromLat + north * along + east * aside)];
  });
}
