import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { idSchema } from '../../core/paging.ts';
import { filterSchema } from '../../trade/query.ts';
import { addressSchema, change, nameSchema, read } from './fields.ts';

export const panelOptionsSchema = z
  .record(z.string().max(100), z.string())
  .refine((options) => JSON.stringify(options).length <= 100_000, 'viewAddressTooLong');

export const MAX_TILES = 16;
/** A board has twelve columns, and rows of 40 pixels. */
export const TILE_SIZES = { width: { min: 3, max: 12 }, height: { min: 3, max: 24 } };
/** The `panel` of a tile that holds the user's own text. */
export const TEXT_PANEL = 'text';

const widthSchema = z.int().min(TILE_SIZES.width.min).max(TILE_SIZES.width.max);
const heightSchema = z.int().min(TILE_SIZES.height.min).max(TILE_SIZES.height.max);
export const tileTextSchema = z.string().trim().min(1, 'tileTextLength').max(4000, 'tileTextLength');

const pinSchema = z.object({
  path: addressSchema,
  /** The id of one of that view's panels. */
  panel: z.string().max(100),
  /** The parameters of the panel's options, which count before those in `path`. */
  options: panelOptionsSchema.default({}),
  /** As it read when it was pinned. It names a tile whose panel is gone. */
  title: z.string().min(1).max(500),
  /** Full width or half, unless `width` says. */
  wide: z.boolean().default(false),
  width: widthSchema.optional(),
  height: heightSchema.optional(),
  /** The user's own, in place of the title that follows the data. */
  name: nameSchema.nullish(),
  text: tileTextSchema.nullish(),
});
export type Pin = z.input<typeof pinSchema>;

const tileSchema = pinSchema.extend({ tileId: z.number(), width: z.number(), height: z.number() });
export type Tile = z.infer<typeof tileSchema>;

const boardSchema = z.object({
  boardId: z.number(),
  name: z.string(),
  /** The shared filter that it opens with. */
  filter: filterSchema,
  tiles: z.array(tileSchema),
});
export type Board = z.infer<typeof boardSchema>;

const ofView = z.object({ viewId: idSchema });
const ofBoard = z.object({ boardId: idSchema });
const ofTile = z.object({ tileId: idSchema });

export const savedViewCalls = {
  savedViews: defineCall({
    ...read,
    path: '/business/savedView/list',
    summary: "The caller's saved views, the newest first",
    input: z.object({}),
    output: z.array(z.object({ viewId: z.number(), name: z.string(), path: z.string(), createTime: z.number() })),
  }),
  saveView: defineCall({
    ...change,
    path: '/business/savedView/add',
    summary: "Keeps a view's address under a name",
    input: z.object({ name: nameSchema, path: addressSchema }),
    output: ofView,
  }),
  renameView: defineCall({
    ...change,
    path: '/business/savedView/rename',
    summary: 'Renames a saved view',
    input: ofView.extend({ name: nameSchema }),
  }),
  removeView: defineCall({
    ...change,
    path: '/business/savedView/remove',
    summary: 'Forgets a saved view',
    input: ofView,
  }),
};

export const pinningCalls = {
  boards: defineCall({
    ...read,
    path: '/business/board/list',
    summary: "The caller's boards with their tiles, the newest first",
    input: z.object({}),
    output: z.array(boardSchema),
  }),
  pinToBoard: defineCall({
    ...change,
    path: '/business/board/pin',
    summary: 'Adds a chart or table to a board, or to a new one if `board` is a name',
    input: pinSchema.extend({
      board: z.union([z.int().min(1), nameSchema], 'keptNameLength'),
    }),
    output: ofBoard,
  }),
  addBoard: defineCall({
    ...change,
    path: '/business/board/add',
    summary: 'Makes a board, empty or with tiles',
    input: z.object({
      name: nameSchema,
      filter: filterSchema.default({}),
      tiles: z.array(pinSchema).max(MAX_TILES).default([]),
    }),
    output: ofBoard,
  }),
  arrangeBoard: defineCall({
    ...change,
    path: '/business/board/arrange',
    summary: "Sets the order and sizes of a board's tiles. Any that are not listed come last",
    input: ofBoard.extend({
      tiles: z.array(ofTile.extend({ width: widthSchema, height: heightSchema })).max(MAX_TILES),
    }),
  }),
  editBoard: defineCall({
    ...change,
    path: '/business/board/edit',
    summary: "Changes a board's name or its shared filter",
    input: ofBoard.extend({ name: nameSchema.optional(), filter: filterSchema.optional() }),
  }),
  removeBoard: defineCall({
    ...change,
    path: '/business/board/remove',
    summary: 'Deletes a board with its tiles',
    input: ofBoard,
  }),
  editTile: defineCall({
    ...change,
    path: '/business/board/tile/edit',
    summary: 'Moves a tile to a position, from 0, or changes its width, name, text or choices',
    input: ofTile.extend({
      position: z.int().min(0).optional(),
      wide: z.boolean().optional(),
      name: nameSchema.nullish(),
      text: tileTextSchema.optional(),
      path: addressSchema.optional(),
      options: panelOptionsSchema.optional(),
    }),
  }),
  removeTile: defineCall({
    ...change,
    path: '/business/board/tile/remove',
    summary: 'Takes a tile off its board',
    input: ofTile,
  }),
};
