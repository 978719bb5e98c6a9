import { TEXTS } from '../texts/index.ts';

/**
 * What stays uncertain about an imported file. It is stored with the file, under the code of its note.
 * The notes name datasets and files only through `sources`, and no figure or cell, so that any holder may read them.
 */
export type Doubt = Extract<keyof typeof TEXTS.trade.apiMsg, `doubt${string}`>;
export const DOUBTS = Object.keys(TEXTS.trade.apiMsg).filter((code): code is Doubt => code.startsWith('doubt'));
