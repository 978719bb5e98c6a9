import type { Treatments } from './treatments.ts';

export interface BoardTables {}

export const BOARD_DATA: Treatments<BoardTables> = {};
