import type { Area } from './page.ts';

export const explorationArea = (): Area => ({});
