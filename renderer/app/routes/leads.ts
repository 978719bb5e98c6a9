import type { Area } from './page.ts';

export const leadsArea = (): Area => ({});
