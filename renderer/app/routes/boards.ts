import type { Area } from './page.ts';

export const boardsArea = (): Area => ({});
