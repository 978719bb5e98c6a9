import type { Generated } from 'kysely';
import type { Treatments } from './treatments.ts';

type Json = string;

interface Owned {
  id: Generated<number>;
  user_id: number;
  name: string;
  created_at: number;
}

export interface BoardTables {
  saved_views: Owned & { path: string };
  boards: Owned & { filter: Json };
  board_tiles: { id: Generated<number>; path: string; panel: string; options: Json; title: string } & Record<
    'board_id' | 'position' | 'width' | 'height',
    number
  > &
    Record<'name' | 'text', string | null>;
  /** Every check and every edit raises `revision`, and only from the value that it started with. */
  watches: Owned & { path: string; watched: Json; rules: Json; checked_version: number; revision: number };
  /** The imports that a watch has looked at, what it knows to be so, and the rest of its `Memory`. It can be large. */
  watch_memories: { watch_id: number; imports: Json; facts: Json; state: Json | null };
  /** The messages that came from a watch, a followed folder or a routine, and whether a desktop has shown each. */
  alerts: { message_id: number; announced: Generated<number> };
}

export const BOARD_DATA: Treatments<BoardTables> = {
  saved_views: { copied: ['name', 'path', 'created_at'] },
  boards: { copied: ['name', 'filter', 'created_at'] },
  watches: { copied: ['name', 'path', 'rules', 'created_at'] },
};
