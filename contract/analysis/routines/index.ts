import { z } from 'zod';
import { defineCall } from '../../core/call.ts';
import { localeSchema, messageSchema } from '../../core/messages.ts';
import { idSchema, pageFields, pageOf } from '../../core/paging.ts';
import { folderPathSchema } from '../../data/folders/index.ts';
import { tradeSourceSchema } from '../../data/sources/index.ts';
import { change, nameSchema, read } from '../boards/index.ts';
import { BOARD_FORMATS, exportFormatSchema } from '../exports/index.ts';
import { timetableSchema, timeZoneSchema } from './schedule.ts';

export * from './schedule.ts';

export const MAX_ROUTINE_ITEMS = 12;
/** Encoded for mail, this much stays under the 10 MB that many mail servers take. */
export const MAX_MAIL_MB = 7;

const itemSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('board'),
    boardId: idSchema,
    format: z.enum(BOARD_FORMATS),
    language: localeSchema.default('en'),
  }),
  /** A saved view's records. The template has the language. */
  z.object({
    kind: z.literal('view'),
    viewId: idSchema,
    format: exportFormatSchema,
    template: z.string().trim().min(1).max(60).default('standard'),
  }),
]);
export type RoutineItem = z.output<typeof itemSchema>;

const triggerSchema = z.discriminatedUnion('kind', [
  /** New data from this folder or source, or with neither from any import. */
  z.object({
    kind: z.literal('data'),
    folderId: idSchema.optional(),
    source: tradeSourceSchema.optional(),
    /** How long nothing more must have come, so that a month in several files gives one delivery. */
    quietMinutes: z.int().min(0).max(1440).default(1),
  }),
  timetableSchema,
]);
export type RoutineTrigger = z.output<typeof triggerSchema>;

export const routinePlanSchema = z.object({
  trigger: triggerSchema,
  items: z.array(itemSchema).min(1, 'routineItemCount').max(MAX_ROUTINE_ITEMS, 'routineItemCount'),
  /** Without one, the files are mailed to the user. */
  folder: folderPathSchema.nullable().default(null),
  /** Of the schedule, and of the dates in the files' names. */
  timeZone: timeZoneSchema.default('UTC'),
  isPaused: z.boolean().default(false),
});
export type RoutinePlan = z.output<typeof routinePlanSchema>;

export const routineFormSchema = routinePlanSchema.extend({ name: nameSchema });
export type RoutineForm = z.output<typeof routineFormSchema>;

const routineSchema = routineFormSchema.extend({
  routineId: z.number(),
  isRunning: z.boolean(),
  /** Why a delivery that is due has not been made. */
  obstacle: messageSchema.nullable(),
});
export type Routine = z.output<typeof routineSchema>;

export const RUN_STATUSES = ['done', 'held', 'failed'] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

const runSchema = z.object({
  runId: z.number(),
  routine: z.string(),
  status: z.enum(RUN_STATUSES),
  files: z.array(z.string()),
  /** The folder or the address that they went to. */
  destination: z.string(),
  reason: messageSchema.nullable(),
  createTime: z.number(),
});
export type RoutineRun = z.output<typeof runSchema>;

const ofRoutine = z.object({ routineId: idSchema });

export const routineCalls = {
  routines: defineCall({
    ...read,
    path: '/business/routine/list',
    summary: "The caller's routines, whether they may use the server's folders, and the address that mail would go to",
    input: z.object({}),
    output: z.object({ canUseFolders: z.boolean(), mailTo: z.string().nullable(), rows: z.array(routineSchema) }),
    reads: ['boards', 'session', 'jobs'],
  }),
  addRoutine: defineCall({
    ...change,
    path: '/business/routine/add',
    summary: 'Delivers boards and exports from now on, after new data or on a schedule',
    input: routineFormSchema,
    output: ofRoutine,
  }),
  editRoutine: defineCall({
    ...change,
    path: '/business/routine/edit',
    summary: "Replaces a routine's name and plan",
    input: routineFormSchema.extend(ofRoutine.shape),
  }),
  removeRoutine: defineCall({
    ...change,
    path: '/business/routine/remove',
    summary: 'Ends a routine and forgets its runs. Its files stay',
    input: ofRoutine,
  }),
  runRoutine: defineCall({
    ...change,
    path: '/business/routine/run',
    summary: 'Asks for a delivery now, or as soon as no file waits',
    input: ofRoutine,
  }),
  routineRuns: defineCall({
    ...read,
    path: '/business/routine/runs',
    summary: "The runs of the caller's routines, the newest first",
    input: z.object(pageFields),
    output: pageOf(runSchema),
    transport: 'spread',
  }),
};
