import { pinningCalls, savedViewCalls } from './boards.ts';

export * from './boards.ts';
export * from './document.ts';
export * from './fields.ts';

export const BOARDS_PAGE = '/my-database/boards';

export const boardCalls = { ...savedViewCalls, ...pinningCalls };
