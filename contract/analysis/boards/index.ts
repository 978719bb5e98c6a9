import { pinningCalls, savedViewCalls } from './boards.ts';
import { watchCalls } from './watches.ts';

export * from './boards.ts';
export { MAX_NAME, nameSchema } from './fields.ts';
export * from './watches.ts';

export const BOARDS_PAGE = '/my-database/boards';

export const boardCalls = { ...savedViewCalls, ...pinningCalls, ...watchCalls };
