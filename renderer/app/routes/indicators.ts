import type { Area } from './page.ts';

export const indicatorsArea = (): Area => ({});
