import type { Area } from './page.ts';

export const outlookArea = (): Area => ({});
